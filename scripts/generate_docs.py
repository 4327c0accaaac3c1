"""Writes the pages that follow from the code: python -m scripts.generate_docs"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tensai_tui.settings.example import as_toml, example_file
from tensai_tui.settings.schema import (
    MODEL_OPTIONS,
    OPTIONS,
    SCRIPT_OPTIONS,
    SERVER_OPTIONS,
    Option,
    expected,
)
from tensai_tui.store.facts import FACT_CHARACTERS
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.declare import BUILT_IN_LEVELS
from tensai_tui.tools.executor import SECONDS
from tensai_tui.tools.results import RESULT_TOKENS
from tensai_tui.tools.toolbox import load_toolbox

ROOT = Path(__file__).parents[1]
MARK = "<!-- Written by `python -m scripts.generate_docs`. Change that script, not this page. -->"

TOOLS = """\
# Tools

{mark}

tensai comes with {count} tools, in three groups called levels. A fourth level holds your own.
Each level and each tool has a switch in Settings > Tools. A tool is neither offered to the model
nor run if it is off, or if a program that it needs is not installed.

```sh
tensai tools list                                   # what is offered, and why not
tensai tools run calculate '{{"expression": "2^10"}}' # one tool, with no model
tensai config set tools.disabled torch,get_location
tensai config set tools.ask_first set_alarm         # wait for Allow first
```

In a chat, a slash command runs a tool at once, with no model. Write its arguments as you would say
them, in any language (see [Phrases](phrases.md)), or give them in order with `;` between them.
In the tables below, `?` marks an argument that you can leave out.

{levels}

## Your tools

`tools.custom`, on by default and empty. It holds the [scripts](own-tools.md) and
[MCP servers](mcp.md) that you add. They ask first until you say otherwise.
A call is stopped after {own_seconds} seconds, not counting any wait for you.

## Limits

- The model is shown about {tokens} tokens of a tool's result. A longer result is cut and marked.
- A saved fact has at most {fact} characters. Each new chat is told the newest facts, up to about
  200 tokens of them.

[Promises](promises.md) says when a tool asks first and when a reply gets no tools.
[Clock, sound, screen and switches](phone-controls.md) says what Android allows those tools.
[Privacy](privacy.md) lists every host and permission.
"""

SETTINGS = """\
# Settings

{mark}

All settings are in one TOML file, which the Settings screen, `tensai config` and your editor share.
[config/config.toml](../config/config.toml) is a commented example.

```sh
tensai config path
tensai config set tools.internet true
tensai config get chat.style
tensai config edit                      # uses $VISUAL or $EDITOR, else nano or vi
tensai config set-key brave             # asks for the key, or reads stdin
```

When tensai changes a setting, it keeps your comments and the order of your keys. If you edit the
file while tensai runs, it picks up the change. A mistake is reported with its key and the nearest
valid name, and a broken file is never overwritten. Save the file as UTF-8; a byte order mark and
Windows line endings are fine.

## Keys

The `chat` keys are the starting values for a new chat. Each chat then keeps its own values.

{options}

## A model's keys

Each model has its own settings, named `models.NAME.KEY`. The `tensai models` commands usually write
them for you: see [Models](models.md).

{model_options}

## A script's keys

`scripts.NAME.KEY` makes a program a tool: see [Your own tools](own-tools.md).

{script_options}

## An MCP server's keys

`tensai mcp add` usually writes `mcp.NAME.KEY` for you: see [MCP servers](mcp.md).

{server_options}

## Saved prompts

`prompts.NAME.prompt` holds a message that you send often: see
[Saved prompts](scripting.md#saved-prompts).

## Files

tensai follows the XDG variables to place its files, in folders that only you can open (mode 0700).
If you set `TENSAI_HOME=DIR`, everything goes under `DIR` instead, and that copy of tensai has its
own background engine.

| What | By default | Under `TENSAI_HOME` |
|---|---|---|
| Settings | `~/.config/tensai/config.toml` | `config.toml` |
| API keys (0600) | `~/.config/tensai/keys.toml` | `keys.toml` |
| Chats and memory | `~/.local/share/tensai/tensai.db` | `data/tensai.db` |
| Downloaded models | `~/.local/share/tensai/models/` | `data/models/` |
| Cached model state, up to 1 GB | `~/.cache/tensai/` | `cache/` |
| The engine's socket and log | `~/.local/state/tensai/` | `run/` |
"""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def tool_row(tool: Tool) -> dict[str, str]:
    needs = [f"`{command}`" for command in tool.needs] + ["a terminal"] * tool.care.interactive
    slash = f"/{tool.slash.name} {tool.slash.example}".strip() if tool.slash else ""
    return {
        "Tool": f"`{tool.signature()}`",
        "Does": tool.help,
        "Slash command": f"`{slash}`",
        "Needs": ", ".join(needs),
        "Android permission": tool.care.permission,
        "Leaves the phone": tool.care.sends,
    }


def level_section(level: Level) -> str:
    switch = OPTIONS[f"tools.{level}"]
    rows = [tool_row(tool) for tool in load_toolbox().values() if tool.level is level]
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    facts = [
        f"`{switch.key}`, {'on' if switch.default else 'off'} by default. {switch.help}",
        "" if "Leaves the phone" in columns else "tensai itself sends nothing.",
        f"A call is stopped after {SECONDS[level]} seconds, not counting any wait for you.",
    ]
    cells = ([row[name] for name in columns] for row in rows)
    return "\n\n".join(
        [f"## {switch.title}", "\n".join(filter(None, facts)), table(columns, cells)]
    )


def options_table(options: Iterable[Option]) -> str:
    rows = (
        (
            f"`{each.key}`",
            f"`{as_toml(each.default)}`",
            expected(each),
            each.title,
            each.help,
        )
        for each in options
    )
    return table(("Key", "Default", "Takes", "Title", "Meaning"), rows)


def pages() -> dict[Path, str]:
    return {
        ROOT / "docs/tools.md": TOOLS.format(
            mark=MARK,
            count=len(load_toolbox()),
            levels="\n\n".join(map(level_section, BUILT_IN_LEVELS)),
            own_seconds=SECONDS[Level.CUSTOM],
            tokens=RESULT_TOKENS,
            fact=FACT_CHARACTERS,
        ),
        ROOT / "docs/settings.md": SETTINGS.format(
            mark=MARK,
            options=options_table(OPTIONS.values()),
            model_options=options_table(MODEL_OPTIONS.values()),
            script_options=options_table(SCRIPT_OPTIONS.values()),
            server_options=options_table(SERVER_OPTIONS.values()),
        ),
        ROOT / "config/config.toml": example_file(),
    }


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
