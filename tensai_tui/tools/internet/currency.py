from typing import TYPE_CHECKING

from tensai_tui.i18n import N_, _
from tensai_tui.tools import Card, Care, Context, Level, Phrasing, Plan, Slash, ToolError, tool

if TYPE_CHECKING:
    from tensai_tui.language.currencies import Currency

_MOST = 10**15


def _is_currency(text: str, *, or_country: bool = False) -> bool:
    from tensai_tui.language.currencies import named

    return bool(named(text, or_country=or_country))


@tool(
    Level.INTERNET,
    title=N_("Currency"),
    offer=N_("Convert {summary} at the latest rate?"),
    help=N_("Converts money at the day's rate, from a table that it fetches once a day."),
    slash=Slash(
        "currency",
        "50 dollars to euros",
        r"(?=\D*?(?P<amount>\d(?:[\d., ]*\d)?(?:k\b)?))(?:(?P=amount) ?)?"
        r"(?P<from_currency>\D+?)(?: ?(?P=amount))? (?:<into_unit>|->|=) (?P<to_currency>.+)",
    ),
    care=Care(
        sends=N_("A request for the day's rates, to Frankfurter. Not the amount or the currencies.")
    ),
    phrasing=Phrasing(
        asks={
            "amount": N_("How much?"),
            "from_currency": N_("From which currency?"),
            "to_currency": N_("Into which currency?"),
        },
        slots={
            "currency": _is_currency,
            "currency_or_country": lambda text: _is_currency(text, or_country=True),
        },
    ),
)
def convert_currency(ctx: Context, amount: float, from_currency: str, to_currency: str) -> Plan:
    """Convert money at today's rate."""
    from tensai_tui.language.currencies import find_currency

    if not 0 <= amount < _MOST:
        raise ToolError(_("The amount must be between 0 and {most}.").format(most=_MOST))
    origin, target = find_currency(from_currency), find_currency(to_currency)
    values = {"amount": amount, "from_currency": origin.code, "to_currency": target.code}
    summary = f"{_money(amount, origin)} → {target.plural}"
    return Plan(values, lambda card: _convert(ctx, card, amount, origin, target), summary=summary)


async def _convert(
    ctx: Context, card: Card, amount: float, origin: "Currency", target: "Currency"
) -> str:
    from tensai_tui.language.display import format_day
    from tensai_tui.language.numbers import format_number
    from tensai_tui.web.client import Web
    from tensai_tui.web.rates import daily_table

    today = ctx.now.date()
    rates, problem = await daily_table(Web(ctx.settings, card.sent), today)
    for currency in (origin, target):
        if currency.code not in rates:
            raise ToolError(_("There is no rate for {name}.").format(name=currency.plural))
    old, new = rates[origin.code], rates[target.code]
    rate = new.per_euro / old.per_euro
    sentence = _("{amount} = {result}, at the rate of {day} ({rate}).").format(
        amount=_money(amount, origin),
        result=_money(amount * rate, target),
        day=format_day(min(old.day, new.day), today),
        rate=f"1 {origin.code} = {format_number(rate, 5)} {target.code}",
    )
    stale = _("Newer rates could not be fetched.")
    return f"{sentence} {stale} {problem}" if problem else sentence


def _money(amount: float, currency: "Currency") -> str:
    """To the cent, unless that would hide a small amount."""
    from tensai_tui.language.lexicon import lexicon_of
    from tensai_tui.language.numbers import format_number

    lexicon = lexicon_of()
    cents = f"{amount:.2f}".removesuffix(".00").replace(".", lexicon.decimal_mark)
    number = cents if amount >= 0.1 else format_number(amount, 2)
    is_plural = amount >= 2 if lexicon.plural_from_two else number != "1"
    return f"{number} {currency.plural if is_plural else currency.singular}"
