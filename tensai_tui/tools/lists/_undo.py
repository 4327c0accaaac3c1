"""What a call changed in the lists, and putting it back."""

from collections.abc import Iterator, Sequence

from tensai_tui.i18n import _
from tensai_tui.store.lists import USUAL, Item
from tensai_tui.store.records import Back, Values
from tensai_tui.tools.plan import Act, Card, Context


def undoable(ctx: Context, act: Act, *tools: str) -> Act:
    """`act`, which leaves on its card the way back. That is the work of `tools`."""

    async def recording(card: Card) -> str:
        names, before = {*ctx.store.lists.all()}, _items(ctx)
        result = await act(card)
        left, after = {*ctx.store.lists.all()}, _items(ctx)
        changes = {
            "added": sorted(after.keys() - before.keys()),
            "changed": [[*item] for item in before.values() if after.get(item.id) != item],
            "erased": sorted(before.keys() - after.keys()),
            "made": min(left - names, default=""),
            "dropped": min(names - left, default=""),
        }
        card.back = Back("lists", tools, changes)
        return result

    return recording


def _items(ctx: Context) -> dict[int, Item]:
    return {item.id: item for items in ctx.store.lists.all().values() for item in items}


async def take_back(ctx: Context, card: Card, values: Values) -> str:
    from tensai_tui.tools.lists._lists import called

    lists, held = ctx.store.lists, _items(ctx)
    old = [Item(*each) for each in values["changed"]]
    added = [held[each] for each in values["added"] if each in held]
    erased = [item for item in old if item.id in values["erased"]]
    ticks = [item for item in old if item.id in held and held[item.id].done != item.done]
    lists.restore(erased, values["dropped"])
    for item in ticks:
        lists.tick(item.id, done=item.done)
    lists.erase(added, values["made"])
    sentences = [
        *by_list(_("Removed from {list}: {items}"), added),
        *by_list(_("Back on {list}: {items}"), erased + [i for i in ticks if not i.done]),
        *by_list(_("Ticked off on {list}: {items}"), [i for i in ticks if i.done]),
    ]
    if (made := values["made"]) and made not in (*USUAL, *lists.all()):
        sentences.append(_("Deleted {list}.").format(list=called(made)))
    if values["dropped"] and not erased:
        sentences.append(_("New list: {name}.").format(name=values["dropped"]))
    return " ".join(sentences) or _("There was nothing left to undo for that.")


def by_list(sentence: str, items: Sequence[Item]) -> Iterator[str]:
    from tensai_tui.tools.lists._lists import told

    for name in dict.fromkeys(item.list for item in items):
        yield told(sentence, name, [item.text for item in items if item.list == name])
