"""`tensai models`: get, choose and remove models."""

import argparse
import asyncio
from contextlib import suppress

from tensai_tui.cli import output
from tensai_tui.engine import installation
from tensai_tui.errors import ExitCode, TensaiError, UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.models import catalogue, library, manage
from tensai_tui.models.describe import (
    Description,
    describe,
    describe_entry,
    found_text,
    measured_text,
    server_warning,
    size_text,
)
from tensai_tui.settings import Settings
from tensai_tui.settings.schema import MODEL_OPTIONS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = output.add_actions(parser, default=_list)
    output.add_json_flag(add("list", _list, N_("your models, and those on offer")))

    search = add("search", _search, N_("look for GGUF models on Hugging Face"))
    search.add_argument("words", nargs="+", metavar="WORD")
    output.add_json_flag(search)

    pull = add("pull", _pull, N_("download a model"))
    what = N_("OWNER/REPO[:FILE], or a name from the list; the suggested one if left out")
    pull.add_argument("model", nargs="?", metavar="MODEL", help=what)

    new = add("add", _add, N_("use a GGUF file in place, or a server"))
    new.add_argument("place", metavar="FILE|URL")
    new.add_argument("--name", default="", help=N_("what to call it"))
    tools = MODEL_OPTIONS["tools"]
    new.add_argument("--tools", type=str.lower, choices=tools.choices, default="", help=tools.help)
    eyes = MODEL_OPTIONS["projector"].help
    new.add_argument("--projector", default="", metavar="FILE", help=eyes)
    remote = MODEL_OPTIONS["remote_model"].help
    new.add_argument("--remote-model", default="", metavar="NAME", help=remote)
    new.add_argument("--key", action="store_true", help=N_("read the server's key from stdin"))

    use = add("use", _use, N_("choose the model that answers"))
    use.add_argument("model", metavar="MODEL")
    use.add_argument("--load-anyway", action="store_true", help=MODEL_OPTIONS["load_anyway"].help)

    remove = add("remove", _remove, N_("forget a model, and delete what tensai downloaded"))
    remove.add_argument("model", metavar="MODEL")
    output.add_yes_flag(remove)


def run(args: argparse.Namespace) -> int:
    args.action(Settings(), args)
    return ExitCode.DONE


async def pull_with_progress(settings: Settings, reference: str) -> str:
    """Pull a model, with progress on stderr, and give its name."""
    from tensai_tui.models.pull import PullProgress, pull

    def show(progress: PullProgress) -> None:
        fraction = None if progress.stage == "waiting" else progress.fraction
        output.progress(progress.label, fraction, progress.amount)

    try:
        return await pull(settings, reference, show)
    finally:
        output.end_progress()


def _show(model: Description, mark: str = " ", remark: str = "") -> None:
    """Two short lines: a table would not fit a phone."""
    output.say(f"{mark} {model.name}" + (f" ({remark})" if remark else ""))
    output.say(f"    {model.summary}")


def _list(settings: Settings, args: argparse.Namespace) -> None:
    chosen = library.registered_name(settings, settings["model"])
    installed = [library.spec_of(settings, name) for name in settings.model_names()]
    offered, best = manage.not_yet_pulled(settings), catalogue.suggestion()
    if args.json:
        for spec in installed:
            place = {"path": spec.path, "url": spec.url, "in_use": spec.name == chosen}
            output.emit({**describe(spec)._asdict(), "installed": True, **place})
        for entry in offered:
            offer = {"source": str(entry.reference), "licence": entry.licence}
            row = {**describe_entry(entry)._asdict(), "installed": False, **offer}
            output.emit(row | {"suggested": entry == best, "measured": entry.measured or None})
        return
    for spec in installed:
        _show(describe(spec), "*" if spec.name == chosen else " ")
        if blind := library.why_blind(spec):
            output.note(blind)
    if not installed:
        output.say(_("You have no model yet."))
    if unfinished := manage.unfinished(settings):
        output.say("\n" + _("Unfinished downloads (pull resumes, remove deletes):"))
    for source, files in unfinished.items():
        output.say(f"  {source} ({size_text(manage.size_of(files))})")
    if offered:
        output.say("\n" + _("To download: tensai models pull NAME"))
    for entry in offered:
        remarks = [_("suggested"), entry.licence] if entry == best else [entry.licence]
        _show(describe_entry(entry), remark=", ".join(remarks))
        output.say(f"    {measured_text(entry)}")
    if not installation.is_installed():
        output.note("\n" + installation.how_to_add())


def _search(settings: Settings, args: argparse.Namespace) -> None:
    from tensai_tui.web import hub

    found = asyncio.run(hub.search(" ".join(args.words)))
    for model in found:
        if args.json:
            output.emit(model._asdict())
        else:
            output.say(f"{model.repo}\n    {found_text(model)}")
    output.note(_("To download: tensai models pull NAME") if found else _("No model found."))


def _announce(settings: Settings, name: str) -> None:
    """Say what a model is, and what stands between it and its first answer."""
    spec = library.spec_of(settings, name)
    in_use = library.registered_name(settings, settings["model"]) == name
    _show(model := describe(spec), "*" if in_use else " ")
    if not (spec.url or installation.is_installed()):
        output.note(installation.how_to_add())
    if blind := library.why_blind(spec):
        output.note(blind)
    if model.fit == "no" and not spec.load_anyway:
        advice = _("To try it all the same: tensai models use {name} --load-anyway")
        output.note(f"{model.memory_text} {advice.format(name=name)}")
    elif not in_use:
        output.note(_("To answer with it: tensai models use {name}").format(name=name))
    elif not spec.url:
        from tensai_tui.agent.session import Session
        from tensai_tui.store import Store
        from tensai_tui.tools.toolbox import load_toolbox

        with Store() as store:
            Session(settings, store, load_toolbox(settings)).warm_in_background()


def _pull(settings: Settings, args: argparse.Namespace) -> None:
    if not (wanted := args.model):
        wanted = catalogue.suggestion().name
        output.note(_("Suggested for this device: {name}").format(name=wanted))
    try:
        name = asyncio.run(pull_with_progress(settings, wanted))
    except TensaiError as error:
        if error.code == "download_failed":
            error.message += "\n" + _(
                "For another model: tensai models list. For a file: tensai models add FILE"
            )
        raise
    _announce(settings, name)


def _add(settings: Settings, args: argparse.Namespace) -> None:
    if "://" in args.place:
        if args.projector:
            raise UsageError(_("--projector is for a file, not a server's address."))
        key = (args.key and output.read_key(_("Key: "))) or ""
        adding = manage.add_server(settings, args.place, args.name, args.remote_model, key)
        name = asyncio.run(adding)
        output.note(server_warning(describe(library.spec_of(settings, name)).host))
    elif args.key or args.remote_model:
        raise UsageError(_("--key and --remote-model are for a server's address, not a file."))
    else:
        name = manage.add_file(settings, args.place, args.name, args.projector)
    if args.tools:
        manage.set_options(settings, name, tools=args.tools)
    _announce(settings, name)


def _use(settings: Settings, args: argparse.Namespace) -> None:
    name = library.find_model(settings, args.model).name
    if not library.registered_name(settings, args.model):
        name = manage.add_file(settings, args.model)
    manage.use(settings, name, load_anyway=args.load_anyway)
    _announce(settings, name)


def _remove(settings: Settings, args: argparse.Namespace) -> None:
    with suppress(UsageError):  # It may be neither a repository nor a name of the catalogue.
        if manage.discard_unfinished(settings, args.model):
            output.say(_("Deleted the unfinished download of {name}.").format(name=args.model))
            return
    if not (name := library.registered_name(settings, args.model)):
        raise library.unknown_model(settings, args.model)
    if manage.owned_files(settings, name):
        output.confirm(manage.removal_question(settings, name), yes=args.yes)
    asyncio.run(manage.remove(settings, name))
    output.say(_("Removed {name}.").format(name=name))
