"""The figures and dates of a text, in a form that is the same however they are spelled."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from tensai_tui.i18n import LANGUAGES
from tensai_tui.language.detect import language_of
from tensai_tui.language.lexicon import entries, grammar, lexicon_of, meaning_of, reading_in
from tensai_tui.language.numbers import in_digits
from tensai_tui.text import fold

#: What a text states: ("number", 12), ("day", 3, 31), ("time", 18, 30)…
Fact = tuple[object, ...]

_NTH = r"(?:st|nd|rd|th|er)?"
_OF = r"(?:\s+<before_written_month>)?"
_UNTIL = r" (?:<and>|to|au|al) "
_YEAR = rf"(?:,?{_OF}\s+(?P<year>[12]\d{{3}})\b)?"
_CURRENCY = r"(?:[€$£¥]|\b(?:eur|usd|gbp|chf|<money_in_sum>)\b)"
_NUMBER = r"\d{1,3}(?:[ ']\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
_SHAPES = (
    r"\b(?P<year>[12]\d{3})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)(?!\d)",
    r"(?<![\w.,/])(?P<one>\d\d?)(?:/|[-.](?=\d\d?[-.][12]\d{3}\b))(?P<other>\d\d?)"
    r"(?:[-/.](?P<year>\d{4}|\d\d))?(?![\d/])",
    rf"(?<![\w.,:])(?:(?P<first>\d\d?){_NTH}(?: ?[-–] ?|{_UNTIL}))?"
    rf"(?P<day>\d\d?){_NTH}{_OF}[\s-]+(?P<month><month>)\b{_YEAR}",
    rf"\b(?P<month><month>)\.?\s(?:the )?(?:(?P<first>\d\d?){_NTH}(?:[-–]|{_UNTIL}))?"
    rf"(?P<day>\d\d?){_NTH}\b(?![.,:]\d){_YEAR}",
    r"\b(?P<month><month>(?=\s[12]\d{3}\b)|(?<=\bin )may|(?!<doubtful_month>\b)<month>)\b",
    r"(?<![\d.,:])(?P<hour>[012]?\d)(?:(?::|\.(?=\d\d ?[ap]\.?m\b)| ?h ?| heures? )"
    r"(?P<minute>[0-5]\d)(?::\d\d)?(?!\d)| ?h\b|(?= ?[ap]\.?m\b))(?: ?(?P<half>[ap])\.?m\b)?",
    r"\b(?P<weekday><weekday>)s?\b",
    rf"(?P<before>{_CURRENCY} ?)?(?P<number>{_NUMBER})(?P<after> ?(?:[€$£¥]|{_CURRENCY}))?",
)
# "One" counts only before these. Elsewhere it is an article or a pronoun.
_COUNTED = r"\s(?:<interval>|<seconds>|<money_in_sum>)\b"
_HAS_COLUMNS = re.compile(r"[^\d\s],\S|\d,[^\d\s]")
_LONGEST_NUMBER = 30


class Figure(NamedTuple):
    text: str
    #: It is in a text that states all the facts of any one of these.
    needs: list[set[Fact]]
    #: What its own text states by it.
    gives: set[Fact]
    #: A price, a date or a time: what people act on.
    is_weighty: bool = False
    is_price: bool = False

    def is_among(self, facts: set[Fact]) -> bool:
        return any(each <= facts for each in self.needs)


def figures(text: str, language: str) -> list[Figure]:
    """Those that a reply asserts. The 3 of "mp3" or of "page 3" is none."""
    spelled = {fold(word): word for word in re.findall(r"[^\W\d]+", text)}
    said = grammar(r"\b(?:<page_word>|lines?|lignes?|lineas?) ?\d+(?:[-–]\d+)?").sub("", fold(text))
    said = re.sub(r"(?<=[a-z]{2})\d\d?\b|\b[a-z]\d\b", "", said)
    return [
        each._replace(text=re.sub(r"[^\W\d]+", lambda w: spelled.get(w[0], w[0]), each.text))
        for each in _read(said, language)
    ]


def stated(text: str, language: str = "") -> set[Fact]:
    """All that `text` can be taken to state."""
    language, said = language or language_of([text]), fold(text)
    cells = (line.replace(",", " | ") for line in said.split("\n") if _HAS_COLUMNS.search(line))
    said = "\n|".join([said, *cells])
    facts = {fact for each in _read(said, language) for fact in each.gives}
    with reading_in(language):
        for word in set(grammar(r"\b(?:<weekday_short>|<ordinal>)\b").findall(said)):
            facts.add(("weekday", meaning_of("weekday_short", word)))
            facts.add(("part", meaning_of("ordinal", word)))
        if grammar(rf"\b(?:{_one()}|<a_unit>(?={_COUNTED}))\b").search(said):
            facts.add(("part", 1))
    return facts


def numbers(facts: Iterable[Fact]) -> set[Decimal]:
    return {fact[1] for fact in facts if fact[0] == "number" and isinstance(fact[1], Decimal)}


def may_start_one(word: str) -> bool:
    """Whether a figure may begin with this word, in any language."""
    pattern = r"[\d€$£¥]|\b(?:<number>|<scale>|<month>|<weekday>s?|eur|usd|gbp|chf)\b"
    return bool(grammar(pattern).search(fold(word)))


def _one() -> str:
    return f"(?:{entries('number')[1]})"


def _read(said: str, language: str) -> list[Figure]:
    said = re.sub(r"[*_`]", "", said).replace("’", "'")
    with reading_in(language):
        no_number = rf"\b{_one()}\b(?!{_COUNTED}|[ -]<scale>)|\b<percent>\b"
        compound = rf"(\b<number>[ -](?:<and>[ -])?{_one()}\b)"
        said = in_digits(grammar(f"{compound}|{no_number}").sub(lambda m: m[1] or "|", said))
    found: list[Figure] = []

    def take(match: re.Match[str]) -> str:
        figure = _figure(match[0].strip(), match.groupdict(), language)
        found.extend([figure] if figure else [])
        return "|" if figure else match[0]

    # A reply may copy a date from a document in another language.
    with reading_in(*LANGUAGES):
        for shape in _SHAPES:
            said = grammar(shape).sub(take, said)
    return found


def _figure(text: str, parts: dict[str, str | None], language: str) -> Figure | None:
    if digits := parts.get("number"):
        return _number(text, digits, language, is_price=bool(parts["before"] or parts["after"]))
    if name := parts.get("weekday"):
        day: set[Fact] = {("weekday", meaning_of("weekday", name))}
        return Figure(text, [day], day, is_weighty=True)
    if hour := parts.get("hour"):
        return _time(text, int(hour), parts["minute"], parts["half"])
    return _date(text, {key: value for key, value in parts.items() if value})


def _number(text: str, digits: str, language: str, *, is_price: bool) -> Figure:
    """The 12 of "12 March" is only a "part": it bears out "the 12th", and no price."""
    pieces = [Decimal(each[:_LONGEST_NUMBER]) for each in re.findall(r"\d+", digits)]
    whole: set[Fact] = {("digits", digits), *(("number", v) for v in _values(digits, language))}
    needs, gives = [{fact} for fact in whole], set(whole)
    if len(pieces) == 1 and not is_price:
        needs.append({("part", pieces[0])})
    if len(whole) == 1 and "," in digits:  # "3,4,5"
        gives |= {("number", each) for each in pieces}
    if " " in digits:  # It may be two numbers, side by side.
        gives |= {("part", each) for each in pieces}
    if " " in digits or (len(whole) == 1 and "," in digits):
        needs.append({("number", each) for each in pieces})
    return Figure(text, needs, gives, is_weighty=is_price, is_price=is_price)


def _values(digits: str, language: str) -> Iterator[Decimal]:
    plain = re.sub("[ ']", "", digits)
    own = lexicon_of(language).decimal_mark
    for thousands, point in (",.", ".,"):
        is_grouped = re.fullmatch(rf"[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+([{point}]\d+)?", plain)
        if is_grouped and (point == own or is_grouped[1] or plain.count(thousands) > 1):
            yield Decimal(plain.replace(thousands, "").replace(point, "."))
            return
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", plain):  # A model writes so in any language.
        yield Decimal(plain.replace(",", ""))
    if re.fullmatch(r"\d+(?:[.,]\d+)?", plain):
        yield Decimal(plain.replace(",", "."))


def _time(text: str, hour: int, minutes: str | None, half: str | None) -> Figure:
    minute = int(minutes or 0)
    hours = [hour % 12 + 12 * (half == "p")] if half else [hour]
    if not half and ":" in text and 0 < hour < 12 and text[0] != "0":
        hours.append(hour + 12)
    times: set[Fact] = {("time", each, minute) for each in hours}
    needs = [{each} for each in times]
    # "8.30", or the 8 of "from 8 to 10 am" and of "8 hours".
    needs += [{("digits", f"{each}.{minute:02}")} for each in {hour, *hours}]
    needs += [{("number", each)} for each in {hour, *hours} if not minute]
    parts: set[Fact] = {("part", each) for each in (hour, *hours, minute)}
    return Figure(text, needs, times | parts, is_weighty=True)


def _date(text: str, parts: dict[str, str]) -> Figure | None:
    days = [int(parts[key]) for key in ("first", "day") if key in parts]
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        readings = [(other, [one]), (one, [other])]
    else:
        name = parts["month"]
        readings = [(int(name) if name.isdigit() else meaning_of("month", name), days)]
    readings = [(m, own) for m, own in readings if 0 < m <= 12 and all(0 < d <= 31 for d in own)]
    if not readings:
        return None
    year: set[Fact] = set()
    if written := parts.get("year"):
        year = {("number", Decimal(written if written[2:] else f"20{written}"))}
    needs = [{("month", m), *(("day", m, d) for d in own), *year} for m, own in readings]
    gives = set().union(*needs) | {("part", int(each)) for each in re.findall(r"\d+", text)}
    if "one" in parts and not year:  # It may be a score or a fraction.
        needs.append({("number", one), ("number", other)})
    if "first" in parts:  # "Room 4 - 12 March"
        gives.add(("number", Decimal(days[0])))
    return Figure(text, needs, gives, is_weighty=True)
