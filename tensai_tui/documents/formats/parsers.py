"""The child process of `extract`: a document on stdin; its text, or a problem's name, on stdout."""

import codecs
import io
import re
import resource
import signal
import sys
from typing import Any, NoReturn, cast

from tensai_tui.text import PAGE_BREAK

_UNPACKED_BYTES = 5_000_000
_MEMORY_BYTES = 800_000_000
_SLOWEST_CHARACTERS_A_SECOND = 5000
# In thousandths of the font's size. Left to guess it, pypdf runs the words of tight lines together.
_SPACE_WIDTH = 250
_MAIL_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
# A tag that can be read as ASCII is not in UTF-16, whatever it says.
_DECLARED = re.compile(
    rb"""(?i)<(?:meta|\?xml)[^<>]*(?:charset|encoding)\s*=[\s"']*(?!utf-16)([\w-]+)"""
)


def _fail(problem: str) -> NoReturn:
    sys.stdout.write(problem)
    sys.exit(1)


def _markup(data: bytes, kind: str, charset: str) -> str:
    from webencodings import decode, lookup

    from tensai_tui.documents.formats.html import page_text

    tag = None if kind == "text" else _DECLARED.search(data)
    declared = lookup(charset) or (tag and lookup(tag[1].decode()))
    try:
        text: str = decode(data, declared or "utf-8", "replace" if declared else "strict")[0]
    except UnicodeDecodeError:
        _fail("encoding")
    text = text.replace(PAGE_BREAK, "\n")
    return text.strip() if kind == "text" else page_text(text, only_article=kind == "article")


def _archive(data: bytes, kind: str) -> str:
    from tensai_tui.documents.formats import archives
    from tensai_tui.documents.formats.html import page_text

    if data.startswith(_OFFICE_CONTAINER):
        _fail("encrypted")
    try:
        if kind == "epub":
            texts = (_markup(chapter, "html", "") for chapter in archives.chapters(data))
            return "\n\n".join(map(_earning_time, filter(None, texts)))
        html = archives.word(data) if kind == "docx" else archives.open_document(data)
    except archives.TooLarge:
        _fail("complex")
    except archives.Encrypted:
        _fail("encrypted")
    return page_text(html, only_article=False)


def _mail(data: bytes) -> str:
    """After a form feed come the names of its attachments, which are not read."""
    from email import message_from_bytes, policy

    mail = message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=policy.default)
    lines = [f"{name}: {mail[name]}" for name in _MAIL_HEADERS if name in mail]
    if body := mail.get_body(("plain", "html")):
        kind = "html" if body.get_content_subtype() == "html" else "text"
        content = cast(bytes, body.get_payload(decode=True))
        lines += ["", _markup(content, kind, body.get_content_charset(""))]
    files = ", ".join(filter(None, (part.get_filename() for part in mail.walk())))
    return "\n".join(lines) + PAGE_BREAK + files


def _earning_time(text: str) -> str:
    """A long document may take long, as long as text keeps coming out of it."""
    left, _interval = signal.getitimer(signal.ITIMER_REAL)
    signal.setitimer(signal.ITIMER_REAL, left + len(text) / _SLOWEST_CHARACTERS_A_SECOND)
    return text


def _pdf(data: bytes, enough: int) -> str:
    """With a form feed between pages."""
    import pypdf
    from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

    filters = ("zlib", "lzw", "run_length", "brotli", "array_based_stream")
    limits: dict[str, Any] = {f"{f}_maximum_output_length": _UNPACKED_BYTES for f in filters}
    pypdf.overwrite_configuration(**limits)
    pages: list[str] = []
    try:
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            text = page.extract_text(space_width=_SPACE_WIDTH).replace(PAGE_BREAK, "\n")
            lines = [text, *_filled_fields(page)]
            pages.append(_earning_time("\n".join(lines).strip()))
            if (enough := enough - len(pages[-1])) < 0:
                break
    except FileNotDecryptedError:
        _fail("encrypted")
    except DependencyError:
        _fail("no_cipher")
    except LimitReachedError:
        _fail("complex")
    return PAGE_BREAK.join(pages) if any(pages) else _fail("scanned")


def _filled_fields(page: Any) -> list[str]:
    """What was typed into a form is no part of its page's text."""
    from pypdf.generic import DictionaryObject

    lines = []
    for annotation in page.annotations or ():
        if isinstance(field := annotation.get_object(), DictionaryObject):
            name, value = (field.get_inherited(key, "") for key in ("/T", "/V"))
            if isinstance(value, str) and value not in ("", "/Off"):
                lines.append(f"{name}: {value.removeprefix('/')}")
    return list(dict.fromkeys(lines))


def _text(data: bytes, kind: str, charset: str, enough: int) -> str:
    if kind == "pdf":
        return _pdf(data, enough)
    if kind in ("docx", "odt", "epub"):
        return _archive(data, kind)
    return _mail(data) if kind == "eml" else _markup(data, kind, charset)


def main(kind: str, charset: str, enough: str, seconds: str) -> None:
    signal.alarm(int(seconds))  # Ends this process even if its parent was killed.
    if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    try:
        text = _text(sys.stdin.buffer.read(), kind, charset, int(enough))
    except MemoryError:
        _fail("complex")
    sys.stdout.buffer.write((text or _fail("empty")).encode(errors="replace"))


if __name__ == "__main__":
    main(*sys.argv[1:])
