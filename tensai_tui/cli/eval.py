"""`tensai eval`: how often a request gets the right tool with the right values."""

import argparse
import asyncio
import random
from contextlib import closing
from pathlib import Path
from typing import Any

from tensai_tui.cli import output
from tensai_tui.engine.protocol import Finished, Progress, Ready, UserMessage
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.measure import accuracy, cases
from tensai_tui.measure.rehearsal import USER
from tensai_tui.settings import Settings
from tensai_tui.tools.toolbox import load_toolbox

_BAR_WIDTH = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help=N_("your own cases, in JSON Lines"))
    add("-m", "--model", default="", help=N_("the model to measure"))
    add("--half", choices=cases.HALVES, default="test", help=N_("which built-in cases to run"))
    add("--limit", type=int, metavar="N", help=N_("run a fixed sample of N cases"))
    add("--internet", action="store_true", help=N_("also offer the Internet tools"))
    add("--baseline", action="store_true", help=N_("also run with full schemas and no grammar"))
    path = parser.add_mutually_exclusive_group().add_argument
    path("--no-model", action="store_true", help=N_("measure plain requests alone"))
    path("--no-instant", action="store_true", help=N_("send plain requests to the model too"))
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.no_model and (args.baseline or args.model):
        raise UsageError(_("--no-model cannot go with --model or --baseline."))
    if args.limit is not None and args.limit < 1:
        raise UsageError(_("--limit must be 1 or more."))
    asyncio.run(_evaluate(args))
    return ExitCode.DONE


async def _evaluate(args: argparse.Namespace) -> None:
    settings = Settings({"tools.instant": not args.no_instant})
    with closing(load_toolbox(settings)) as toolbox:
        await toolbox.complete()
    examiner = accuracy.Examiner(settings, toolbox, args.model, uses_model=not args.no_model)
    with examiner.session() as rehearsal:
        # Only the user's own switch may let a chat go to a remote model.
        if args.internet and (args.no_model or not rehearsal.engine().spec.url):
            settings.overrides["tools.internet"] = True
    everything = cases.read_cases(args.file or cases.built_in(args.half), toolbox)
    chosen = [case for case in everything if examiner.offers(case)]
    skipped = len(everything) - len(chosen)
    if not chosen:
        raise UsageError(_("Every case needs a tool that is switched off."))
    if args.limit and args.limit < len(chosen):
        chosen = random.Random(0).sample(chosen, args.limit)
    for prompt in ("tensai", "baseline")[: 1 + args.baseline]:
        guided = prompt == "tensai"
        prefix_tokens = 0 if args.no_model else await _read_prefix(examiner, guided)
        results = []
        for count, case in enumerate(chosen):
            if not args.json:  # There, each case's event shows the progress.
                filled = _BAR_WIDTH * count // len(chosen)
                bar = "█" * filled + "░" * (_BAR_WIDTH - filled)
                output.progress(prompt, count / len(chosen), f"{bar} {count}/{len(chosen)}")
            results.append(result := await examiner.run(case, guided=guided))
            if args.json:
                calls = [call._asdict() for call in result.calls]
                output.emit({"type": "case", "run": prompt, **result._asdict(), "calls": calls})
        figures = {"skipped": skipped, "prefix_tokens": prefix_tokens, **accuracy.summary(results)}
        if args.json:
            output.emit({"type": "summary", "run": prompt, **figures})
        else:
            _show(prompt, figures, no_model=args.no_model)


async def _read_prefix(examiner: accuracy.Examiner, guided: bool) -> int:
    """Read the fixed prompt, so that no case is timed with it, and give its size in tokens."""
    with examiner.session(guided=guided) as rehearsal:
        request = rehearsal.chat().request(USER, draft="")
        request = request._replace(messages=[UserMessage(".")], max_tokens=1)
        async for event in rehearsal.engine().generate(request):
            if isinstance(event, Progress):
                output.progress(_("Reading the tool list"), event.fraction)
            elif isinstance(event, Ready):
                tokens = event.shared_tokens
            elif isinstance(event, Finished):
                tokens = tokens or event.prompt_tokens
    return tokens


def _show(prompt: str, figures: dict[str, Any], *, no_model: bool) -> None:
    def row(name: str, group: dict[str, Any]) -> list[str]:
        share = f"{group['right'] / group['cases']:.0%}" if group["cases"] else ""
        right = f"{group['right']}/{group['cases']}"
        counts = (str(group[key]) for key in ("wrong_actions", "right_tool", "offers"))
        return [name, right, share, *counts, f"{group['seconds']:.1f}"]

    groups, everything = dict(figures["tools"]), figures["all"]
    totals = {_("a call"): "call", _("acted on"): "acted"}
    if not no_model:  # With no model, most requests that need no call get no answer.
        groups |= figures["languages"]
        totals |= {_("no call"): "no_call", _("all"): "all"}
    groups |= {name: figures[key] for name, key in totals.items()}
    heading = [prompt, _("right"), "", _("wrong action"), _("right tool"), _("offers"), "s"]
    output.table([heading, *(row(name, group) for name, group in groups.items())])
    output.say(_("Answered with no model: {instant} of {cases}").format(**everything))
    output.say(_("Done at the first try: {first_try} of {cases}").format(**figures["call"]))
    output.say(_("Replies in another language: {count}").format(count=everything["other_language"]))
    if not no_model:
        output.say(_("False claims caught: {false_claims}").format(**everything))
        output.say(_("Malformed calls: {count}").format(count=everything["malformed"]))
        output.say(_("Fixed prompt: {count} tokens").format(count=figures["prefix_tokens"]))
    if figures["skipped"]:
        output.say(_("Skipped, their tool being off: {count}").format(count=figures["skipped"]))
    output.say()
