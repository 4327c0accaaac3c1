"""A mail, and a page that a browser saved as one."""

import codecs
from collections.abc import Iterator
from email import message_from_bytes, policy
from typing import Any

from tensai_tui.documents.blocks import Block
from tensai_tui.documents.formats import markup

_HEADERS = ("From", "To", "Cc", "Date", "Subject")
_SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature")


def _parsed(data: bytes) -> Any:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    # Spaces at the end of a line would undo a header or a soft line break.
    lines = data.removeprefix(codecs.BOM_UTF8).lstrip().splitlines()
    return message_from_bytes(b"\n".join(map(bytes.rstrip, lines)), policy=policy.default)


def read(data: bytes) -> Iterator[Block]:
    return _message(_parsed(data))


def saved_page(data: bytes) -> Iterator[Block]:
    """The page, then its frames. The other parts are its styles and pictures."""
    for part in _parsed(data).walk():
        if part.get_content_subtype() in ("html", "xhtml+xml"):
            yield from _body(part)


def _message(mail: Any) -> Iterator[Block]:
    yield from (Block("paragraph", f"{name}: {mail[name]}") for name in _HEADERS if name in mail)
    yield from _part(mail)


def _part(part: Any) -> Iterator[Block]:
    kind = part.get_content_type()
    if kind == "message/rfc822":
        yield Block("paragraph", "")
        yield from _message(part.get_payload(0))
    elif kind == "multipart/alternative" and part.is_multipart():
        # A mail program shows the last. Any of them may be a stub that points to another.
        versions = [list(_part(each)) for each in part.get_payload()]
        sizes = [sum(len(b.text) for b in each if b.role != "gap") for each in versions]
        full = [each for each, n in zip(versions, sizes, strict=True) if 3 * n >= max(sizes)]
        yield from full[-1] if full else ()
    elif part.is_multipart():
        for each in part.get_payload():
            yield from _part(each)
    elif kind in ("text/plain", "text/html") and not part.is_attachment():
        yield Block("paragraph", "")
        yield from _body(part)
    elif kind not in _SIGNATURES:
        yield Block("gap", f"attachments {part.get_filename() or kind}")


def _body(part: Any) -> Iterator[Block]:
    reader = markup.text if part.get_content_subtype() == "plain" else markup.page
    return reader(part.get_payload(decode=True), part.get_content_charset(""))
