from collections.abc import Mapping, Sequence

from tensai_tui.i18n import N_, _
from tensai_tui.store.lists import NOTES, USUAL, Item, title
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Question,
    Scoring,
    Slash,
    ToolError,
    tool,
)
from tensai_tui.tools.lists._undo import undoable

_LIST_TOKENS = 440
_SCORING = Scoring(loose=("items", "item"), details=("added", "item"))


def _are_groceries(text: str) -> bool:
    from tensai_tui.language.items import are_groceries

    return are_groceries(text)


@tool(
    Level.LOCAL,
    title=N_("Add to a list"),
    offer=N_("Add {items} to {list}?"),
    help=N_("Adds to your shopping list, to-do list or notes, or to a list of your own."),
    slash=Slash("add", "eggs and milk; shopping"),
    action=True,
    phrasing=Phrasing(
        asks={"items": N_("What should I add?")},
        slots={"groceries": _are_groceries},
        orders=("items",),
        quotes=lambda arguments: "items" * (arguments.get("list") == NOTES),
    ),
    model=ForModel(keywords=tuple(USUAL)),
    checks=Checks(scoring=_SCORING),
)
def add_to_list(ctx: Context, items: Sequence[str], list: str = "") -> Plan:
    """Add items to a list: shopping, to-do, notes or another."""
    from tensai_tui.tools.lists import _lists

    store, lists = ctx.store.lists, ctx.store.lists.all()
    name, only_makes = _lists.named(lists, list), _lists.stands_for(items) == "none"
    if only_makes and not name:
        raise Question(_("What is the list called?"), "list")
    if only_makes and name in lists:
        adding = {"items": [], "list": name}
        there = _("You already have {list}. Say what to add to it.").format(
            list=_lists.called(name)
        )
        return Plan(adding, there, summary=title(name))
    # Where lists may not be read (R2), adding tells nothing of the others or of their items.
    may_read = read_list.name in ctx.enabled
    shown = lists if may_read else {each: lists[each] for each in USUAL}
    name = name or _lists.likeliest(ctx, shown, items)
    # A name in quotation marks is meant as it is.
    is_sure = name in lists or only_makes or list.startswith("“")
    if not is_sure and (near := _lists.like(shown, name)):
        new = {"items": items, "list": f"“{name}”"}
        offers = {_("New list “{name}”").format(name=name): ("add_to_list", new)}
        raise Question(_("Which list?"), "list", [*map(title, near)], offers=offers)
    texts = [] if only_makes else _lists.split(items, name)
    known = {text: _lists.same(lists.get(name, []), text) for text in texts}
    added = [text for text, same in known.items() if all(item.done for item in same)]
    before = ctx.replaces or {"list": "", "added": []}
    misplaced = [
        item
        for item in lists.get(before["list"], [])
        if item.list != name and item.text in before["added"]
    ]

    async def add(card: Card) -> str:
        store.add(name, [known[text][0].text if known[text] else text for text in added])
        if misplaced:
            store.erase(misplaced)
        there = [same[0].text for text, same in known.items() if text not in added]
        changes = [
            _lists.told(_("Added to {list}: {items}"), name, added),
            _lists.told(_("Already on {list}: {items}"), name, there),
        ]
        sentences = [
            _("New list: {name}.").format(name=name) * (name not in lists),
            *(changes if may_read else [_lists.told(_("On {list}: {items}"), name, texts)]),
            _lists.told(
                _("Removed from {list}: {items}"), before["list"], [i.text for i in misplaced]
            ),
        ]
        return " ".join(filter(None, sentences))

    summary = ", ".join(texts) + " → " + title(name)
    values = {"items": texts, "list": name, "added": added}
    return Plan(
        values,
        undoable(ctx, add, "remove_from_list"),
        summary=summary.strip(),
        shown={"list": _lists.called(name)},
    )


@tool(
    Level.LOCAL,
    title=N_("Read a list"),
    offer=N_("Check {list}[ for {item}]?"),
    help=N_("Shows a list, says if something is on it, or names your lists."),
    slash=Slash("list", "shopping"),
    care=Care(private=True),
    checks=Checks(scoring=_SCORING),
)
def read_list(ctx: Context, list: str = "", item: str = "") -> Plan:
    """Show the user's shopping list, to-do list, notes or another list."""
    from tensai_tui.tools.lists import _lists

    lists = ctx.store.lists.all()
    wants_names = _lists.stands_for([list]) == "all"
    try:
        name = "" if wants_names else _lists.existing(lists, list)
    except ToolError as error:
        return _failing({"list": _lists.named(lists, list), "item": item}, error)
    values = {"list": name, "item": item}
    if item:
        items = lists[name] if name else [each for items in lists.values() for each in items]
        texts = [item] if _lists.matching(items, item) else _lists.split([item], name)
        return Plan(
            values,
            " ".join(_whether(items, text, name) for text in texts),
            summary=item,
            shown={"list": _lists.called(name)},
        )
    if not (name or wants_names):
        name = _lists.last_in_chat(ctx, lists)
    shown = {each: lists[each] for each in ([name] if name else _lists.in_use(lists))}
    if not shown:
        return Plan(
            values,
            _("You have no list yet. Try: add eggs to my shopping list"),
            shown={"list": _lists.called("")},
        )
    if wants_names:
        counts = [f"- {title(each)} ({len(_left(items))})" for each, items in shown.items()]
        return Plan(
            values,
            _cut([_("Your lists:"), *counts]),
            summary=_("Your lists"),
            shown={"list": _lists.called("")},
        )
    return Plan(
        values,
        _contents(shown),
        summary=", ".join(map(title, shown)),
        shown={"list": [*map(_lists.called, shown)]},
    )


@tool(
    Level.LOCAL,
    title=N_("Remove from a list"),
    offer=N_("Remove {items} from {list}?"),
    help=N_("Deletes items from a list. Deleting a note, or everything, asks first."),
    slash=Slash("remove", "eggs; shopping"),
    action=True,
    care=Care(private=True),
    phrasing=Phrasing(asks={"items": N_("What should I remove?")}, orders=("items",)),
    model=ForModel(keywords=(*USUAL, "everything")),
    checks=Checks(scoring=_SCORING),
)
def remove_from_list(ctx: Context, items: Sequence[str], list: str = "") -> Plan:
    """Remove items, or "everything", from a list."""
    from tensai_tui.tools.lists import _lists

    try:
        return _removal(ctx, items, list)
    except ToolError as error:
        wanted = ["everything"] if _lists.stands_for(items) == "all" else _lists.split(items, "")
        return _failing({"items": wanted, "list": _lists.named({}, list)}, error)


def _failing(values: dict[str, object], error: ToolError) -> Plan:
    """The request is understood: only what the lists hold stands in its way."""

    async def fail(card: Card) -> str:
        raise error

    return Plan(values, fail, summary=error.message)


def _removal(ctx: Context, items: Sequence[str], list_name: str) -> Plan:
    from tensai_tui.tools.lists import _lists

    lists = ctx.store.lists.all()
    name = _lists.existing(lists, list_name)
    if (meant := _lists.stands_for(items)) == "all":
        used = _lists.in_use(lists)
        if not (name := name or _lists.last_in_chat(ctx, lists)):
            raise _lists.which(used) if used else ToolError(_("You have no list yet."))
        return _emptying(ctx, name, lists[name])
    held = lists[name] if name else [item for each in lists.values() for item in each]
    found = {items[0]: max(held)} if meant == "last" and held else None
    wanted = found or _lists.meant(held, items, name)
    gone = [*dict.fromkeys(filter(None, wanted.values()))]
    missing = _lists.told(_("Not on {list}: {items}"), name, [t for t in wanted if not wanted[t]])

    async def remove(card: Card) -> str:
        if not gone:
            raise ToolError(missing)
        ctx.store.lists.erase(gone)
        texts = {each.list: [item.text for item in gone if item.list == each.list] for each in gone}
        removed = (_lists.told(_("Removed from {list}: {items}"), *each) for each in texts.items())
        return " ".join([*removed, missing]).strip()

    texts = [item.text for item in gone]
    notes = [f"- {item.text}" for item in gone if item.list == NOTES]
    question = "\n".join([_("Delete from your notes?"), *notes]) if notes else ""
    values = {"items": texts or [*wanted], "list": gone[0].list if gone else name}
    shown = {"list": [*map(_lists.called, dict.fromkeys(item.list for item in gone) or [name])]}
    return Plan(
        values,
        undoable(ctx, remove, "add_to_list"),
        question,
        ", ".join(texts) or missing,
        shown=shown,
    )


def _emptying(ctx: Context, name: str, items: Sequence[Item]) -> Plan:
    """A list of the user's own goes with its items."""
    from tensai_tui.tools.lists._lists import called

    values = {"items": ["everything"], "list": name}
    if name in USUAL and not items:
        return Plan(values, _contents({name: items}), summary=title(name))
    is_own = name not in USUAL

    async def empty(card: Card) -> str:
        ctx.store.lists.erase(items, name)
        return (_("Deleted {list}.") if is_own else _("Emptied {list}.")).format(list=called(name))

    question = (_("Delete {list}?") if is_own else _("Empty {list}?")).format(list=called(name))
    lines = [question, *(f"- {item.text}" for item in items)]
    return Plan(values, undoable(ctx, empty, "add_to_list"), _cut(lines), question)


def _whether(items: Sequence[Item], text: str, name: str) -> str:
    from tensai_tui.tools.lists import _lists

    found = _lists.matching(items, text)
    answer = "" if found else _lists.told(_("Not on {list}: {items}"), name, [text])
    shown = found or _lists.resembling(items, text)
    sentences = (
        _lists.told(
            _("Ticked off on {list}: {items}") if item.done else _("On {list}: {items}"),
            item.list,
            [item.text],
        )
        for item in shown[: _lists.MOST_CHOICES]
    )
    return " ".join([answer, *sentences]).strip()


def _left(items: Sequence[Item]) -> Sequence[Item]:
    return [item for item in items if not item.done]


def _contents(lists: Mapping[str, Sequence[Item]]) -> str:
    from tensai_tui.tools.lists._lists import called

    lines = []
    for name, items in lists.items():
        left = _left(items)
        heading = _("On {list}:") if left else _("There is nothing on {list}.")
        lines += ["\n" + heading.format(list=called(name)), *(f"- {item.text}" for item in left)]
    return _cut(lines).strip()


def _cut(lines: Sequence[str]) -> str:
    """As many of `lines` as a result holds."""
    tokens = 0
    for count, line in enumerate(lines):
        if (tokens := tokens + estimate_tokens(line) + 1) > _LIST_TOKENS:
            rest = sum(each.startswith("- ") for each in lines[count:])
            more = _("And {count} more: see /lists.")
            return "\n".join([*lines[:count], "", more.format(count=rest)])
    return "\n".join(lines)
