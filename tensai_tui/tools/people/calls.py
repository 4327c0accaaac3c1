"""Calls that open ready in the dialler. Placing one is the user's tap, never tensai's."""

from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    Level,
    Phrasing,
    Plan,
    Question,
    Scoring,
    Slash,
    Trial,
    tool,
)


@tool(
    Level.PHONE,
    title=N_("Call"),
    offer=N_("Call {to}?"),
    help=N_("Opens the dialler with a number, for you to call. Termux gives one number a contact."),
    slash=Slash("call", "Ana"),
    needs=("am",),
    action=True,
    care=Care(permission=N_("Contacts, for a name")),
    phrasing=Phrasing(asks={"to": N_("Who do you want to call?")}, heeds="video|<video_call>"),
    checks=Checks(
        trial=Trial(
            85,
            {"to": "+1 202 555 0100"},
            N_("Opens the dialler with a made-up number. Do not call it."),
        ),
        scoring=Scoring(names=("to",)),
    ),
)
def dial(ctx: Context, to: Annotated[str, "Name or number"]) -> Plan:
    """Phone someone."""
    from urllib.parse import quote

    from tensai_tui.tools import address_book, recipient
    from tensai_tui.tools.launch import launch

    to = _callee(ctx, to.strip())
    given = recipient.number_in(to, shortest=2)  # 15, 17 and 18 are emergency numbers.

    async def open_dialler(card: Card) -> str:
        if given:
            person, note = recipient.with_number(ctx, given), ""
        else:
            contact, note = await recipient.look_up(ctx, to)
            person = recipient.Person(*contact)
        address = "tel:" + quote(address_book.dialable(person.number), safe="+*")
        await launch(card, ["-a", "android.intent.action.DIAL", "-d", address])
        card.people = [person]
        result = _("Asked Android to open the dialler with {to}. Tap Call there.")
        return result.format(to=person) + note

    return Plan({"to": given or to}, open_dialler)


def _callee(ctx: Context, to: str) -> str:
    """Who "her" is. A call in an app never becomes an ordinary one unasked (R28)."""
    from tensai_tui.language.lexicon import grammar
    from tensai_tui.text import words
    from tensai_tui.tools import recipient
    from tensai_tui.tools.messengers import app_after, app_asked_for
    from tensai_tui.tools.people._apps import opener

    app, to = app_after(to)
    if app := app or app_asked_for("".join(ctx.said[-1:]), to, anywhere=bool(ctx.sentence)):
        problem = _("I can't start a call in {app}. I can open it, or dial an ordinary call.")
        offers = opener(ctx, app) | {_("Ordinary call"): ("dial", {"to": to})}
        raise Question(problem.format(app=app), offers=offers)
    if grammar(r"\b<video_call>\b").search(" ".join(words("".join(ctx.said[-1:])))):
        offers = {_("Ordinary call"): ("dial", {"to": to})}
        raise Question(_("I can't start a video call. Dial an ordinary one?"), offers=offers)
    if not recipient.points_back(to):
        return to
    # The entry with a number, of someone who is also there with none, comes last and stays.
    shown = sorted(recipient.just_shown(ctx), key=lambda each: bool(each.number))
    people = {each.name or each.number: str(each) for each in shown}
    if len(people) == 1:
        return next(iter(people.values()))
    offers = {label: ("dial", {"to": person}) for label, person in people.items()}
    raise Question(_("Who do you want to call?"), "to", offers=offers)
