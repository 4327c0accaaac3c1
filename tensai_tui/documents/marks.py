"""A document's text keeps its structure as two control characters, which nobody is shown."""

from tensai_tui.i18n import _
from tensai_tui.text import HEADING, PAGE_BREAK, printable, shorten, without_marks


def cleaned(text: str) -> str:
    """Printable, apart from the marks."""
    pages = (page.split(HEADING) for page in text.split(PAGE_BREAK))
    return PAGE_BREAK.join(HEADING.join(map(printable, page)) for page in pages)


def unread(name: str, text: str) -> str:
    """A sentence on the pages that have no text, if there are any."""
    blank = [str(number) for number, page in enumerate(text.split(PAGE_BREAK), 1) if not page]
    if not (blank and text):
        return ""
    if len(blank) == 1:
        notice = _("Page {pages} of {name} has no text: it may be a scan, and was not read.")
    else:
        notice = _("Pages {pages} of {name} have no text: they may be scans, and were not read.")
    return notice.format(pages=shorten(", ".join(blank), 80), name=name)


def whole(name: str, text: str) -> str:
    """As a model or a person reads it, starting with what could not be read."""
    notice = unread(name, text)
    return (notice and f"({notice})\n\n") + without_marks(text)
