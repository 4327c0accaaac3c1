"""Which job a message wants done, and on which text."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tensai_tui.i18n import LANGUAGES
from tensai_tui.language.job_words import aligned, has, pattern, ways, words_of
from tensai_tui.language.lexicon import lexicon_of
from tensai_tui.language.signs import signs
from tensai_tui.language.tongues import tongue_of
from tensai_tui.store import Message
from tensai_tui.store.messages import last_turn
from tensai_tui.store.reading import REWORK, WORDS, Reading
from tensai_tui.text import fold

KINDS = TRANSLATE, SHORTEN, PROOFREAD, REWRITE = "translate", "shorten", "proofread", "rewrite"
_LONGEST_ORDER = 400
_QUOTED = r"""(?s)(.*?)(?:^|\s)["“«'‘]\s*(.+?)\s*["”»'’](?!\w)([^"”»]*)"""


class Job(NamedTuple):
    kind: str
    #: The code of the language that it was asked in.
    spoken: str
    text: str = ""
    #: The English name of the language that was asked for.
    target: str = ""
    #: "more polite", or the user's own words.
    manner: str = ""
    is_copied: bool = False
    #: It is an attachment that no prompt can hold.
    is_too_long: bool = False


def job_of(history: Sequence[Message]) -> Job | None:
    """That of the chat's last message, if it asks for one and there is a text to do it on."""
    if not history or (sent := history[-1]).role != "user":
        return None
    files = sent.sent.attachments
    brought = "\n\n".join(filter(None, [*(f.text.strip() for f in files), sent.piped.strip()]))
    typed = sent.typed
    if not (job := _ordered(typed.strip()) or _as_read(typed, sent.reading)):
        return None
    if (
        job.kind == TRANSLATE
        and job.text
        and tongue_of(job.text) in ("", language_wanted(job))
        and not job.target
    ):
        return None  # Nothing says into which language.
    if job.text or job.is_copied:
        return None if brought else job  # The words may then name a part of what was brought.
    if brought:
        return job._replace(text=brought, is_too_long=any(each.is_long for each in files))
    text = _last_reply(history[:-1], of_any_kind=job.kind == TRANSLATE)
    return job._replace(text=text) if text else None


def language_wanted(job: Job) -> str:
    """The English name of the answer's language. Empty if the text's own is not clear."""
    if job.target or job.kind != TRANSLATE:
        return job.target or tongue_of(job.text)
    return lexicon_of(job.spoken).english_name


def _ordered(typed: str) -> Job | None:
    for (order, text), code in product(_splits(typed), LANGUAGES):
        if len(order) <= _LONGEST_ORDER and (job := _order(order, text, code)):
            return job
    return None


def _splits(typed: str) -> Iterator[tuple[str, str]]:
    """The ways to part a message into an order and its text."""
    if mark := re.search(r":(?!//|\d)|\n| [-–—] ", typed):
        yield typed[: mark.start()], _unquoted(typed[mark.end() :])
    if len(typed) <= _LONGEST_ORDER * 5 and (quoted := re.fullmatch(_QUOTED, typed)):
        yield f"{quoted[1]} {quoted[3].strip()}", quoted[2]
    text, _break, order = typed.rpartition("\n")
    yield order, _unquoted(text)


def _unquoted(text: str) -> str:
    inner = re.fullmatch(r'["“«]([^"“”«»]+)["”»]', text.strip())
    return (inner[1] if inner else text).strip()


def _order(order: str, text: str, code: str) -> Job | None:
    order = " ".join(order.split()).rstrip(" .?!")
    said = aligned(order)
    # The full patterns are slow to compile, and most messages have none of their words.
    for kind in (each for each in KINDS if _may_be(each, code, said)):
        for way in ways(words_of(code).WORDS[kind]):
            if not (found := pattern(code, f"<opening>(?:{way})<closing>").fullmatch(said)):
                continue
            own = {name: found.span(name) for name, part in found.groupdict().items() if part}
            start, end = own.get("text", (0, 0))
            inline, rest = order[start:end], said[:start] + said[end:]
            if has(code, "<errand>", said) or (inline and (text or _describes(code, inline))):
                return None
            how = order[slice(*own.get("how", (0, 0)))]
            return _job(kind, code, rest, text or inline, how)
    return None


def _may_be(kind: str, code: str, said: str) -> bool:
    """Whether a word of `said` starts like one of the job's own."""
    return any(word[:3] in signs()[code].jobs[kind] for word in re.findall(r"\w{3,}", said))


def _describes(code: str, text: str) -> bool:
    return bool(pattern(code, "<described>|<it>").fullmatch(aligned(text)))


def _job(kind: str, code: str, order: str, text: str, how: str = "") -> Job:
    """`order` is folded, and does not hold the text."""
    own = words_of(code)
    styles = [name for name, entry in own.STYLES.items() if has(code, entry, order)]
    named = pattern(code, r"\b<into> ?(<target>)\b").findall(order)
    names = (n for n, entry in own.LANGUAGES.items() if named[-1] in fold(entry).split("|"))
    is_copied = not text and has(code, "<copied>", order)
    is_only_style = pattern(code, r"(?:\w+ ){0,3}<style>(?: \w+)?").fullmatch(aligned(how))
    manner = how if how and not is_only_style else " and ".join(styles)
    return Job(kind, code, text, next(names) if named else "", manner, is_copied)


def _as_read(typed: str, reading: Reading) -> Job | None:
    """For other wordings. A span may be a word off, so a colon or quotation marks come first."""
    tools = {each.tool for each in reading.clauses}
    if not reading.asks_for(REWORK) or tools - {REWORK, WORDS}:
        return None
    clause = next(each for each in reading.clauses if each.tool == REWORK)
    spans = {span.argument: typed[span.start : span.end] for span in clause.spans}
    code = reading.language if reading.language in LANGUAGES else "en"
    splits = [pair for pair in _splits(typed.strip()) if pair[1]]
    if (text := spans.get("text", "")) and not _describes(code, text):
        splits.append((typed.replace(text, " ", 1), text))
    for order, text in splits or [(typed, "")]:
        said = aligned(order[:_LONGEST_ORDER])
        kind = next((each for each in KINDS if has(code, f"<{each}_word>", said)), "")
        job = _job(kind or TRANSLATE, code, said, text)
        is_clear = job.target if job.kind == TRANSLATE else kind
        if is_clear and (text or has(code, "<it>", said)) and not has(code, "<errand>", said):
            return job
    return None


def _last_reply(earlier: Sequence[Message], *, of_any_kind: bool) -> str:
    """After a timer's card, "make it shorter" is about the timer."""
    turn = last_turn(earlier)
    replies = [each for each in turn if each.role == "assistant" and each.content.strip()]
    if not replies or (replies[-1].reply.by and not of_any_kind):
        return ""
    return replies[-1].content.strip()
