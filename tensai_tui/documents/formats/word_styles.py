"""How Word's styles make a run look, and how its lists number a paragraph."""

import re
from typing import Any

from tensai_tui.documents.formats.archives import attributes, local, value
from tensai_tui.documents.formats.runs import Look, numeral

Properties = dict[str, str]

OFF = ("0", "false", "off")
_KEPT = {"vanish", "strike", "dstrike", "vertAlign", "rStyle", "pStyle", "outlineLvl"}
_KEPT |= {"numId", "ilvl"}
_POSITIONS: dict[str, Look] = {"superscript": "raised", "subscript": "lowered"}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


def properties(element: Any) -> Properties:
    """Those of an `rPr` or a `pPr` that change what is read."""
    found: Properties = {}
    for child in () if element is None else element:
        name = local(child.tag)
        if name in _KEPT:
            found[name] = attributes(child).get("val", "1")
        elif name == "numPr":
            found |= properties(child)
        elif name == "rFonts" and (font := attributes(child).get("ascii")):
            found["font"] = font
    return found


def look(run: Properties) -> Look:
    if run.get("vanish", "0") not in OFF:
        return "hidden"
    if run.get("strike", "0") not in OFF or run.get("dstrike", "0") not in OFF:
        return "struck"
    return _POSITIONS.get(run.get("vertAlign", ""), "")


class Styles:
    def __init__(self, root: Any) -> None:
        self._elements = {attributes(each).get("styleId"): each for each in root.iter("{*}style")}
        self._known: dict[str, Properties] = {"": {}}

    def __getitem__(self, name: str) -> Properties:
        """With what it inherits."""
        if name not in self._known:
            found = self._known.setdefault(name, {})  # First, in case it is based on itself.
            title = name
            if (style := self._elements.get(name)) is not None:
                title = value(style, "name")
                found |= self[value(style, "basedOn")]
                found |= properties(style.find("{*}pPr")) | properties(style.find("{*}rPr"))
            if re.fullmatch(r"(?i)heading ?\d|title", title):
                found["outlineLvl"] = "0"
        return self._known[name]


class Numbering:
    def __init__(self, root: Any) -> None:
        shared = {attributes(e).get("abstractNumId"): e for e in root.iterfind("{*}abstractNum")}
        linked = {value(each, "styleLink"): key for key, each in shared.items()}
        #: For each list: the counters that it shares, and the definition of each level.
        self._lists: dict[str, tuple[dict[int, int], dict[int, Any]]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        counters: dict[str | None, dict[int, int]] = {}
        for each in root.iterfind("{*}num"):
            name = attributes(each)["numId"]
            key: str | None = value(each, "abstractNumId")
            if link := value(shared.get(key, each), "numStyleLink"):
                key = linked.get(link)
            levels = [*shared.get(key, each).iter("{*}lvl"), *each.iter("{*}lvl")]
            self._lists[name] = counters.setdefault(key, {}), {_depth(e): e for e in levels}
            for override in each.iterfind("{*}lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[name, _depth(override)] = int(start)

    def label(self, paragraph: Properties) -> str:
        """The number of the next paragraph, which this counts."""
        name, depth = paragraph.get("numId", ""), int(paragraph.get("ilvl", 0))
        counts, levels = self._lists.get(name, ({}, {}))
        if depth not in levels:
            return ""

        def start(at: int) -> int:
            return int(value(levels[at], "start", "1"))

        def written(found: re.Match[str]) -> str:
            if (at := int(found[1]) - 1) not in levels:
                return ""
            style = value(levels[at], "numFmt") if levels[depth].find("{*}isLgl") is None else ""
            text = numeral(counts.setdefault(at, start(at)), _NUMERALS.get(style, "1"))
            return "" if style == "none" else text.zfill(2 * (style == "decimalZero"))

        following = counts.get(depth, start(depth) - 1) + 1
        counts[depth] = self._restarts.pop((name, depth), following)
        for deeper in [at for at in counts if at > depth]:
            if deeper not in levels or value(levels[deeper], "lvlRestart") != "0":
                del counts[deeper]
        if value(levels[depth], "numFmt") == "bullet":
            return "-"
        return re.sub(r"%(\d)", written, value(levels[depth], "lvlText"))


def _depth(level: Any) -> int:
    return int(attributes(level).get("ilvl", 0))
