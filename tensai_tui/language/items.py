"""What goes on a list, and what a list is called, as people say them."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from tensai_tui.language.lexicon import grammar, in_all_languages, is_a, listed, meaning_of
from tensai_tui.text import fold, words

# "1,5 kg" and "M&Ms" are whole.
_SEPARATOR = r"(?i)(\s*(?:[;\n]|,(?!\d)|(?<!\d),)\s*(?:<and>\s+)?|\s+(?:<and>|&|\+)\s+)"
_BRACKET_OR_QUOTE = r'\([^()]*\)|"[^"]*"|“[^“”]*”|«[^«»]*»'
_LIKENESS = 0.75


def split_items(text: str, *, only_things: bool = False, only_commas: bool = False) -> list[str]:
    """Two in "eggs and milk" and in "pay rent and call mum", but one in "call mum and dad"."""
    whole = [match.span() for match in re.finditer(_BRACKET_OR_QUOTE, text)]
    cuts = [
        match.span()
        for match in grammar(_SEPARATOR).finditer(text)
        if not any(start < match.start() < end for start, end in whole)
    ]
    items, start = [], 0
    for (cut, resume), (end, _next) in zip(cuts, [*cuts[1:], (len(text), 0)], strict=False):
        left, mark, right = text[start:cut], text[cut:resume], text[resume:end]
        is_and = not re.search("[,;\n]", mark)
        if is_and and (only_commas or _is_pair(left, right)):
            continue
        if only_things or re.search("[;\n]", mark) or _stand_apart(left, right, is_and=is_and):
            items.append(left)
            start = resume
    items = [bare for item in [*items, text[start:]] if (bare := _unquoted(item))]
    return [grammar("(?i)^<some>").sub("", item) for item in items] if only_things else items


def _unquoted(item: str) -> str:
    return re.sub(r'^["“«]\s*([^"“”«»]*?)\s*["”»]$', r"\1", item.strip())


def _is_pair(left: str, right: str) -> bool:
    before, after = " ".join(words(left)[-2:]), " ".join(words(right)[:3])
    return bool(grammar(r"(?<!\w)<one_item>\b").search(f"{before} & {after}"))


def _stand_apart(left: str, right: str, *, is_and: bool) -> bool:
    if is_task(right):  # Not "wash and fold the towels", nor "buy a card and post it".
        shares_object = is_and and is_task(left) and len(words(left)) == 1
        return not (shares_object or set(words(right)) & set(listed("pointing_word")))
    return not (is_task(left) or (is_and and set(words(left)) & set(listed("takes_several"))))


def is_task(item: str) -> bool:
    return is_a("task_verb", next(iter(words(item)), ""))


def is_grocery(item: str) -> bool:
    """Whether it names something that any supermarket sells."""
    return not is_task(item) and not _groceries().isdisjoint(item_key(item))


def are_groceries(text: str) -> bool:
    """Whether `text` is nothing but groceries, so that it needs no list to be understood."""
    known = _groceries() | {*listed("and")}
    return (key := item_key(text)) != () and known.issuperset(key) and is_grocery(text)


def _groceries() -> set[str]:
    return set(map(_singular, listed("grocery")))


@in_all_languages
def item_key(item: str) -> tuple[str, ...]:
    """The same for "Eggs", "an egg" and "some eggs". Signs count: "C++" is not "C"."""
    said = re.findall(r"[^\W_]+|(?<!\w)-(?=\d)|[^\w\s.,;:!?'\"“”«»()-]", fold(item))
    letters = naming_letters(item)
    said = [word.upper() if at and word in letters else word for at, word in enumerate(said)]
    bare = [*dropwhile(listed("item_determiner").__contains__, said)] or said or [item]
    return tuple(map(_singular, bare))


@in_all_languages
def naming_letters(text: str) -> set[str]:
    """Those that tell one thing from another: the "a" of "vitamin A", not of "book a table"."""
    pairs = re.findall(r"\b(\w+)(?= ([a-z])(?![\w'’])( \w)?)", fold(text.replace("à ", "")))
    return {
        letter
        for before, letter, more in pairs
        if not (before.isdigit() or (more and is_task(before)))
    }


def _singular(word: str) -> str:
    """No real singular: only the same for both numbers, as "berri" for berry and berries."""
    return re.sub("(?<=..)(?:e?s|e|(?<=u)x)$", "", re.sub("(?<=..)y$", "i", word))


@in_all_languages
def mentions(item: str, said: str) -> bool:
    """Whether `item` has all the words that count in `said`: "2 litres of milk" has "the milk"."""
    wanted = set(item_key(said)) - set(map(_singular, listed("item_determiner")))
    return bool(wanted) and wanted <= set(item_key(item))


@in_all_languages
def is_short_for(item: str, said: str) -> bool:
    """Whether `item` only adds an amount or a verb: "pay the rent", but not "oat milk"."""
    key = item_key(item)[is_task(item) :]
    idle = {*item_key(said), *map(_singular, listed("item_determiner") + listed("amount"))}
    return mentions(item, said) and all(word in idle or word[0].isdigit() for word in key)


def near_misses(said: str, texts: Sequence[str]) -> list[str]:
    """Those of `texts` that `said` may be a slip for, likeliest first."""
    from difflib import SequenceMatcher

    def likeness(text: str) -> float:
        if mentions(text, said) or mentions(said, text):
            return 1
        if re.findall(r"\d+", text) != re.findall(r"\d+", said):
            return 0
        pairs = (
            SequenceMatcher(None, " ".join(read(said)), " ".join(read(text)))
            for read in (words, item_key)
        )
        return max(pair.quick_ratio() >= _LIKENESS and pair.ratio() for pair in pairs)

    scores = {text: likeness(text) for text in texts}
    return sorted((text for text in texts if scores[text] >= _LIKENESS), key=lambda t: -scores[t])


@in_all_languages
def list_name(said: str) -> str:
    """The name in "my packing list". A usual list has one name in all languages."""
    parts = [part for part in re.split(r"\s+|(?<=\b\w['’])", said.strip(' .!?"“”«»')) if part]
    while parts and is_a("before_list_name", fold(parts[0])):
        del parts[0]
    while parts and is_a("list_word", fold(parts[-1])):
        del parts[-1]
    # "Packing list for Berlin" is "packing for Berlin".
    parts = [part for part in parts if not is_a("list_word", fold(part))]
    name = re.sub(r"(?<=\b\w['’]) ", "", " ".join(parts))
    return meaning_of("usual_list", " ".join(words(name))) or name
