"""Choosing, getting and removing models. With no model yet, this is the first screen."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from importlib import import_module

from rich.text import Text
from textual.worker import Worker

from tensai_tui.agent.session import Session
from tensai_tui.engine import installation
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.errors import TensaiError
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
from tensai_tui.screens.dialogs import choose, confirm, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.screens.shell import Shell
from tensai_tui.settings.keys import set_key
from tensai_tui.termux import hardware
from tensai_tui.widgets.bars import Hint
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import spread, styled
from tensai_tui.widgets.rows import Heading, Note, Row

_TOOL_MODES = {
    "auto": N_("As its template allows"),
    "generic": N_("Generic tool prompt"),
    "off": N_("No tools"),
}


async def switch_model(app: Shell, name: str) -> bool:
    """Make `name` the model that answers, unless the user backs out of a warning."""
    spec = library.find_model(app.session.settings, name)
    model = await asyncio.to_thread(describe, spec)
    too_large = model.fit == "no" and not spec.load_anyway
    if too_large:
        text = model.memory_text + " " + _("Android may close Termux while it loads.")
        title = _("{name} will not fit").format(name=name)
        if not await confirm(app, title, _("Load anyway"), text):
            return False
    if spec.url and not await confirm(app, name, _("Use it"), server_warning(model.host)):
        return False
    manage.use(app.session.settings, name, load_anyway=too_large)
    app.session.model = ""
    return True


class _Meter(Entry):
    """What a download is doing, and how far it is."""

    above = 1

    def __init__(self) -> None:
        self.label, self.amount, self.fraction = _("Asking Hugging Face…"), "", 0.0

    def draw(self, width: int) -> list[Text]:
        length = width - len(" 100%")
        done = round(self.fraction * length)
        bar = styled("━" * done, "primary") + styled("─" * (length - done), "rule")
        status = spread(styled(self.label), styled(self.amount, "muted"), width)
        return [status, bar + f"{self.fraction:5.0%}"]


class ModelsScreen(MenuPage):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._settings = session.settings
        self._described: dict[ModelSpec, Description] = {}
        #: The download or search under way, and what is shown meanwhile in place of the list.
        self._job: Worker[None] | None = None
        self._job_rows: list[Entry] = []
        #: Why the last one failed. It stays on the page, where a message would fade.
        self._failure = ""

    def heading(self) -> str:
        return _("Models")

    def way_out(self) -> list[Hint]:
        return [Hint(_("Esc"), _("Cancel"), "back")] if self._job else super().way_out()

    def action_back(self) -> None:
        if self._job:
            self._job.cancel()
            self._end_job()
        else:
            super().action_back()

    def reload(self) -> None:
        super().reload()
        if not self._described.keys() >= set(self._installed()):
            self.run_worker(self._describe_new())

    async def _describe_new(self) -> None:
        for spec in self._installed():
            if spec not in self._described:
                await self._describe(spec)
        self.reload()

    async def _describe(self, spec: ModelSpec) -> Description:
        """In a thread: a phone takes a moment over each header and template."""
        self._described[spec] = model = await asyncio.to_thread(describe, spec)
        return model

    def _installed(self) -> list[ModelSpec]:
        return [library.spec_of(self._settings, name) for name in self._settings.model_names()]

    def _in_use(self) -> str:
        wanted = self._session.model or self._settings["model"]
        return library.registered_name(self._settings, wanted)

    def rows(self) -> Iterator[Entry]:
        if self._job:
            yield from self._job_rows
            return
        installed, offered = self._installed(), manage.not_yet_pulled(self._settings)
        if not installation.is_installed():
            yield Note(installation.how_to_add(), "warning")
        if self._failure:
            yield Note(self._failure, "error")
            yield Note(_("Try again, or choose another way below."))
        elif not installed and installation.is_installed():
            welcome = _("tensai needs a model. It runs on this device, which has {ram} of memory.")
            yield Note(welcome.format(ram=size_text(hardware.total_ram())), "")
        if installed:
            yield Heading(_("Your models"))
            yield from map(self._model_row, installed)
        if offered[:1] == [catalogue.suggestion()]:
            yield Heading(_("Suggested"))
            yield self._offer_row(offered.pop(0))
        if unfinished := manage.unfinished(self._settings):
            yield Heading(_("Unfinished downloads"))
        for source, files in unfinished.items():
            yield Row(source, partial(self._resume, source), size_text(manage.size_of(files)))
        yield Heading(_("Get another"))
        yield Row(_("Search Hugging Face"), self._ask_search)
        yield Row(_("Any repository"), self._ask_repository)
        yield Row(_("A file on this device"), self._ask_file)
        if offered:
            yield Heading(_("Other models"))
            yield from map(self._offer_row, offered)
        yield Heading(_("Gated models"))
        yield Row(_("Hugging Face token"), self._ask_token)

    def _model_row(self, spec: ModelSpec) -> Row:
        model = self._described.get(spec)
        return Row(
            spec.name,
            partial(self._use, spec.name),
            styled(_("in use") + " ✓", "success") if spec.name == self._in_use() else "",
            model.summary if model else "…",
            more=partial(self._more, spec),
        )

    def _offer_row(self, entry: catalogue.Entry) -> Row:
        facts = f"{describe_entry(entry).summary}\n{measured_text(entry)}"
        return Row(entry.name, partial(self._offer, entry), help=facts)

    async def _use(self, name: str) -> None:
        """Answer with this model from now on, and go back."""
        if await switch_model(self.app, name):
            self._session.warm_in_background()
            super().action_back()

    async def _more(self, spec: ModelSpec) -> None:
        model = await self._describe(spec)
        actions: dict[str, Callable[[], Awaitable[None]]] = {
            _("Use it"): partial(self._use, spec.name),
            _("Tools"): partial(self._choose_tools, spec),
            _("Remove"): partial(self._remove, spec.name),
        }
        text = "\n".join([spec.url or spec.path, model.memory_text if model.fit else model.summary])
        if label := await choose(self.app, spec.name, {key: key for key in actions}, text=text):
            await actions[label]()

    async def _choose_tools(self, spec: ModelSpec) -> None:
        modes = {mode: _(label) for mode, label in _TOOL_MODES.items()}
        text = _("The generic tool prompt gives tools to a model whose template has none.")
        if mode := await choose(self.app, _("Tools"), modes, spec.tools, text):
            manage.set_options(self._settings, spec.name, tools=mode)
            self.reload()
            if spec.name == self._in_use():
                self._session.warm_in_background()

    async def _remove(self, name: str) -> None:
        if await confirm(self.app, manage.removal_question(self._settings, name), _("Remove")):
            if name == self._in_use():
                self._session.model = ""
            await manage.remove(self._settings, name)
            self.reload()

    async def _offer(self, entry: catalogue.Entry) -> None:
        text = _("{summary}\nFrom {repo} on Hugging Face. Licence: {licence}.").format(
            summary=describe_entry(entry).summary, repo=entry.repo, licence=entry.licence
        )
        download = _("Download {size}").format(size=size_text(entry.bytes))
        if await choose(self.app, entry.name, {True: download, False: _("Cancel")}, text=text):
            self._download(entry.name)

    async def _resume(self, source: str) -> None:
        choice = await choose(self.app, source, {"resume": _("Resume"), "delete": _("Delete")})
        if choice == "resume":
            self._download(source)
        elif choice:
            manage.discard_unfinished(self._settings, source)
            self.reload()

    async def _ask_repository(self) -> None:
        text = _("OWNER/REPO, OWNER/REPO:FILE or its address on Hugging Face.")
        if wanted := await enter(self.app, _("Any repository"), text=text, check=catalogue.resolve):
            self._download(wanted)

    async def _ask_file(self) -> None:
        names: list[str] = []
        await enter(
            self.app,
            _("A file on this device"),
            text=_("The path of a .gguf file. It is used where it is, and never deleted."),
            check=lambda path: names.append(manage.add_file(self._settings, path)),
        )
        if names:
            await self._arrived(names[0])

    async def _ask_token(self) -> None:
        text = _("Sent to Hugging Face only. Leave it empty to remove it.")
        save = partial(set_key, "huggingface")
        await enter(self.app, _("Hugging Face token"), text=text, check=save, secret=True)

    async def _ask_search(self) -> None:
        text = _("These words go to Hugging Face.")
        if words := await enter(self.app, _("Search Hugging Face"), text=text):
            self._start(partial(self._search, words), Note(_("Asking Hugging Face…"), ""))

    async def _search(self, words: str) -> None:
        from tensai_tui.web import hub

        rows: list[Entry] = [
            Row(model.repo, partial(self._download, model.repo), help=found_text(model))
            for model in await hub.search(words)
        ]
        if not rows:
            raise TensaiError(_("No model found."))
        self._job_rows = [Heading(words), *rows]
        self._from_the_top()
        await asyncio.Event().wait()  # The results stay until Esc, or a download, ends this job.

    def _download(self, wanted: str) -> None:
        meter = _Meter()
        resumes = Note(_("Keep this page open. If it is cut or cancelled, it resumes next time."))
        self._start(partial(self._pull, wanted, meter), Heading(wanted), meter, resumes)

    async def _pull(self, wanted: str, meter: _Meter) -> None:
        from tensai_tui.models.pull import PullProgress, pull

        def show(progress: PullProgress) -> None:
            state = progress.label, progress.amount, round(progress.fraction, 2)
            if state != (meter.label, meter.amount, meter.fraction):
                meter.label, meter.amount, meter.fraction = state
                meter.changed()
                self.menu.redraw()

        name = await pull(self._settings, wanted, show)
        self._described.clear()  # The file may have been repaired.
        await self._arrived(name)

    async def _arrived(self, name: str) -> None:
        self._failure = ""
        if name == self._in_use():
            await self._use(name)
        else:
            self.notify(_("{name} is ready. Choose it to answer with it.").format(name=name))
            self.reload()

    def _start(self, job: Callable[[], Awaitable[None]], *rows: Entry) -> None:
        async def run() -> None:
            try:
                await asyncio.to_thread(import_module, "tensai_tui.models.pull")
                await job()
            except TensaiError as error:
                self._failure = error.message
            self._end_job()

        self._failure, self._job_rows = "", list(rows)
        self._job = self.run_worker(run(), group="job", exclusive=True)
        self._from_the_top()

    def _end_job(self) -> None:
        self._job = None
        self._from_the_top()

    def _from_the_top(self) -> None:
        self.menu.show([])
        self.reload()
