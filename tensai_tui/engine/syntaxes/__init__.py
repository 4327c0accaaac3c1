"""The ways in which model families write a call: one module each."""

from tensai_tui.engine.syntaxes import gemma, hermes, llama, minicpm, mistral, pythonic, qwen_xml
from tensai_tui.engine.syntaxes.base import Syntax

#: What a template is tried against, to find out which one it writes.
NATIVE: tuple[Syntax, ...] = tuple(
    module.SYNTAX for module in (hermes, qwen_xml, pythonic, gemma, mistral, minicpm, llama)
)
