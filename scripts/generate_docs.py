"""Writes the pages that follow from the code: python -m scripts.generate_docs"""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tensai_tui.settings.example import as_toml, example_file
from tensai_tui.settings.schema import MODEL_OPTIONS, OPTIONS, Option, expected
from tensai_tui.store.facts import FACT_CHARACTERS
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.executor import SECONDS
from tensai_tui.tools.results import RESULT_TOKENS
from tensai_tui.tools.toolbox import load_toolbox

ROOT = Path(__file__).parents[1]
MARK = "<!-- Written by `python -m scripts.generate_docs`. Change that script, not this page. -->"

TOOLS = """\
# Tools

{mark}

The model can call {count} tools, in three levels. Each level and each tool has a switch in
Settings > Tools. A tool that is off, or whose command is not installed, is neither offered
nor run.

```sh
tensai tools list                                   # what is offered, and why not
tensai tools run calculate '{{"expression": "2^10"}}' # one tool, with no model
tensai config set tools.disabled torch,get_location
tensai config set tools.ask_first set_alarm         # wait for Allow first
```

In a chat, a slash command runs a tool at once, with no model. `;` separates its arguments,
which are what you would say, in English or French: see [Phrases](phrases.md).
`?` marks an optional one.

{levels}

## Rules

- Every call leaves a card in the chat, with its inputs, its output and each host contacted.
- `forget` and `open_link` always ask first. So does `read_page`, for an address that came neither
  from you nor from a search.
- A phone action opens the other app, and you finish there: tensai sends no message and places no
  call.
- A first message that asks only for a story, poem, song, essay or dialogue gets no tools.
- A reply has at most 6 steps. After two failed or refused steps in a row, the model must answer in
  words. An action is never repeated with the same values in one reply.
- About {tokens} tokens of a result reach the model; a longer one is cut and marked.
- A fact has at most {fact} characters. The newest facts, about 200 tokens, reach each new chat.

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

Your comments and order survive a change, and an edit is picked up while tensai runs. A mistake is
reported with its key and the nearest valid name, and a broken file is never overwritten.
The file is UTF-8; a BOM and CRLF are fine.

## Keys

The `chat` keys are the defaults of a new chat, which then keeps its own.

{options}

## A model's keys

These are `models.NAME.KEY`. `tensai models` writes them: see [Models](models.md).

{model_options}

## Files

`TENSAI_HOME=DIR` puts everything under `DIR`, with its own background engine. Without it, the XDG
variables are followed. Folders are 0700.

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
    needs = [f"`{command}`" for command in tool.needs] + ["a terminal"] * tool.interactive
    slash = f"/{tool.slash.name} {tool.slash.example}".strip() if tool.slash else ""
    return {
        "Tool": f"`{tool.signature()}`",
        "Does": tool.help,
        "Slash command": f"`{slash}`",
        "Needs": ", ".join(needs),
        "Android permission": tool.permission,
        "Leaves the phone": tool.sends,
    }


def level_section(level: Level) -> str:
    switch = OPTIONS[f"tools.{level}"]
    rows = [tool_row(tool) for tool in load_toolbox().values() if tool.level is level]
    columns = [name for name in rows[0] if any(row[name] for row in rows)]
    facts = [
        f"`{switch.key}`, {'on' if switch.default else 'off'} by default. {switch.help}",
        "" if "Leaves the phone" in columns else "tensai itself sends nothing.",
        f"A call may take {SECONDS[level]} seconds, not counting your answer.",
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
            f"{each.title}. {each.help}",
        )
        for each in options
    )
    return table(("Key", "Default", "Takes", "Meaning"), rows)


def pages() -> dict[Path, str]:
    return {
        ROOT / "docs/tools.md": TOOLS.format(
            mark=MARK,
            count=len(load_toolbox()),
            levels="\n\n".join(map(level_section, Level)),
            tokens=RESULT_TOKENS,
            fact=FACT_CHARACTERS,
        ),
        ROOT / "docs/settings.md": SETTINGS.format(
            mark=MARK,
            options=options_table(OPTIONS.values()),
            model_options=options_table(MODEL_OPTIONS.values()),
        ),
        ROOT / "config/config.toml": example_file(),
    }


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
