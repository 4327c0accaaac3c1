"""Writes the pages that follow from the code: python -m scripts.generate_docs"""

import argparse
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from tensai_tui.cli import COMMANDS
from tensai_tui.commands import OWN, Command
from tensai_tui.settings.example import as_toml, example_file
from tensai_tui.settings.schema import (
    MODEL_OPTIONS,
    OPTIONS,
    SCRIPT_OPTIONS,
    SERVER_OPTIONS,
    Option,
)
from tensai_tui.store.facts import FACT_CHARACTERS
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.declare import BUILT_IN_LEVELS
from tensai_tui.tools.executor import SECONDS
from tensai_tui.tools.results import RESULT_TOKENS
from tensai_tui.tools.toolbox import load_toolbox

ROOT = Path(__file__).parents[1]
MARK = "<!-- Written by scripts/generate_docs.py -->"
#: Flags that many commands have, which the page explains once.
COMMON = {"--json", "--yes"}

COMMANDS_PAGE = """\
# Commands

{mark}

`tensai` opens a chat, and `tensai -c` (`--continue`) the last one. `--version` prints the version.
Every command takes `--help`, and `--debug` for tracebacks. `--json` prints
[one object a line](events.md), and `-y` (`--yes`) skips the question.

{commands}
"""

TOOLS_PAGE = """\
# Tools and slash commands

{mark}

The {count} tools come in groups called levels. Each level and each tool has a switch in
Settings > Tools. A slash command runs its tool with no model: write the arguments as you would say
them, or in order with `;` between them. `?` marks one that you can leave out.

A result is cut at about {tokens} tokens, and a saved fact has at most {fact} characters.

{levels}

## Private tools

These show private data: {private}.

## Slash commands

Each also has a name in the other languages, such as `/aide`. `tensai chat` has the tools' commands,
and {headless}.

{own}
"""

SETTINGS_PAGE = """\
# Settings

{mark}

The Settings screen, `tensai config set KEY VALUE` and your editor share one TOML file, in UTF-8.
An edit applies at once, your comments are kept, and a broken file is never overwritten.
[config/config.toml](../../config/config.toml) is an example with each key's range.

Each key is shown with its default. The `chat` keys are the starting values of a new chat.

{options}

## `models.NAME.KEY`

{model_options}

## `scripts.NAME.KEY`

{script_options}

## `mcp.NAME.KEY`

{server_options}

`prompts.NAME.prompt` is a [saved prompt](../extend/scripting.md#saved-prompts).
"""


def codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def value_of(action: argparse.Action) -> str:
    if action.nargs == 0:
        return ""
    return "|".join(action.choices or ()) or str(action.metavar or action.dest.upper())


def arguments_of(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    hidden = (argparse._HelpAction, argparse._SubParsersAction)
    return [
        each
        for each in parser._actions
        if not isinstance(each, hidden) and each.help != argparse.SUPPRESS
    ]


def usage(parser: argparse.ArgumentParser) -> str:
    words = [parser.prog]
    for action in arguments_of(parser):
        if not action.option_strings:
            shapes = {"?": "[{}]", "*": "[{}…]", "+": "{}…"}
            words.append(shapes.get(str(action.nargs), "{}").format(value_of(action)))
        elif COMMON.intersection(action.option_strings):
            words.append(f"[{action.option_strings[0]}]")
    return " ".join(words)


def flag_lines(parser: argparse.ArgumentParser) -> list[str]:
    lines = []
    for action in arguments_of(parser):
        if action.help and not COMMON.intersection(action.option_strings):
            name = f"{'/'.join(action.option_strings)} {value_of(action)}".strip()
            again = " (repeatable)" * isinstance(action, argparse._AppendAction)
            lines.append(f"- `{name}`: {action.help}{again}")
    return lines


def subcommand_lines(parser: argparse.ArgumentParser) -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for each in action._choices_actions:
                child = action.choices[each.dest]
                child.prog = each.dest
                yield f"- `{usage(child)}`: {each.help}"
                yield from (f"  {line}" for line in flag_lines(child))


def parser_of(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"tensai {name}")
    import_module(f"tensai_tui.cli.{name}").add_arguments(parser)
    return parser


def command_section(name: str) -> str:
    parser = parser_of(name)
    lines = [*flag_lines(parser), *subcommand_lines(parser)]
    if name == "chat":
        only_ask = [line for line in flag_lines(parser_of("ask")) if line not in lines]
        flags = codes(line.split("`")[1].split()[0] for line in only_ask if "`-" in line)
        lines = [line for line in lines if line not in flag_lines(parser_of("ask"))]
        lines.append(f"It has the flags of `ask`, except `--json`, {flags}.")
    return "\n\n".join(
        filter(None, [f"## {name}", f"`{usage(parser)}`: {COMMANDS[name]}.", "\n".join(lines)])
    )


def tool_line(tool: Tool) -> str:
    slash = f" `/{tool.slash.name} {tool.slash.example}".rstrip() + "`" if tool.slash else ""
    return f"- `{tool.signature()}`: {tool.help}{slash}"


def level_section(level: Level) -> str:
    switch = OPTIONS[f"tools.{level}"]
    tools = "\n".join(tool_line(tool) for tool in load_toolbox().values() if tool.level is level)
    return f"## {switch.title}\n\n`{switch.key}`. A call has {SECONDS[level]} seconds.\n\n{tools}"


def own_line(command: Command) -> str:
    key = f" (Ctrl+{command.key.upper()})" if command.key else ""
    return f"- `/{command.name}`{key}: {command.title}"


def option_lines(options: Iterable[Option]) -> str:
    return "\n".join(
        f"- `{each.key}={as_toml(each.default)}`: {each.title}. {each.help}"
        + (f" One of {', '.join(each.choices)}." if each.choices else "")
        for each in options
    )


def pages() -> dict[Path, str]:
    tools, reference = load_toolbox(), ROOT / "docs/reference"
    return {
        reference / "commands.md": COMMANDS_PAGE.format(
            mark=MARK, commands="\n\n".join(map(command_section, COMMANDS))
        ),
        reference / "tools.md": TOOLS_PAGE.format(
            mark=MARK,
            count=len(tools),
            tokens=RESULT_TOKENS,
            fact=FACT_CHARACTERS,
            levels="\n\n".join(map(level_section, BUILT_IN_LEVELS)),
            private=codes(tool.name for tool in tools.values() if tool.care.private),
            headless=codes(f"/{command.name}" for command in OWN if command.headless),
            own="\n".join(map(own_line, OWN)),
        ),
        reference / "settings.md": SETTINGS_PAGE.format(
            mark=MARK,
            options=option_lines(OPTIONS.values()),
            model_options=option_lines(MODEL_OPTIONS.values()),
            script_options=option_lines(SCRIPT_OPTIONS.values()),
            server_options=option_lines(SERVER_OPTIONS.values()),
        ),
        ROOT / "config/config.toml": example_file(),
    }


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
