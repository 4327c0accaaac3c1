"""From what someone calls a person to an entry of the address book."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language import lexicon
from tensai_tui.termux import api
from tensai_tui.text import shorten, words
from tensai_tui.tools import Question, ToolError

SHOWN = 8


class Contact(NamedTuple):
    name: str
    number: str

    def __str__(self) -> str:
        return f"{shorten(self.name, 60)} ({shorten(self.number, 30)})"


def _kin() -> list[list[str]]:
    """The names for each relative, in all languages."""
    return [names.split("|") for names in lexicon.entries("relative").values()]


def dialable(number: str) -> str:
    """`number` without its formatting, or what is dialled after a pause."""
    number = re.split("[,;]", number)[0].replace("(0)", "" if "+" in number else "0")
    return re.sub(r"[^0-9+*#]", "", number)


async def load() -> list[Contact]:
    entries = await api.call_json("termux-contact-list", timeout=3 * api.SECONDS)
    if not isinstance(entries, list):
        raise api.garbled()
    contacts = (Contact(entry.get("name") or "", entry.get("number") or "") for entry in entries)
    return [contact for contact in contacts if dialable(contact.number)]


def _distinct(contacts: list[Contact]) -> list[Contact]:
    """Two accounts often hold the same person, with and without the country code."""
    ranked = sorted(contacts, key=lambda contact: contact.number.startswith("+"))
    return sorted({dialable(contact.number)[-9:]: contact for contact in ranked}.values())


def _readings(name: str) -> list[set[str]]:
    said = set(words(name))
    # Tried only when no name holds the words as they were said.
    bare = said - set(lexicon.listed("around_contact"))
    unlabelled = bare - set(lexicon.listed("number_label"))
    groups = [group for group in _kin() if len(unlabelled) == 1 and unlabelled <= set(group)]
    kin = [{word} for group in groups for word in group]
    return [reading for reading in (said, bare, unlabelled, *kin) if reading]


def _goes_by(said: set[str], known: set[str]) -> bool:
    """Maman portable goes by "maman". Maman de Léo goes by neither "maman" nor "Léo"."""
    if not said <= known:
        return False
    harmless = {*lexicon.listed("number_label"), *lexicon.listed("around_contact")}
    return known - said <= harmless or all(map(known.isdisjoint, _kin()))


def named(name: str, contacts: list[Contact]) -> list[Contact]:
    """Those called exactly that, or else those whose name holds each of its words."""
    book = [(set(words(contact.name)), contact) for contact in contacts]
    if not words(name):  # Such as an emoji.
        return _distinct([contact for contact in contacts if contact.name == name.strip()])
    for said in _readings(name):
        exact = [contact for known, contact in book if said == known]
        if matches := exact or [contact for known, contact in book if _goes_by(said, known)]:
            return _distinct(matches)
    return []


def _starting_with(name: str, contacts: list[Contact]) -> list[Contact]:
    starts = set(words(name)) - set(lexicon.listed("around_contact"))

    def fits(known: list[str]) -> bool:
        return all(any(word.startswith(start) for word in known) for start in starts)

    return _distinct([contact for contact in contacts if starts and fits(words(contact.name))])


def _choices(found: list[Contact], contacts: list[Contact]) -> list[str]:
    """For each of `found`, what means that contact and no other."""
    return [
        each.name if named(each.name, contacts) == [each] else f"{each.name}, {each.number}"
        for each in found[:SHOWN]
    ]


def unknown(name: str, contacts: list[Contact], argument: str) -> ToolError:
    if not contacts:
        return ToolError(_("This phone has no contact with a phone number."))
    if argument == "to" and lexicon.grammar("<someone_elses>").search(name):
        question = _("Who is {name}? Give a contact's name, or the number.")
        return Question(question.format(name=shorten(name, 60)), argument)
    vocabulary = {word for contact in contacts for word in words(contact.name)}
    close = {
        match
        for word in words(name)[:4]
        for match in get_close_matches(word, vocabulary, cutoff=0.75)
    } - set(lexicon.listed("around_contact"))
    near = _starting_with(name, contacts) or _distinct(
        [contact for contact in contacts if close.intersection(words(contact.name))]
    )
    problem = _("No contact is called {name}.").format(name=shorten(name, 60))
    if near:
        names = ", ".join(shorten(contact.name, 60) for contact in near[:SHOWN])
        problem += " " + _("Did you mean {name}?").format(name=names)
    elif argument == "to":
        problem += " " + _("Give another name, or the number.")
    if argument == "to":
        return Question(problem, argument, _choices(near, contacts))
    return Question(problem, argument, list(dict.fromkeys(each.name for each in near[:SHOWN])))


def listed(contacts: Sequence[Contact]) -> str:
    text = ", ".join(map(str, contacts[:SHOWN]))
    if len(contacts) > SHOWN:
        text += " " + _("and {count} more").format(count=len(contacts) - SHOWN)
    return text + "."


def search(name: str, contacts: list[Contact]) -> list[Contact]:
    """Everyone that `name` may mean: at least one."""
    if matches := named(name, contacts) or _starting_with(name, contacts):
        return matches
    raise unknown(name, contacts, "name")


def recipient(name: str, contacts: list[Contact]) -> Contact:
    """The one person that `name` means. The start of a name is not enough: Jean is not Jeanne."""
    matches = named(name, contacts)
    if not matches:
        raise unknown(name, contacts, "to")
    if len(matches) > 1:
        problem = _("Several contacts match {name}: {contacts} Which one?")
        problem = problem.format(name=shorten(name, 60), contacts=listed(matches))
        raise Question(problem, "to", _choices(matches, contacts))
    return matches[0]


def known_as(name: str, contacts: list[Contact], facts: Iterable[str]) -> str:
    """Who "my sister" is, where no contact is called that and one of the `facts` says so."""
    idle = set(lexicon.listed("naming_word"))
    if not (said := set(words(name)) - idle) or named(name, contacts):
        return name
    told = ([word for word in words(fact) if word not in idle] for fact in facts)
    rests = {" ".join(w for w in each if w not in said) for each in told if said < set(each)}
    # Any other word makes it another fact: "my sister's boss is Ana".
    names = [rest for rest in rests if named(rest, contacts)]
    return names[0] if len(names) == 1 else name


def other_numbers(name: str, contact: Contact) -> str:
    """A warning to append, where `name` asks for a number that `contact` may not be."""
    labels = set(words(name)).intersection(lexicon.listed("number_label"))
    if labels <= set(words(contact.name)):
        return ""
    return " " + _("Termux gives only one number for a contact: check that it is the right one.")


def with_whole_name(name: str, text: str, contacts: list[Contact]) -> tuple[str, str]:
    """In "marc dupont see you", only the address book knows where the name ends."""
    names, parts = [words(each.name) for each in contacts], text.split(" ")
    for count in range(min(len(parts), 3), 0, -1):
        longer = " ".join([name, *parts[:count]]).rstrip(",:;.")
        said = words(longer)
        is_known = any(said in (known[: len(said)], known[::-1]) for known in names)
        if is_known and len("".join(words(parts[count - 1]))) > 2:  # Not "Ana de", for "de retour".
            rest = " ".join(parts[count:]).lstrip(",: ")
            return longer, lexicon.grammar("(?i)^<before_message>").sub("", rest)
    return name, text
