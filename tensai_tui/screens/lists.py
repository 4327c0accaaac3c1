"""Reminders, lists and notes: tick, add, edit, delete."""

from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from tensai_tui.errors import UsageError
from tensai_tui.i18n import N_, _
from tensai_tui.reminders import planning, timing
from tensai_tui.reminders.keeper import Keeper
from tensai_tui.screens.dialogs import choose, confirm, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.settings.usual_hours import usual_hours
from tensai_tui.store import Reminder
from tensai_tui.store.lists import NOTES, USUAL, Item, Lists, checked, title
from tensai_tui.text import shorten
from tensai_tui.tools.lists._lists import called, named, same, split
from tensai_tui.widgets.attempt import attempt
from tensai_tui.widgets.bars import Hint
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.lines import hang, spread, styled, tap
from tensai_tui.widgets.rows import Heading, Row

Verbs = Mapping[str, Callable[[], Awaitable[None]]]

_LABELS = {
    "done": N_("Done"),
    "add": N_("Add"),
    "edit": N_("Edit"),
    "move": N_("Change the time"),
    "sweep": N_("Delete what is ticked"),
    "delete": N_("Delete"),
}
_KEYS = {"a": "add", "e": "edit", "d": "delete"}


class _Line(Row):
    """A mark and a text. `verbs` are what its keys and its ⋯ do."""

    verbs: Verbs

    def dress(self, mark: Text, text: Text, detail: str = "") -> "_Line":
        self._mark, self._text, self._detail = mark, text, detail
        return self

    def draw(self, width: int) -> list[Text]:
        first, *rest = hang(self._mark, self._text, width - 4)
        if self._detail:
            rest += hang(Text("  "), styled(self._detail, "muted"), width)
        return [spread(first, styled("  ⋯", "muted", tap(more=True)), width), *rest]


class ListsScreen(MenuPage):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(f"ctrl+{key}", f"on_selected('{verb}')", priority=True)
        for key, verb in _KEYS.items()
    ]

    @property
    def _lists(self) -> Lists:
        return self.app.session.store.lists

    def heading(self) -> str:
        return _("Lists and reminders")

    def hints(self) -> list[Hint]:
        keys = [
            Hint(f"^{key.upper()}", _(_LABELS[verb]), f"on_selected('{verb}')")
            for key, verb in _KEYS.items()
        ]
        return keys + super().hints()

    def rows(self) -> Iterator[Entry]:
        now = timing.present()
        if reminders := timing.in_order(self.app.session.store.reminders.all(), now):
            yield Heading(_("Reminders"))
        for reminder in reminders:
            verbs = {
                "done": partial(self._finish, reminder),
                "edit": partial(self._reword, reminder),
                "move": partial(self._move, reminder),
                "delete": partial(self._cancel, reminder),
            }
            mark = styled("! ", "warning") if timing.is_overdue(reminder, now) else styled("○ ")
            line = self._line(reminder.text, verbs)
            yield line.dress(mark, styled(reminder.text), timing.describe(reminder, now))
        for name, items in self._lists.all().items():
            yield from self._section(name, items)
        new = Row("+ " + _("New list"), self._create)
        new.above = 1
        yield new

    def _section(self, name: str, items: list[Item]) -> Iterator[Entry]:
        add, ticked = partial(self._add, name), [item for item in items if item.done]
        verbs = {"add": add}
        if ticked:
            verbs["sweep"] = partial(self._delete, ticked)
        if items or name not in USUAL:
            verbs["delete"] = partial(self._empty, name, items)
        head = self._line(title(name), verbs, add)
        head.above = 1
        yield head.dress(Text(), styled(title(name), "primary", "bold") + styled("  +", "primary"))
        for item in items:
            edit = partial(self._edit, item)
            own = {"edit": edit, "delete": partial(self._delete, [item]), "add": add}
            line = self._line(item.text, own, edit if name == NOTES else partial(self._tick, item))
            if item.done:
                yield line.dress(styled("✓ ", "success"), styled(item.text, "muted", "strike"))
            else:
                yield line.dress(styled("· " if name == NOTES else "○ "), styled(item.text))

    def _line(
        self, text: str, verbs: Verbs, on_tap: Callable[[], Awaitable[None]] | None = None
    ) -> _Line:
        """With no `on_tap` a tap asks what to do, where a slip could not be undone."""

        async def more() -> None:
            labels = {verb: _(_LABELS[verb]) for verb in verbs}
            if verb := await choose(self.app, shorten(text, 100), labels):
                await verbs[verb]()

        line = _Line(text, partial(self._do, on_tap or more), more=partial(self._do, more))
        line.verbs = verbs
        return line

    async def _do(self, change: Callable[[], Awaitable[None]]) -> None:
        await change()
        self.reload()

    def action_on_selected(self, verb: str) -> None:
        line = self.menu.selected and self.menu.selected[0]
        if isinstance(line, _Line) and verb in line.verbs:
            attempt(self, partial(self._do, line.verbs[verb]))

    async def _create(self) -> None:
        def create(text: str) -> None:
            if not (name := named(self._lists.all(), text)):
                raise UsageError(_("What is the list called?"))
            self._lists.add(name, [])

        await enter(self.app, _("New list"), check=create)

    async def _add(self, name: str) -> None:
        def add(text: str) -> None:
            known = {
                each: same(self._lists.all().get(name, []), each) for each in split([text], name)
            }
            self._lists.add(
                name, [twins[0].text if twins else each for each, twins in known.items()]
            )

        await enter(self.app, title(name), text=_("What should I add?"), check=add)

    async def _tick(self, item: Item) -> None:
        self._lists.tick(item.id, done=not item.done)

    async def _edit(self, item: Item) -> None:
        def edit(text: str) -> None:
            others = [each for each in self._lists.all().get(item.list, []) if each.id != item.id]
            for twin in same(others, checked(text)):
                problem = _("Already on {list}: {items}")
                raise UsageError(problem.format(list=called(item.list), items=twin.text))
            self._lists.edit(item.id, text)

        await enter(self.app, _("Edit"), item.text, check=edit)

    async def _delete(self, items: Sequence[Item], and_list: str = "") -> None:
        lists = self._lists

        async def put_back() -> None:
            lists.restore(items, and_list)

        lists.erase(items, and_list)
        self._offer_back(title(and_list) or ", ".join(item.text for item in items), put_back)

    async def _empty(self, name: str, items: Sequence[Item]) -> None:
        question = _("Empty {list}?") if name in USUAL else _("Delete {list}?")
        if await confirm(self.app, question.format(list=called(name)), _("Delete")):
            await self._delete(items, name)

    def _offer_back(self, text: str, put_back: Callable[[], Awaitable[None]]) -> None:
        self.app.banner.offer_back(_("Deleted: {text}").format(text=text), put_back)

    async def _finish(self, reminder: Reminder) -> None:
        remarks = await Keeper(self.app.session.store).done(reminder.id, early=True)
        self.notify(" ".join([_("Done: {text}.").format(text=reminder.text), *remarks]))

    async def _reword(self, reminder: Reminder) -> None:
        if text := await enter(self.app, _("Edit"), reminder.text, check=planning.checked_text):
            await Keeper(self.app.session.store).rename(reminder.id, planning.checked_text(text))

    async def _move(self, reminder: Reminder) -> None:
        def plan(words: str) -> tuple[timing.Due, str]:
            return planning.plan_due(
                words, timing.present(), usual=usual_hours(self.app.session.settings)
            )

        example = _("e.g. {example}").format(example=_("tomorrow at 9 am"))
        if words := await enter(self.app, _("Change the time"), text=example, check=plan):
            due, remark = plan(words)
            outcome = await Keeper(self.app.session.store).set(
                reminder.text, due, replacing=reminder.id
            )
            self.notify(" ".join(filter(None, [outcome.problem, remark, *outcome.remarks])))

    async def _cancel(self, reminder: Reminder) -> None:
        keeper = Keeper(self.app.session.store)

        async def put_back() -> None:
            outcome = await keeper.put_back(reminder, may_ring=bool(reminder.alarm))
            self.app.notify(" ".join(filter(None, [outcome.problem, *outcome.remarks])))

        self.notify(" ".join(await keeper.delete([reminder.id])))
        self._offer_back(reminder.text, put_back)
