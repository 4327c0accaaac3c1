"""Which app a message is for, and the intent that opens a draft there."""

import re
from urllib.parse import quote

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import grammar, is_a
from tensai_tui.text import shorten, words
from tensai_tui.tools import Context, Question
from tensai_tui.tools.messengers import SMS, app_after, app_asked_for, app_before, app_called

WHATSAPP, TELEGRAM, SIGNAL = "WhatsApp", "Telegram", "Signal"
WRITABLE = (SMS, WHATSAPP, TELEGRAM, SIGNAL)


def separated(ctx: Context, to: str, body: str, app: str) -> tuple[str, str, str]:
    """`to`, `body` and the app that was named, wherever among them its name has ended up."""
    beside, to = app_after(to)
    if named := (app.strip() and (app_called(app) or shorten(app, 30))) or beside:
        return to, body, beside if named == SMS and beside else named
    request = ctx.said[-1] if ctx.said else ""
    before, found, after = request.rpartition(body)
    if not found:
        before, after = request, ""
    if named := app_asked_for(f"{before} {after}", to, anywhere=bool(ctx.sentence)):
        return to, body, named
    is_sms = grammar(r"\b<by_sms>\b").search(" ".join(words(f"{before} {after}")))
    is_quoted = found and re.search(r"[:\"“«]\s*$", before)
    is_announced = found and grammar("(?i)<before_message>$").search(before)
    named, rest = app_before(body)
    if named and not (is_quoted or is_announced):
        return to, rest, named
    named, rest = app_after(body)
    runs_on = is_a("leads_to_app", "".join(words(rest)[-1:]))
    if named in ("", SMS) or is_sms or is_quoted or (is_announced and runs_on):
        return to, body, SMS if is_sms else ""
    if runs_on or named not in WRITABLE:
        raise _unclear(ctx, to, body, rest, named)
    return to, rest, named


def _unclear(ctx: Context, to: str, body: str, rest: str, app: str) -> Question:
    whole = {"to": to, "body": body, "app": ctx.settings["messages.app"]}
    offers = {_("Part of the text"): ("draft_sms", whole)}
    question = _('Is "{words}" part of the text?').format(words=body[len(rest) :].strip(", "))
    if app in WRITABLE:
        offers[_("Use {app}").format(app=app)] = ("draft_sms", {"to": to, "body": rest, "app": app})
        return Question(question, offers=offers)
    return Question(f"{_cannot_write(app)} {question}", offers=offers | opener(ctx, app))


def _cannot_write(app: str) -> str:
    return _("I can't write a message in {app}.").format(app=app)


def opener(ctx: Context, app: str) -> dict[str, tuple[str, dict[str, str]]]:
    """The offer to open `app`, if that is switched on."""
    label = _("Open {app}").format(app=app)
    return {label: ("open_app", {"name": app})} if "open_app" in ctx.enabled else {}


def refusal(ctx: Context, to: str, body: str, app: str) -> Question:
    """By name, with what comes nearest."""
    if app == "e-mail":
        offer = {_("Yes"): ("draft_email", {"to": to, "body": body})}
        return Question(_("That is an e-mail. Draft it?"), offers=offer)
    offers = opener(ctx, app) | instead(to, body)
    nearest = _("I can draft it as an SMS, or in WhatsApp, Telegram or Signal.")
    return Question(f"{_cannot_write(app)} {nearest}", "app", offers=offers)


def instead(to: str, body: str) -> dict[str, tuple[str, dict[str, str]]]:
    return {_("Draft an SMS"): ("draft_sms", {"to": to, "body": body, "app": SMS})}


def international(number: str, country_code: str) -> str:
    """The digits of `number`, country code first. A guess at that code would reach a stranger."""
    import phonenumbers

    whole = re.sub("^00", "+", number)
    code = re.fullmatch(r"(?:\+|00)? ?([0-9]{1,3})", country_code.strip())
    region = phonenumbers.region_code_for_country_code(int(code[1])) if code else "ZZ"
    if region == "ZZ" and not whole.startswith("+"):
        question = _(
            "{number} has no country code. Which is it, such as +44? To keep one, set "
            "messages.country_code."
        )
        raise Question(question.format(number=number), "country_code")
    try:
        parsed = phonenumbers.parse(whole if region == "ZZ" else number, region)
        fit = phonenumbers.is_possible_number_with_reason(parsed)
    except phonenumbers.NumberParseException:
        fit = None
    if fit != phonenumbers.ValidationResult.IS_POSSIBLE:
        problem = _("{number} is not a whole phone number. Give it with its country code.")
        raise Question(problem.format(number=f"{country_code} {number}".strip()), "to")
    return phonenumbers.format_number(parsed, phonenumbers.PhoneNumberFormat.E164)


def intent(app: str, address: str, text: str) -> list[str]:
    """Only the apps' own schemes: with no app, a web link gives number and text to a server."""
    if app == SMS:
        uri = "smsto:" + quote(address, safe="+")
        return ["-a", "android.intent.action.SENDTO", "-d", uri, "--es", "sms_body", text]
    if app == SIGNAL:  # Its link takes a number or a text, never both.
        share = ["-a", "android.intent.action.SEND", "-t", "text/plain"]
        return [
            *share,
            "-p",
            "org.thoughtcrime.securesms",
            "--es",
            "android.intent.extra.TEXT",
            text,
        ]
    start = "whatsapp://send" if app == WHATSAPP else "tg://resolve"
    key = "domain" if address.startswith("@") else "phone"
    uri = f"{start}?{key}={address[1:]}&text={quote(text, safe='')}"
    return ["-a", "android.intent.action.VIEW", "-d", uri]


def other_app(ctx: Context, to: str, body: str, app: str) -> Question:
    """For an app that only shows once the address book has told where the name ends."""
    if app not in WRITABLE:
        return refusal(ctx, to, body, app)
    offer = {_("Yes"): ("draft_sms", {"to": to, "body": body, "app": app})}
    return Question(_("Use {app}").format(app=app) + "?", offers=offer)
