"""Which list, and which of its items, someone means."""

from collections.abc import Sequence
from typing import Any

from tensai_tui.i18n import N_, _
from tensai_tui.language import items as said
from tensai_tui.language.lexicon import is_a, meaning_of, reading_in, to_try
from tensai_tui.store.lists import (
    ITEM_CHARACTERS,
    NAME_CHARACTERS,
    NOTES,
    SHOPPING,
    TO_DO,
    USUAL,
    Item,
    checked,
    title,
)
from tensai_tui.text import printable, shorten, words
from tensai_tui.tools import Context, Question, ToolError

Lists = dict[str, list[Item]]

MOST_CHOICES = 5
_AT_ONCE = 50
_NAMED_CHARACTERS = 600
_RECENT_MESSAGES = 12
_TOOLS = ("add_to_list", "read_list", "remove_from_list", "tick_items")
_IN_A_SENTENCE = {
    SHOPPING: N_("your shopping list"),
    TO_DO: N_("your to-do list"),
    NOTES: N_("your notes"),
}


def called(name: str) -> str:
    if name in _IN_A_SENTENCE:
        return _(_IN_A_SENTENCE[name])
    return _("your list “{name}”").format(name=name) if name else _("your lists")


def told(sentence: str, name: str, texts: Sequence[str]) -> str:
    if not texts:
        return ""
    named = shorten(", ".join(texts), _NAMED_CHARACTERS)
    return sentence.format(list=called(name), items=named + "." * (named[-1] not in ".!?…"))


def stands_for(texts: Sequence[str]) -> str | None:
    """Whether one word stands in the place of the items: "all", "none" or "last"."""
    word = " ".join(words(texts[0])) if len(texts) == 1 and len(texts[0]) <= NAME_CHARACTERS else ""
    with reading_in(to_try()[0]):  # In English, "todo" is a list and not the Spanish for "all".
        names_a_list = meaning_of("usual_list", word)
    return None if names_a_list else meaning_of("no_item", word)


def named(lists: Lists, text: str) -> str:
    """The list that `text` names, whether or not there is one. Empty for just "my list"."""
    name = said.list_name(printable(text[:ITEM_CHARACTERS]))
    if len(name) > NAME_CHARACTERS:
        problem = _("A list's name has at most {limit} characters.")
        raise ToolError(problem.format(limit=NAME_CHARACTERS))
    return next((each for each in lists if said.item_key(each) == said.item_key(name)), name)


def like(lists: Lists, name: str) -> list[str]:
    """The lists that `name` may be a slip for."""
    spellings = {title(each): each for each in lists} | {each: each for each in lists}
    near = said.near_misses(name, list(spellings))
    return list(dict.fromkeys(spellings[each] for each in near))[:MOST_CHOICES]


def existing(lists: Lists, text: str) -> str:
    """As `named`, for a list that must be there. A slip of one or two letters is forgiven."""
    if not (name := named(lists, text)) or name in lists:
        return name
    near = like(lists, name)
    if len(near) == 1 and not said.mentions(name, near[0]):
        return near[0]
    problem = _("You have no list called “{name}”.").format(name=name)
    if choices := near or in_use(lists):
        raise which(choices, problem)
    raise ToolError(problem)


def in_use(lists: Lists) -> list[str]:
    return [name for name, items in lists.items() if items or name not in USUAL]


def which(names: Sequence[str], problem: str = "") -> Question:
    return Question(f"{problem} {_('Which list?')}".strip(), "list", list(map(title, names)))


def last_in_chat(ctx: Context, lists: Lists) -> str:
    """The list that the last few turns were about."""
    for message in reversed(ctx.chat_store.messages.page(ctx.chat_id, last=_RECENT_MESSAGES)):
        card = message.card
        if card.name in _TOOLS and card.status == "ok":
            name = named(lists, str((card.values or card.arguments).get("list", "")))
            if name in lists and name != NOTES:
                return name
    return ""


def likeliest(ctx: Context, lists: Lists, items: Sequence[str]) -> str:
    """Where `items` go when no list is named."""
    texts, recent = split(items, ""), last_in_chat(ctx, lists)
    if recent not in ("", *USUAL):
        return recent
    if all(said.is_task(text) and len(words(text)) > 1 for text in texts):  # Not "water".
        return TO_DO
    if any(map(said.is_grocery, texts)):
        return SHOPPING
    if recent:
        return recent
    raise which([name for name in lists if name != NOTES])


def split(items: Sequence[str], name: str) -> list[str]:
    """Several strings are the items as they are. One may hold several, unless it is a note."""
    texts = [text for text in items if text.strip()]
    if len(texts) == 1 and name != NOTES and len(texts[0]) <= 4 * ITEM_CHARACTERS:
        are_titles = any(is_a("list_of_titles", word) for word in words(name))
        texts = said.split_items(texts[0], only_things=name == SHOPPING, only_commas=are_titles)
    if len(texts) > _AT_ONCE:
        raise ToolError(_("Give at most {limit} items at once.").format(limit=_AT_ONCE))
    if not texts:
        raise Question(_("Which item?"), "items")
    once = {said.item_key(text): text for text in map(checked, reversed(texts))}
    return [text for text in dict.fromkeys(map(checked, texts)) if text in once.values()]


def same(items: Sequence[Item], text: str) -> list[Item]:
    key = said.item_key(text)
    return [item for item in items if said.item_key(item.text) == key]


def matching(items: Sequence[Item], text: str) -> list[Item]:
    return same(items, text) or [item for item in items if said.mentions(item.text, text)]


def resembling(items: Sequence[Item], text: str) -> list[Item]:
    near = said.near_misses(text, [item.text for item in items])[:MOST_CHOICES]
    return [item for each in dict.fromkeys(near) for item in items if item.text == each]


def meant(
    items: Sequence[Item], texts: Sequence[str], name: str, state: str = ""
) -> dict[str, Item | None]:
    """The item that each of `texts` is, if any: to be given a `state`, or else removed.

    A doubt is a question.
    """
    is_whole = len(texts) == 1 and matching(items, texts[0][:ITEM_CHARACTERS])
    wanted = list(texts) if is_whole else split(texts, name)
    found: dict[str, Item | None] = {}
    for text in wanted:
        likely = matching(items, text) or resembling(items, text)
        if len(likely) > 1:
            likely = [item for item in likely if item.text == text] or likely
        if len(likely) > 1 or (likely and not _is_surely(likely[0], text)):
            raise _which_item(text, likely[:MOST_CHOICES], wanted, name, state)
        found[text] = next(iter(likely), None)
    return found


def _is_surely(item: Item, text: str) -> bool:
    """A few words do for a note, since it is shown before it is deleted."""
    is_meant = said.mentions if item.list == NOTES else said.is_short_for
    return bool(same([item], text)) or is_meant(item.text, text)


def _which_item(text: str, items: list[Item], wanted: list[str], name: str, state: str) -> Question:
    several_lists = len({item.list for item in items}) > 1
    offers: dict[str, tuple[str, dict[str, Any]]] = {}
    for item in items:
        label = shorten(item.text, 80) + f" ({title(item.list)})" * several_lists
        texts = [item.text if each == text else each for each in wanted]
        where = item.list if several_lists else name
        arguments = {"items": texts, "list": where}
        offers[label] = (
            ("tick_items", arguments | {"state": state})
            if state
            else ("remove_from_list", arguments)
        )
    if len(items) > 1:
        return Question(_("Which one?"), offers=offers)
    question = _("Do you mean “{item}”, on {list}?") if state else _("Remove “{item}” from {list}?")
    return Question(question.format(item=items[0].text, list=called(items[0].list)), offers=offers)
