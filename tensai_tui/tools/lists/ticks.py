from collections.abc import Sequence
from typing import Literal

from tensai_tui.i18n import N_, _
from tensai_tui.store.lists import NOTES, USUAL, Item
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    tool,
)
from tensai_tui.tools.lists._undo import by_list, undoable


@tool(
    Level.LOCAL,
    title=N_("Tick off"),
    offer=N_("{verb} {items}[ on {list}]?"),
    help=N_("Ticks items and keeps them on their list, or unticks them to use it again."),
    slash=Slash("tick", "eggs; shopping"),
    action=True,
    care=Care(private=True),
    phrasing=Phrasing(asks={"items": N_("Which item?")}, orders=("items",), is_reported=True),
    model=ForModel(keywords=(*USUAL, "everything")),
    checks=Checks(scoring=Scoring(loose=("items",), details=("state",))),
)
def tick_items(
    ctx: Context, items: Sequence[str], list: str = "", state: Literal["tick", "untick"] = "tick"
) -> Plan:
    """Tick off items that are done or bought."""
    from tensai_tui.tools.lists import _lists

    lists, done = ctx.store.lists.all(), state == "tick"
    name = _lists.existing(lists, list)
    if _lists.stands_for(items) == "all":
        if not (name := name or _lists.last_in_chat(ctx, lists)):
            used = [each for each in _lists.in_use(lists) if each != NOTES]
            raise _lists.which(used) if used else ToolError(_("You have no list yet."))
        wanted: dict[str, Item | None] = {item.text: item for item in lists[name]}
    else:
        held = [item for each in ([name] if name else lists) for item in lists[each]]
        wanted = _lists.meant(_likeliest(held, done=done), items, name, state)
    found = [item for item in dict.fromkeys(wanted.values()) if item and item.list != NOTES]
    missing = _lists.told(_("Not on {list}: {items}"), name, [t for t in wanted if not wanted[t]])
    if not found:
        raise ToolError(
            missing or _("There is nothing to tick on {list}.").format(list=_lists.called(name))
        )

    async def tick(card: Card) -> str:
        with ctx.store.transaction():
            for item in found:
                ctx.store.lists.tick(item.id, done=done)
        told = _("Ticked off on {list}: {items}") if done else _("Unticked on {list}: {items}")
        return " ".join([*by_list(told, found), missing]).strip()

    texts = [item.text for item in found]
    shown = {
        "verb": _("Tick off") if done else _("Untick"),
        "list": [*map(_lists.called, dict.fromkeys(item.list for item in found))],
    }
    values = {"items": texts, "list": found[0].list, "state": state}
    return Plan(values, undoable(ctx, tick), summary=", ".join(texts), shown=shown)


def _likeliest(items: Sequence[Item], *, done: bool) -> Sequence[Item]:
    """Of namesakes on several lists, those that would change. Notes have no tick."""
    from tensai_tui.language.items import item_key

    items = [item for item in items if item.list != NOTES]
    changing = {item_key(item.text) for item in items if item.done != done}
    return [item for item in items if item.done != done or item_key(item.text) not in changing]
