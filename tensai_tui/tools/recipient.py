"""Who a call or a message is for: a number as it was given, or a name to look up."""

import re
from typing import NamedTuple

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, in_all_languages
from tensai_tui.text import shorten, words
from tensai_tui.tools import Context, Question, address_book
from tensai_tui.tools.address_book import Contact, dialable

_NUMBER = r"\+?\(?[0-9][0-9\s().\-‑–]*[0-9]"
#: How many of a chat's messages "her" reaches back over.
_RECENT = 12
_SERVICE_CODE = r"[*#][0-9*#]{2,30}"


def number_in(to: str, shortest: int = 3) -> str:
    """The number that `to` is, or that it holds as in "Ana (06 39 98 00 01)"; else empty."""
    if re.fullmatch(_SERVICE_CODE, to):
        return to
    shortest = shortest if re.fullmatch(_NUMBER, to) else 7  # Short codes, but not "Room 101".
    numbers = [dialable(match) for match in re.findall(_NUMBER, to)]
    numbers = [number for number in numbers if len(number) >= shortest]
    if len(numbers) > 1 or any(len(number) > 17 for number in numbers):
        raise Question(_("Give one phone number or one name. Who is it for?"), "to")
    return numbers[0] if numbers else ""


async def contacts(ctx: Context, name: str) -> list[Contact]:
    """The address book, in which to look for `name`, unless contacts are switched off (R2)."""
    if "find_contact" not in ctx.enabled:
        problem = _("I can't look up {name} while Find a contact is off. What is the number?")
        raise Question(problem.format(name=shorten(name, 60)), "to")
    return await address_book.load()


def meant(ctx: Context, name: str, contacts: list[Contact]) -> str:
    """`name`, or the one that a saved fact gives to that person."""
    facts = ctx.store.facts.all() if "list_memory" in ctx.enabled else []
    return address_book.known_as(name, contacts, (fact.text for fact in facts))


class Person(NamedTuple):
    """Someone on a card. A notification gives no number, and a call no app."""

    name: str
    number: str = ""
    app: str = ""

    def __str__(self) -> str:
        if self.name and self.number:
            return str(Contact(self.name, self.number))
        return self.name or self.number


def just_shown(ctx: Context) -> list[Person]:
    """Those on the last card that was about people, unless the talk has since moved on."""
    for message in ctx.chat_store.messages.page(ctx.chat_id, last=_RECENT)[::-1]:
        if message.card.people is not None:
            return [Person(*each) for each in message.card.people]
        if message.is_by_model and message.ended:
            break
    return []


@in_all_languages
def points_back(to: str) -> bool:
    return bool(grammar("(?:<around_contact> )?<that_person>(?: <that_person>)?").fullmatch(
        " ".join(words(to))
    ))  # fmt: skip


async def look_up(ctx: Context, name: str) -> tuple[Contact, str]:
    """The one contact that `name` means, and any warning about its number."""
    book = await contacts(ctx, name)
    contact = address_book.recipient(meant(ctx, name, book), book)
    return contact, address_book.other_numbers(name, contact)


def with_number(ctx: Context, number: str) -> Person:
    """Under the name that the last card gave it, if any."""
    known = (each.name for each in just_shown(ctx) if dialable(each.number) == number)
    return Person(next(known, ""), number)
