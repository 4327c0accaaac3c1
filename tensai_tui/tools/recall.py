"""Finding what someone means from a few loose words."""

from collections.abc import Sequence

from tensai_tui.i18n import _
from tensai_tui.language.kin import has_kin, telling_words
from tensai_tui.language.lexicon import grammar, in_all_languages, is_a, listed
from tensai_tui.store import Fact
from tensai_tui.store.chats import query_words
from tensai_tui.text import fold, words
from tensai_tui.tools import ToolError

_NAMED = 5
_QUERY_CHARACTERS = 1000


@in_all_languages
def key_words(text: str) -> list[str]:
    """The words of `text` that tell it from another, as they are spelled."""
    said, empty = query_words(text[:_QUERY_CHARACTERS]), listed("empty_word")
    return [word for word in dict.fromkeys(said) if word.lower() not in empty]


@in_all_languages
def find_fact(facts: Sequence[Fact], description: str) -> Fact:
    """The one fact that fits `description` best, or an error that names the candidates."""
    if not facts:
        raise ToolError(_("No fact is saved."))
    wanted = list(map(fold, key_words(description)))
    scores = {fact: _score(fact.text, description, wanted) for fact in reversed(facts)}
    top = max(scores.values())
    best = [fact for fact, score in scores.items() if score == top]
    if not any(top):
        problem = _("No saved fact matches that. The newest are:")
    elif len(best) > 1:
        problem = _("Several facts match. Which one?")
    else:
        return best[0]
    lines = [f"- {fact.text}" for fact in best[:_NAMED]] + ["…"] * (len(best) > _NAMED)
    raise ToolError("\n".join([problem, *lines]))


def _score(text: str, description: str, wanted: list[str]) -> tuple[bool, bool, int]:
    """Whether it is the very text; or but for punctuation; then how many words it shares."""
    stored = words(text)
    shared = [word for word in wanted if has_kin(word, stored)]
    if shared != wanted and all(has_kin(word, listed("common_verb")) for word in shared):
        shared = []
    description = description[:_QUERY_CHARACTERS]
    return fold(text) == fold(description).strip(), stored == words(description), len(shared)


@in_all_languages
def contradicted(facts: Sequence[Fact], new: str) -> Fact | None:
    """The newest fact that cannot hold along with `new`: another home, or its opposite."""
    subject, (about, is_denied) = _subject(new), _gist(new)
    for fact in reversed(facts):
        if words(fact.text) == words(new):
            continue
        old_about, was_denied = _gist(fact.text)
        is_same = len(about) == len(old_about) > 0 and all(has_kin(w, old_about) for w in about)
        if is_denied != was_denied if is_same else subject and subject == _subject(fact.text):
            return fact
    return None


def _subject(fact: str) -> list[str]:
    """Of a fact that has one value at a time: "my locker code is"."""
    # A long value is more likely a description, and several of those can hold.
    found = grammar(r"(<single_fact>)\b(?:.*\d|(?:\W+\w+){1,2}\W*$)").match(fold(fact))
    return [word for word in words(found[1]) if not is_a("liking", word)] if found else []


def _gist(fact: str) -> tuple[list[str], bool]:
    """What it is about, and whether it says no to that."""
    about = [w for w in telling_words(fact) if not (is_a("opposite", w) or is_a("liking", w))]
    return about, any(is_a("opposite", word) for word in words(fact))
