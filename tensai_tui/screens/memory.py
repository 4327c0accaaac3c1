"""Settings > Memory: the facts that tensai was asked to remember."""

from collections.abc import Iterator
from functools import partial

from tensai_tui.i18n import _
from tensai_tui.screens.dialogs import confirm, enter
from tensai_tui.screens.page import MenuPage
from tensai_tui.store import Fact
from tensai_tui.widgets.entries import Entry
from tensai_tui.widgets.rows import Heading, Note, Row


class MemoryScreen(MenuPage):
    def heading(self) -> str:
        return _("Memory")

    def rows(self) -> Iterator[Entry]:
        store = self.app.session.store
        facts = store.facts.all()
        yield Note(_("The newest facts are told to the model in each new chat."))
        yield Row(_("Add a fact"), partial(enter, self.app, _("Add a fact"), check=store.facts.add))
        if not facts:
            yield Note(_("Nothing is remembered yet."))
            return
        yield Row(_("Forget everything"), partial(self._forget, facts, _("Forget everything?")))
        yield Heading(_("Facts"))
        for fact in reversed(facts):
            yield Row(fact.text, partial(self._forget, [fact], _("Forget this fact?")), "✗")

    async def _forget(self, facts: list[Fact], question: str) -> None:
        text = facts[0].text if len(facts) == 1 else _("This cannot be undone.")
        if await confirm(self.app, question, _("Forget"), text):
            self.app.session.store.facts.forget(fact.id for fact in facts)
            self.reload()
