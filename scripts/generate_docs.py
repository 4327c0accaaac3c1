"""Writes the pages that follow from the code: python -m scripts.generate_docs"""

import argparse
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from tensai_tui.cli import COMMANDS
from tensai_tui.commands import OWN, Command
from tensai_tui.settings.example import as_toml, example_file
from tensai_tui.settings.schema import MODEL_OPTIONS, OPTIONS, SERVER_OPTIONS, Option
from tensai_tui.store.facts import FACT_CHARACTERS
from tensai_tui.text import words
from tensai_tui.tools import Level, Tool
from tensai_tui.tools.declare import BUILT_IN_LEVELS
from tensai_tui.tools.executor import SECONDS
from tensai_tui.tools.results import RESULT_TOKENS
from tensai_tui.tools.toolbox import load_toolbox

ROOT = Path(__file__).parents[1]
MARK = "<!-- Written by scripts/generate_docs.py -->"

COMMANDS_PAGE = """\
# Commands

{mark}

`tensai` opens a chat, and `tensai -c` (`--continue`) the last one. `--version` prints the version.
Every command takes `--help`, which explains its arguments, and `--debug` for tracebacks. `--json`
prints [one object a line](events.md), and `--yes` skips the question.

## ask

`tensai ask` answers one message.

{ask}

`tensai chat` talks line by line. It has these flags, except {only_of_ask}.

## Other commands

{commands}
"""

TOOLS_PAGE = """\
# Tools and slash commands

{mark}

Each of the {count} tools has a switch in Settings > Tools, as does each *level*, or group, below.
A slash command runs its tool with no model: write the arguments as you would say
them, or in order with `;` between them. `?` marks one that you can leave out.

A result is cut at about {tokens} tokens, and a saved fact has at most {fact} characters.

{levels}

## Private tools

These show private data: {private}.

## Slash commands

The chat's own are {own}.

`/help` explains them, and gives their names in your language. `tensai chat` has the tools'
commands, and {headless}.
"""

SETTINGS_PAGE = """\
# Settings

{mark}

The Settings screen, `tensai config` and your editor share one TOML file, in UTF-8. An edit applies
at once, comments are kept, and a broken file is never overwritten. These are the defaults, and
[config/config.toml](../../config/config.toml) has the ranges. The `chat` keys start a new chat.

{options}

## `models.NAME.KEY`

{model_options}

## `mcp.NAME.KEY`

{server_options}

See also [scripts](../extend/own-tools.md) and
[saved prompts](../extend/scripting.md#saved-prompts).
"""


def codes(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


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
    parts = [parser.prog]
    for action in arguments_of(parser):
        if action.option_strings:
            parts.append(f"[{flag_of(action)}]")
        else:
            shapes = {"?": "[{}]", "*": "[{}…]", "+": "{}…"}
            parts.append(shapes.get(str(action.nargs), "{}").format(value_of(action)))
    return " ".join(parts)


def flag_of(action: argparse.Action) -> str:
    return f"{'/'.join(action.option_strings)} {value_of(action)}".strip()


def parser_of(name: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=name)
    import_module(f"tensai_tui.cli.{name}").add_arguments(parser)
    return parser


def ask_lines() -> str:
    return "\n".join(
        f"- `{flag_of(each)}`: {each.help}"
        + " (repeatable)" * isinstance(each, argparse._AppendAction)
        for each in arguments_of(parser_of("ask"))
    )


def only_of_ask() -> str:
    shared = set(map(flag_of, arguments_of(parser_of("chat"))))
    flags = (each for each in arguments_of(parser_of("ask")) if each.option_strings)
    return codes(each.option_strings[-1] for each in flags if flag_of(each) not in shared)


def command_lines(name: str) -> Iterator[str]:
    parser = parser_of(name)
    yield f"- `{usage(parser)}`: {COMMANDS[name]}"
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for each in action._choices_actions:
                child = action.choices[each.dest]
                child.prog = each.dest
                yield f"  - `{usage(child)}`: {each.help}"


def tool_line(tool: Tool) -> str:
    slash = f" `/{tool.slash.name} {tool.slash.example}".rstrip() + "`" if tool.slash else ""
    return f"- `{tool.signature()}`: {tool.help}{slash}"


def level_section(level: Level) -> str:
    switch = OPTIONS[f"tools.{level}"]
    tools = "\n".join(tool_line(tool) for tool in load_toolbox().values() if tool.level is level)
    return f"## {switch.title}\n\n`{switch.key}`. A call has {SECONDS[level]} seconds.\n\n{tools}"


def own_command(command: Command) -> str:
    return f"`/{command.name}`" + (f" (Ctrl+{command.key.upper()})" if command.key else "")


def option_line(option: Option) -> str:
    """Without a title or choices that the key and the help already give."""
    said = set(words(f"{option.key} {option.help}"))
    is_named = any(word in said for word in words(option.title) if len(word) > 3)
    title = "" if is_named else f"{option.title}. "
    choices = "" if said.issuperset(option.choices) else f" One of {', '.join(option.choices)}."
    return f"- `{option.key}={as_toml(option.default)}`: {title}{option.help}{choices}"


def option_lines(options: Iterable[Option]) -> str:
    return "\n".join(map(option_line, options))


def pages() -> dict[Path, str]:
    tools, reference = load_toolbox(), ROOT / "docs/reference"
    others = [name for name in COMMANDS if name not in ("ask", "chat")]
    return {
        reference / "commands.md": COMMANDS_PAGE.format(
            mark=MARK,
            ask=ask_lines(),
            only_of_ask=only_of_ask(),
            commands="\n".join(line for name in others for line in command_lines(name)),
        ),
        reference / "tools.md": TOOLS_PAGE.format(
            mark=MARK,
            count=len(tools),
            tokens=RESULT_TOKENS,
            fact=FACT_CHARACTERS,
            levels="\n\n".join(map(level_section, BUILT_IN_LEVELS)),
            private=codes(tool.name for tool in tools.values() if tool.care.private),
            headless=codes(f"/{command.name}" for command in OWN if command.headless),
            own=", ".join(map(own_command, OWN)),
        ),
        reference / "settings.md": SETTINGS_PAGE.format(
            mark=MARK,
            options=option_lines(OPTIONS.values()),
            model_options=option_lines(MODEL_OPTIONS.values()),
            server_options=option_lines(SERVER_OPTIONS.values()),
        ),
        ROOT / "config/config.toml": example_file(),
    }


if __name__ == "__main__":
    for file, text in pages().items():
        file.write_text(text, encoding="utf-8")
