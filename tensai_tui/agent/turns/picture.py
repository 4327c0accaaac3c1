"""What code says of a picture: its text and codes, or that the model cannot see it (R31)."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tensai_tui.agent.library import Files
from tensai_tui.agent.turns.turn import Events, Turn
from tensai_tui.documents import helpers
from tensai_tui.documents.marks import whole
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.i18n import LANGUAGES, _
from tensai_tui.language.lexicon import grammar, is_a, reading_in
from tensai_tui.models.library import why_blind
from tensai_tui.store import Message
from tensai_tui.store.records import Attachment
from tensai_tui.text import fold

#: For this many messages after a picture, a question on looks is about it without naming it.
_FOLLOW_UPS = 2
_LONGEST_QUESTION = 300
_LONE_CODE = r"(?s)\[[\w/-]+\] ((?:(?!\n\n).)+)"


class Shown(NamedTuple):
    """The reply is only what was read, so that it can be copied or piped."""

    files: Files
    remark: str = ""

    async def give(self, turn: Turn) -> Events:
        read = [file for file in self.files if file.text]
        unread = " ".join(_nothing_in(file) for file in self.files if not file.text)
        remark = " ".join(filter(None, [unread, self.remark]))
        if self.files and not read:  # That it holds nothing is known only if it was looked at.
            helpers.TESSERACT.require()
        if not read:
            yield turn.say(remark)
            return
        heading = _("Read in {names}:").format(names=", ".join(file.name for file in read))
        yield turn.notice("picture", f"{remark} {heading}".strip())
        yield turn.say("\n\n".join(map(_content, read)))


def about_pictures(
    typed: str, files: Files, earlier: Sequence[Message], spec: ModelSpec | None, *, is_alone: bool
) -> Shown | None:
    """None if it is for the model. `is_alone` if no tool and no piped text may give the answer."""
    said = _plain(typed)
    pictures = [file for file in files if file.picture or (file.is_scan and spec is None)]
    is_for_text = not typed.strip() or wants_text(typed)
    if spec is None:
        remark = "" if is_for_text else _("There is no model to answer with.")
        return Shown(pictures, remark) if pictures else None
    if not is_alone or len(pictures) < len(files):
        return None
    is_code = any(re.fullmatch(_LONE_CODE, file.text) for file in pictures)
    if is_for_text and (said or is_code) and any(file.text for file in pictures):
        return Shown(pictures)
    if spec.sees:
        return None
    if pictures and not any(file.text for file in pictures):
        return Shown(pictures, _cannot_see(spec))
    if pictures and is_for_text:
        return Shown(pictures)
    texts = [file.text for file in pictures] or _earlier_texts(said, earlier)
    if texts and (_is_on_looks(said, texts) or (not any(texts) and _has("picture", said))):
        return Shown([file for file in pictures if file.picture], _cannot_see(spec))
    return None


def _cannot_see(spec: ModelSpec) -> str:
    limit = _("This model cannot see: it gets only the text and the codes of a picture.")
    return f"{limit} {why_blind(spec)}".strip()


def _plain(typed: str) -> str:
    return " ".join(re.findall(r"[\w']+", fold(typed[:_LONGEST_QUESTION])))


def wants_text(typed: str) -> bool:
    said = _plain(typed)
    return any(reading_in(code)(is_a)("read_picture", said) for code in LANGUAGES)


def _has(entry: str, said: str) -> str:
    found = grammar(rf"\b<{entry}>\b").search(said)
    return found[0] if found else ""


def _is_on_looks(said: str, texts: Sequence[str]) -> bool:
    """Not where the text speaks of it, as a label does that says "Colour: red"."""
    looks = _has("looks", said)
    return bool(looks) and not any(looks in fold(text) for text in texts)


def _earlier_texts(said: str, earlier: Sequence[Message]) -> list[str]:
    """Those of the last pictures, if `said` may be about them."""
    sent = [each.sent.attachments for each in reversed(earlier) if each.role == "user"]
    if _has("picture", said):
        sent = [[file for file in files if file.picture] for files in sent]
    else:
        sent = sent[:_FOLLOW_UPS]
    last = next(filter(None, sent), ())
    return [file.text for file in last] if all(file.picture for file in last) else []


def _nothing_in(file: Attachment) -> str:
    return _("No text or code was read in {name}.").format(name=file.name)


def _content(file: Attachment) -> str:
    code = re.fullmatch(_LONE_CODE, file.text)
    return code[1] if code else whole(file.name, file.text)
