"""A settings file that explains every option, with each default commented out."""

import json
from itertools import groupby
from textwrap import wrap
from typing import Any

from tensai_tui.i18n import _
from tensai_tui.settings.schema import NAMED_TABLES, OPTIONS, Option, expected


def as_toml(value: Any) -> str:
    """For the types that settings have, JSON is also TOML, but for its tables."""
    if isinstance(value, dict):
        pairs = (f"{as_toml(name)} = {as_toml(each)}" for name, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return json.dumps(value, ensure_ascii=False, default=str)


def example_file() -> str:
    blocks = ["# " + _("tensai's settings. To change one, remove the # in front of it.")]
    for table, options in groupby(OPTIONS.values(), lambda option: option.key.rpartition(".")[0]):
        blocks += [f"[{table}]"] if table else []
        blocks += map(_entry, options)
    for table, named in NAMED_TABLES.items():
        blocks += [f"# [{table}.NAME]", *map(_entry, named.values())]
    return "\n\n".join(blocks) + "\n"


def _entry(option: Option) -> str:
    text = f"{_(option.title)}. {_(option.help)}"
    if option.choices or option.bounds:
        text += f" ({expected(option)})"
    default = f"{option.key.rpartition('.')[2]} = {as_toml(option.default)}"
    return "\n".join(f"# {line}" for line in [*wrap(text, 76), default])
