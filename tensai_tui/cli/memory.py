"""`tensai memory`: the saved facts."""

import argparse
from collections.abc import Sequence
from contextlib import closing

from tensai_tui.agent.session import Session
from tensai_tui.cli import output
from tensai_tui.cli.values import valid_text
from tensai_tui.errors import ExitCode, TensaiError, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.store import Fact
from tensai_tui.store.export import iso_time
from tensai_tui.store.facts import Facts
from tensai_tui.tools.recall import find_fact


def add_arguments(parser: argparse.ArgumentParser) -> None:
    action = output.add_actions(parser, default=_list)
    listing = action("list", _list, N_("the facts, oldest first"))
    add = action("add", _add, N_("save a fact"))
    add.add_argument("words", nargs="+", metavar="FACT")
    forget = action("forget", _forget, N_("delete a fact for good"))
    forget.add_argument("words", nargs="*", metavar="FACT", help=N_("its number, or some words"))
    forget.add_argument("--all", action="store_true", help=N_("forget everything"))
    output.add_yes_flag(forget)
    for each in (listing, add, forget):
        output.add_json_flag(each)


def run(args: argparse.Namespace) -> int:
    """Each action prints the facts that it listed, added or forgot."""
    with closing(Session.open()) as session:
        facts = args.action(session.store.facts, args)
    if args.json:
        for fact in facts:
            output.emit({"id": fact.id, "text": fact.text, "created": iso_time(fact.created)})
    elif not facts:
        output.note(_("No fact is saved."))
    elif args.action is _forget:
        output.say("\n".join(_("Forgotten: {fact}").format(fact=fact.text) for fact in facts))
    else:
        output.table([(str(fact.id), fact.text) for fact in facts])
    return ExitCode.DONE


def _list(facts: Facts, _args: argparse.Namespace) -> Sequence[Fact]:
    return facts.all()


def _add(facts: Facts, args: argparse.Namespace) -> Sequence[Fact]:
    return [facts.add(valid_text(" ".join(args.words)))]


def _forget(facts: Facts, args: argparse.Namespace) -> Sequence[Fact]:
    wanted = " ".join(args.words).strip()
    if bool(wanted) == args.all:
        raise UsageError(_("Name one fact, or give --all."))
    chosen = facts.all() if args.all else [_find(facts.all(), wanted)]
    if chosen:
        lines = [f"- {fact.text}" for fact in chosen]
        output.confirm("\n".join([*lines, _("Delete for good?")]), yes=args.yes)
        facts.forget(fact.id for fact in chosen)
    return chosen


def _find(facts: Sequence[Fact], wanted: str) -> Fact:
    if not wanted.isdecimal():
        return find_fact(facts, wanted)
    # Never as words: forgetting number 3 twice must not take "I have 3 cats".
    for fact in facts:
        if str(fact.id) == wanted:
            return fact
    problem = _("There is no fact number {id}. tensai memory list shows them.")
    raise TensaiError(problem.format(id=wanted))
