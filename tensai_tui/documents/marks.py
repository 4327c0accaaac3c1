"""A document's text keeps its blocks as control characters, which nobody is shown."""

import re

from tensai_tui.i18n import _
from tensai_tui.text import ALL_MARKS, NOTICE, PAGE_BREAK, printable, shorten, without_marks


def cleaned(text: str) -> str:
    """Printable, apart from the marks."""
    return re.sub(f"[^{ALL_MARKS}]+", lambda found: printable(found[0]), text)


def with_notices(notices: list[str], body: str) -> str:
    """They are stored with the text, so that every answer from it can repeat them."""
    return "".join(f"{NOTICE}({shorten(printable(each), 500)})\n" for each in notices) + body


def apart(text: str) -> tuple[list[str], str]:
    """The notices of a text, and its body."""
    notices = []
    while text.startswith(NOTICE):
        notice, _end, text = text.partition("\n")
        notices.append(notice[2:-1])
    return notices, text


def unread(name: str, text: str) -> str:
    """Sentences on what could not be read, if anything."""
    notices, body = apart(text)
    blank = [str(number) for number, page in enumerate(body.split(PAGE_BREAK), 1) if not page]
    if blank and body:
        if len(blank) == 1:
            notice = _("Page {pages} of {name} has no text: it may be a scan, and was not read.")
        else:
            notice = _(
                "Pages {pages} of {name} have no text: they may be scans, and were not read."
            )
        notices.insert(0, notice.format(pages=shorten(", ".join(blank), 80), name=name))
    return " ".join(notices)


def whole(name: str, text: str) -> str:
    """As a model or a person reads it, starting with what could not be read."""
    notice = unread(name, text)
    return (notice and f"({notice})\n\n") + without_marks(apart(text)[1])
