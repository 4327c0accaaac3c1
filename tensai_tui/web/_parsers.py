"""The child process of `extract`: a document on stdin; its text, or a problem's name, on stdout."""

import io
import signal
import sys
from typing import Any, NoReturn

_UNPACKED_BYTES = 5_000_000
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
# Browsers read a page that says Latin-1 as Windows-1252, which has letters where it has controls.
_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}


def _fail(problem: str) -> NoReturn:
    sys.stdout.write(problem)
    sys.exit(1)


def _markup(data: bytes, kind: str, charset: str) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    from tensai_tui.web._html import page_text

    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    encodings = list(filter(None, [charset, "utf-8", declared, "cp1252"]))
    text = UnicodeDammit(data, user_encodings=encodings, is_html=True).unicode_markup or ""
    text = text.translate(_WINDOWS)
    return text.strip() if kind == "text" else page_text(text, only_article=kind == "article")


def _word(data: bytes) -> str:
    from zipfile import ZipFile

    import mammoth

    from tensai_tui.web._html import page_text

    if data.startswith(_OFFICE_CONTAINER):
        _fail("encrypted")
    parts = ZipFile(io.BytesIO(data)).infolist()
    if any(part.file_size > 4 * _UNPACKED_BYTES for part in parts):
        _fail("complex")
    html = mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda _image: []).value
    return page_text(html, only_article=False)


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
            lines = [page.extract_text().replace("\f", "\n"), *_filled_fields(page)]
            pages.append("\n".join(lines).strip())
            if (enough := enough - len(pages[-1])) < 0:
                break
    except FileNotDecryptedError:
        _fail("encrypted")
    except DependencyError:
        _fail("no_cipher")
    except LimitReachedError:
        _fail("complex")
    return "\f".join(pages) if any(pages) else _fail("scanned")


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


def main(kind: str, charset: str, enough: str, seconds: str) -> None:
    signal.alarm(int(seconds))  # Ends this process even if its parent was killed.
    data = sys.stdin.buffer.read()
    if kind == "pdf":
        text = _pdf(data, int(enough))
    else:
        text = _word(data) if kind == "docx" else _markup(data, kind, charset)
    sys.stdout.buffer.write((text or _fail("empty")).encode(errors="replace"))


if __name__ == "__main__":
    main(*sys.argv[1:])
