"""`tensai doctor`: what is wrong with this set-up, and how to fix it."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Callable

from tensai_tui.cli import output
from tensai_tui.cli.checks import android, engine, files, readers
from tensai_tui.cli.checks.finding import Check, Finding
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _, ngettext
from tensai_tui.settings import Settings, SettingsError
from tensai_tui.termux import system

CHECKS = (
    Check("engine", N_("Engine"), engine.engine),
    Check("memory", N_("RAM"), engine.memory),
    Check("storage", N_("Storage"), files.storage),
    Check("settings", N_("Settings"), files.settings),
    Check("database", N_("Database"), files.database),
    Check("reader", N_("Request reader"), files.reader),
    Check("programs", N_("PDFs and pictures"), readers.programs),
    Check("model", N_("Model"), engine.model),
)
PHONE_CHECKS = (
    Check("termux", "Termux", android.termux),
    Check("termux_api", "Termux:API", android.termux_api),
    *CHECKS,
    Check("process_killer", N_("Process killer"), android.process_killer),
    Check("overlay", N_("Opening apps"), android.overlay),
    Check("reminders", N_("Reminders"), android.reminders),
)
_MARKS = {"ok": "✓", "note": "i", "warning": "!", "problem": "✗"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    explanation = N_("try each phone tool, then print a report with no personal data")
    parser.add_argument("--phone", action="store_true", help=explanation)
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.phone:
        return _tour(args)
    statuses = [status for _name, status in _examine(None if args.json else output.say)]
    problems = statuses.count("problem")
    if not args.json:
        found = ngettext("{count} problem to fix.", "{count} problems to fix.", problems)
        output.say("\n" + (found.format(count=problems) if problems else _("No problem found.")))
    return ExitCode.FAILED if problems else ExitCode.DONE


def _examine(show: Callable[[str], None] | None) -> list[tuple[str, str]]:
    """Print each finding as it comes, with `show` or as JSON, and give its check and status."""
    statuses: list[tuple[str, str]] = []
    for check in PHONE_CHECKS if system.is_termux() else CHECKS:
        for finding in check.findings():
            statuses.append((check.name, finding.status))
            if show:
                show(_paragraph(check, finding))
            else:
                output.emit({"check": check.name, **finding._asdict()})
    return statuses


def _paragraph(check: Check, finding: Finding) -> str:
    line = _("{title}: {text}").format(title=_(check.title), text=finding.text)
    # Paths and commands stay whole, to be copied.
    return textwrap.fill(
        f"{_MARKS[finding.status]} {line}",
        shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize,
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _tour(args: argparse.Namespace) -> int:
    from tensai_tui.cli.checks.report import report
    from tensai_tui.cli.checks.tour import walk

    if args.json:
        raise UsageError(_("--phone cannot be used with --json."))
    if not system.is_termux():
        raise UsageError(_("--phone tries the phone tools, so it only runs in Termux."))
    if not sys.stdin.isatty():
        raise UsageError(_("--phone asks questions, so it needs a terminal."))
    checks, tools = _examine(output.note), []
    try:
        tools = list(walk(Settings()))
    except SettingsError:  # They say which tools the user has switched off.
        output.note("\n" + _("No tool is tried until the settings are fixed."))
    output.note("\n" + _("This report holds no personal data. Paste it in a bug report:") + "\n")
    output.say(report(checks, tools))
    failed = any(result.startswith(("problem", "failed")) for _name, result in checks + tools)
    return ExitCode.FAILED if failed else ExitCode.DONE
