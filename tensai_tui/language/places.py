"""From the name of a place to its time zone, and from a position to a town, offline."""

import gzip
import math
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tensai_tui.i18n import LANGUAGES, _, language
from tensai_tui.language.lexicon import grammar, in_all_languages, meaning_of
from tensai_tui.language.names import named_in
from tensai_tui.language.phrase import ambiguous, refusal, tidy
from tensai_tui.language.zones import format_offset
from tensai_tui.text import words

TABLE = Path(__file__).parent / "data" / "places.tsv.gz"

# A town is a rival to a namesake that is less than this many times as prominent.
_RIVALRY = 2.5
_KM_A_DEGREE = 111.2
_HERE = "|<here>|<whose_place>(?: <present_place>)?(?: <place>)?"


class Place(NamedTuple):
    name: str
    #: Several for a wide country, the most lived in first.
    zones: tuple[tzinfo, ...]

    def only_zone(self) -> tzinfo:
        if len(self.zones) > 1:
            raise ambiguous(self.name, *map(zone_city, self.zones))
        return self.zones[0]


class _Row(NamedTuple):
    label: str
    #: "FR" or "US.TX".
    area: str
    #: Grows with a town's size and fame. 0 for a region or a country.
    prominence: int
    zones: list[str]
    #: Found under its own name, not under another spelling.
    proper: bool

    def place(self) -> Place:
        country = self.area[:2]
        by_region = self.prominence and country in ("US", "CA", "AU")
        within = _area_label(self.area if by_region else country)
        name = self.label if within in ("", self.label) else f"{self.label}, {within}"
        return Place(name, tuple(map(ZoneInfo, self.zones)))

    @property
    def weight(self) -> float:
        return self.prominence if self.proper else self.prominence / 20


def zone_city(zone: tzinfo | None) -> str:
    return str(zone).rpartition("/")[2].replace("_", " ")


def key(name: str) -> str:
    """`name` as the table spells it."""
    joined = " ".join({"st": "saint", "ste": "sainte"}.get(word, word) for word in words(name))
    return re.sub(r"(?<=\b\w) (?=\w\b)", "", joined)  # U.S.A.


@cache
def _table() -> bytes:
    """Searched as it is: parsing every row would take far longer than any lookup."""
    return gzip.decompress(TABLE.read_bytes())


def _rows_with(needle: str) -> list[_Row]:
    table, rows = _table(), []
    for match in re.finditer(re.escape(needle.encode()), table):
        start, end = table.rfind(b"\n", 0, match.start()) + 1, table.find(b"\n", match.start())
        names, _others, label, area, rank, zones, _site = table[start:end].decode().split("\t")
        if rank == "0" and (own := named_in(language(), "places").get(area)):
            label = own.singular
        rows.append(_Row(label, area, int(rank), zones.split(), needle in names))
    return rows


def country_of(zone: tzinfo | None) -> str:
    """The code of the country that has the zone's chief town, if it names one."""
    towns = (row for row in _rows_with(f"|{key(zone_city(zone))}|") if str(zone) in row.zones)
    return next((row.area[:2] for row in towns), "")


def _area_label(area: str) -> str:
    return next((row.label for row in _rows_with(f"\t{area}\t0\t")), "") if area else ""


@cache
def _areas() -> dict[str, str]:
    """The codes of countries and regions, by their names in the languages' folders."""
    lines = (line for code in LANGUAGES for line in named_in(code, "places").items())
    return {key(name): area for area, each in lines for name in each.names[1:]}


def _rows_named(name: str) -> list[_Row]:
    rows, area = _rows_with(f"|{name}|"), _areas().get(name)
    own = [row._replace(proper=True) for row in _rows_with(f"\t{area}\t0\t")] if area else []
    return own + [row for row in rows if row.prominence or row.area != area]


def _named(name: str) -> list[_Row]:
    """Namesakes, the likeliest first: countries and regions, then towns by size."""
    rows = _rows_named(name) or _rows_named(grammar("^<the_place> | <city>$").sub("", name))
    return sorted(rows, key=lambda row: (bool(row.prominence) or not row.proper, -row.weight))


def _clocks(row: _Row) -> list[timedelta | None]:
    year = datetime.now(UTC).year
    return [
        datetime(year, month, 15, tzinfo=ZoneInfo(row.zones[0])).utcoffset() for month in (1, 7)
    ]


def _best(text: str, rows: list[_Row]) -> Place:
    best = rows[0]
    if best.prominence or not best.proper:
        rivals = [row for row in rows if row.weight * _RIVALRY >= best.weight]
    else:
        rivals = [row for row in rows if row.proper and not row.prominence]
    rivals = [row for row in rivals if _clocks(row) != _clocks(best)]
    if rivals:
        places = [row.place() for row in (best, *rivals[:3])]
        # The country of Georgia has no longer name to answer with.
        names = (each.name if "," in each.name else zone_city(each.zones[0]) for each in places)
        raise ambiguous(text, *(f'"{name}"' for name in names))
    return best.place()


def _qualified(text: str, name: str) -> Place | None:
    """ "Paris, Texas", "Portland OR USA", or a village whose region is enough."""
    parts = name.split()
    for cut in range(len(parts) - 1, 0, -1):
        qualifier = " ".join(parts[cut:])
        areas = [row for row in _named(qualifier) if not row.prominence]
        if not areas:
            continue
        town = " ".join(parts[:cut])
        codes = tuple(area.area for area in areas)
        if rows := [row for row in _named(town) if row.area.startswith(codes)]:
            return _best(text, rows)
        if "." not in codes[0] and (place := _qualified(text, town)):
            return place
        if "," in text and key(text.partition(",")[2]) == qualifier and areas[0].proper:
            return _best(text, areas)
    return None


def _by_offset(phrase: str) -> Place | None:
    match = re.fullmatch(r"(?:utc|gmt)? ?([-+]) ?(\d\d?)(?:[:h]?([0-5]\d)|h)?", phrase)
    if not match or int(match[2]) > 14:
        return None
    offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
    offset = -offset if match[1] == "-" else offset
    name = format_offset(datetime.now(timezone(offset)))
    return Place(name, (timezone(offset, name),))


@in_all_languages
def find_place(text: str) -> Place | None:
    """A city, region, country, zone name or offset. None stands for where the phone is."""
    phrase = tidy(text, 100)
    if place := _by_offset(phrase):
        return place
    whole = key(phrase)
    name = grammar(" <after_place>$").sub("", grammar("^(?:<before_place> )+").sub("", whole))
    if grammar(_HERE).fullmatch(name) and (name or not phrase):
        return None
    if grammar("(?:etc )?(?:utc|gmt)|z|<utc>").fullmatch(name):
        return Place("UTC", (UTC,))
    if zone := meaning_of("zone", name):
        return Place(zone_city(ZoneInfo(zone)), (ZoneInfo(zone),))
    if rows := _named(whole) or _named(name):
        return _best(text, rows)
    if len(name.split()) <= 8 and (place := _qualified(text, name)):
        return place
    problem = _('Unknown place "{text}". Name a large city nearby, a country or a zone like UTC+2.')
    raise refusal(problem, text)


def nearest_town(latitude: float, longitude: float) -> tuple[str, float]:
    """The town at a position, and the km to its centre: 0 from within it.

    The nearest row is often a district, so the widest town that covers the position comes first.
    """
    towns = []
    for site in re.finditer(rb"\t(-?[\d.]+) (-?[\d.]+) ([\d.]+)\n", _table()):
        north, east, radius = map(float, site.groups())
        across = ((east - longitude + 180) % 360 - 180) * math.cos(math.radians(latitude))
        distance = math.hypot(north - latitude, across) * _KM_A_DEGREE
        towns.append((0 if distance <= radius else distance, -radius, site[0]))
    distance, _radius, found = min(towns)
    return _rows_with(found.decode())[0].place().name, distance
