"""`tensai reminders`: the list, and what Android's scheduler and the buttons run."""

import argparse
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tensai_tui.cli import output
from tensai_tui.errors import ExitCode
from tensai_tui.i18n import N_, _
from tensai_tui.language.durations import parse_duration
from tensai_tui.language.schedules import Repeat
from tensai_tui.reminders import timing
from tensai_tui.reminders.keeper import SNOOZE_SECONDS, Keeper
from tensai_tui.reminders.ringer import from_behind
from tensai_tui.store import Reminder, Store
from tensai_tui.waiting import without_loop


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    output.add_json_flag(parser)
    listing = action("list", _list, N_("the reminders, soonest first"))
    fire = action("fire", _fire, N_("show those that have fallen due, once"))
    done = action("done", _done, N_("mark one as done"))
    snooze = action("snooze", _snooze, N_("bring one that is due back later"))
    delete = action("delete", _delete, N_("delete one for good"))
    for each in (done, snooze, delete):
        each.add_argument("id", type=int, metavar="NUMBER")
    for each in (done, snooze):  # A button says which time its notification was for.
        each.add_argument("--at", type=int, default=0, help=argparse.SUPPRESS)
    snooze.add_argument("delay", nargs="*", metavar="DURATION", help=N_("by default, 1 hour"))
    output.add_yes_flag(delete)
    for each in (listing, fire):
        output.add_json_flag(each)


def run(args: argparse.Namespace) -> int:
    with Store() as store:
        args.action(store, args)
    return ExitCode.DONE


def _emit(reminder: Reminder) -> None:
    now = timing.present()
    output.emit(
        {
            "id": reminder.id,
            "text": reminder.text,
            "due": timing.due_at(reminder, now).isoformat(timespec="seconds"),
            "repeat": reminder.repeat and Repeat.of(reminder.repeat).describe(),
            "overdue": timing.is_overdue(reminder, now),
        }
    )


def resume(store: Store, *, quickly: bool = False) -> None:
    if problem := without_loop(Keeper(store).resume(quickly=quickly)):
        output.warn([_("Reminders may not come while tensai is closed.") + " " + problem])


def _keeper(store: Store, args: argparse.Namespace) -> Keeper:
    return Keeper(store, start=from_behind) if args.at else Keeper(store)


def _list(store: Store, args: argparse.Namespace) -> None:
    resume(store)
    now = timing.present()
    reminders = timing.in_order(store.reminders.all(), now)
    if args.json:
        for reminder in reminders:
            _emit(reminder)
    elif reminders:
        output.table([(str(each.id), timing.line(each, now)) for each in reminders])
    else:
        output.note(_("You have no reminders."))


def _fire(store: Store, args: argparse.Namespace) -> None:
    def say(reminder: Reminder) -> None:
        output.say(timing.notice([reminder], timing.present()))

    without_loop(Keeper(store).fire(_emit if args.json else say))


def _done(store: Store, args: argparse.Namespace) -> None:
    keeper = _keeper(store, args)
    done = _("Done: {text}.").format(text=keeper.get(args.id).text)
    output.say(" ".join([done, *without_loop(keeper.done(args.id, at=args.at))]))


def _snooze(store: Store, args: argparse.Namespace) -> None:
    seconds = parse_duration(" ".join(args.delay)) if args.delay else SNOOZE_SECONDS
    outcome = without_loop(_keeper(store, args).snooze(args.id, seconds, args.at))
    line = timing.line(outcome.reminder, timing.present())
    output.say(" ".join([_("Reminder moved: {line}.").format(line=line), *outcome.remarks]))
    output.warn([outcome.problem] if outcome.problem else [])


def _delete(store: Store, args: argparse.Namespace) -> None:
    keeper = Keeper(store)
    line = timing.line(keeper.get(args.id), timing.present())
    output.confirm(f"- {line}\n" + _("Delete for good?"), yes=args.yes)
    done = _("Reminder cancelled: {line}.").format(line=line)
    output.say(" ".join([done, *without_loop(keeper.delete([args.id]))]))


@contextmanager
def watching() -> Iterator[None]:
    """Print overdue reminders on stderr: before the block, and as they fall due during it."""
    import asyncio

    loop, looked = asyncio.new_event_loop(), threading.Event()

    async def watch() -> None:
        loop.call_soon(looked.set)  # It runs once the first look has been printed.
        with Store() as store:
            await Keeper(store).watch(output.note)

    def work() -> None:
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    task, thread = loop.create_task(watch()), threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        looked.wait()
        yield
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()
        loop.close()
