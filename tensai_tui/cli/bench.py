"""`tensai bench`: how fast this device runs the model, and which settings would be faster."""

import argparse
import asyncio
import math
import statistics
from contextlib import aclosing, closing
from typing import Any

from tensai_tui.agent.session import Session
from tensai_tui.cli import output
from tensai_tui.engine.local import worker_status
from tensai_tui.errors import ExitCode, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.measure import speed, tuning
from tensai_tui.measure.rehearsal import rehearsal
from tensai_tui.settings import Settings
from tensai_tui.termux import hardware
from tensai_tui.tools.toolbox import load_toolbox

_ROUNDS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-m", "--model", default="", help=N_("the model to measure"))
    parser.add_argument("--tune", action="store_true", help=N_("find and save faster settings"))
    output.add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    settings = Settings()
    with closing(rehearsal(settings, load_toolbox(settings), args.model)) as session:
        if (spec := session.engine().spec).url:
            problem = _("{name} runs on a server. Name a model on this device with -m.")
            raise UsageError(problem.format(name=spec.name))
        asyncio.run(_measure(session, args))
    return ExitCode.DONE


async def _measure(session: Session, args: argparse.Namespace) -> None:
    spec = session.engine().spec
    load = await speed.load_seconds(session, output.progress)
    rounds = await speed.rounds(session, _ROUNDS, output.progress, _("Reading and writing"))
    waits = [wait async for wait in speed.action_seconds(session, output.progress)]
    calls = [wait for wait in waits if wait is not None]
    status = worker_status() or {}
    memory = speed.memory_of(status["pid"]) if status else None
    figures = {
        "model": spec.name,
        "threads": spec.threads or hardware.thread_count(),
        "flash_attention": spec.flash_attention,
        "cache_type": spec.cache_type,
        "context": status.get("context"),
        "load_seconds": load,
        **speed.median_round(rounds)._asdict(),
        "requests": len(waits),
        "calls": len(calls),
        "action_seconds": statistics.median(calls) if calls else None,
        **(memory._asdict() if memory else dict.fromkeys(speed.Memory._fields)),
    }
    if args.json:
        output.emit({"type": "summary", **figures})
    else:
        _show(figures)
    if args.tune:
        await _tune(session, rounds, load, as_json=args.json)


def _show(figures: dict[str, Any]) -> None:
    def shown(key: str, pattern: str, unit: float = 1) -> str:
        return "-" if figures[key] is None else pattern.format(number=figures[key] / unit)

    rate, seconds = _("{number:.1f} tokens/s"), "{number:.1f} s"
    output.say(figures["model"])
    output.table(
        [
            [_("Threads"), str(figures["threads"])],
            [_("Load time"), shown("load_seconds", seconds)],
            [_("Reading speed"), shown("reading", rate)],
            [_("Writing speed"), shown("writing", rate)],
            [_("Time to action"), shown("action_seconds", seconds)],
            [_("Memory in use"), shown("resident_bytes", _("{number:.0f} MB"), 1e6)],
        ]
    )
    output.say(_("Speeds are after a prompt of {depth} tokens.").format(**figures))
    output.say(_("Requests that led to a call: {calls} of {requests}.").format(**figures))


async def _tune(session: Session, rounds: list[speed.Round], load: float, *, as_json: bool) -> None:
    planned = tuning.changes(session.settings)
    minutes = math.ceil(tuning.expected_seconds(planned, speed.median_round(rounds), load) / 60)
    notice = _("Tuning takes about {minutes} min. Keep the screen on.\nCtrl+C saves nothing.")
    output.note("\n" + notice.format(minutes=minutes))
    saved = {}
    trials = tuning.tune(session.toolbox, session.model, planned, rounds, output.progress)
    async with aclosing(trials):
        async for trial in trials:
            if trial.kept:
                saved[trial.key] = trial.value
            if as_json:
                measured = [each._asdict() for each in trial.rounds]
                output.emit({"type": "trial", **trial._asdict(), "rounds": measured})
            else:
                _show_trial(trial)
    if as_json:
        output.emit({"type": "tuned", "saved": saved})
        return
    output.say(_("Saved in the settings:") if saved else _("Nothing was clearly faster."))
    output.table([[key, str(value)] for key, value in saved.items()])


def _show_trial(trial: tuning.Trial) -> None:
    result = trial.problem
    if trial.rounds:
        typical = speed.median_round(trial.rounds)._asdict()
        result = _("reads {reading:.1f}, writes {writing:.1f}").format(**typical)
    name = f"{trial.key.removeprefix('engine.')} {trial.value}"
    output.say(f"{'✓' if trial.kept else ' '} {name:<20}{result}")
