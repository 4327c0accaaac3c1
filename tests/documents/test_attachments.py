import io
import os
from email.message import EmailMessage
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from pypdf import PdfWriter

from tensai_tui.documents import attachments, extract
from tensai_tui.documents.attachments import MAX_TEXT_BYTES, Attachment, read_attachment
from tensai_tui.documents.marks import whole
from tensai_tui.errors import UsageError
from tests.support.pdf import make_pdf

NOTE = "# Crème brûlée\n\n    4 œufs, 2 €\n"
PAGE = """<html><head><meta charset="{}"><title>Menu</title><style>p {{}}</style></head>
<body><nav>Home</nav><script>track()</script><!-- draft -->
<p>Crème <b>brûlée</b>
  &amp; thé</p><table><tr><th>Dish</th><th>Price</th></tr><tr><td>Flan</td><td>2 €</td></tr></table>
<pre>if hot:
    wait()</pre></body></html>"""
PAGE_TEXT = "Menu\nHome\nCrème brûlée & thé\n\x02Dish | Price\n\x03Flan | 2 €\nif hot:\n    wait()"


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def attach(tmp_path, warnings):
    def attach(name, data):
        (tmp_path / name).write_bytes(data)
        return read_attachment(tmp_path / name, warnings.append)

    return attach


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(attach, encoding, newline):
    data = NOTE.replace("\n", newline).encode(encoding)
    assert attach("note.md", data) == Attachment("note.md", NOTE)


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("utf-8", "utf-8-sig"), ("windows-1252", "cp1252"), ("", "utf-16"), ("utf-16", "utf-8")],
)
def test_html_gives_all_its_visible_text(attach, declared, encoding):
    data = PAGE.format(declared).replace("\n", "\r\n").encode(encoding)
    assert attach("MENU.HTM", data).text == PAGE_TEXT


@pytest.mark.parametrize("name", ["prices.csv", "prices.html"])
@pytest.mark.parametrize("encoding", ["cp1252", "cp1250", "mac_roman"])
def test_an_old_encoding_that_is_not_declared_is_refused_with_the_fix(attach, name, encoding):
    with pytest.raises(UsageError, match="save it as UTF-8"):
        attach(name, "Thé;3 €".encode(encoding))


def test_a_pdf_is_known_by_its_content(attach):
    assert attach("download", make_pdf("Loyer payé", "Page two")).text == "Loyer payé\fPage two"


@pytest.mark.parametrize("cipher", ["RC4-128", "AES-256"])
def test_a_pdf_that_opens_without_a_password_is_read(attach, cipher):
    assert attach("bill.pdf", make_pdf("Total", password="", cipher=cipher)).text == "Total"


def test_the_user_and_the_model_are_told_of_pages_with_no_text(attach, warnings):
    text = attach("deed.pdf", make_pdf("", "Terms", "", "Seal")).text
    assert warnings == [
        "Pages 1, 3 of deed.pdf have no text: they may be scans, and were not read."
    ]
    assert whole("deed.pdf", text) == f"({warnings[0]})\n\nTerms\n\nSeal"


def test_what_was_typed_into_a_pdf_form_is_read(attach):
    writer = PdfWriter(io.BytesIO(make_pdf("Claim")))
    field = {"/Subtype": "/Widget", "/T": "Town", "/V": "Nîmes"}
    writer.add_annotation(0, field)
    writer.write(file := io.BytesIO())
    assert attach("claim.pdf", file.getvalue()).text == "Claim\nTown: Nîmes"


def word_file(body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        document = f'<document xmlns="{space}"><body>{body}</body></document>'
        archive.writestr("word/document.xml", document)
    return file.getvalue()


def test_a_word_document_gives_its_present_text_and_its_rows(attach):
    changed = "<del><r><delText>May</delText></r></del><ins><r><t>June</t></r></ins>"
    cells = "<tr><tc><p><r><t>{}</t></r></p></tc><tc><p><r><t>{}</t></r></p></tc></tr>".format
    body = f"<p><r><t>Due in </t></r>{changed}</p><tbl>{cells('Gas', 31)}{cells('Thé', 4)}</tbl>"
    assert attach("download", word_file(body)).text == "Due in June\n\x02Gas | 31\n\x03Thé | 4"


@pytest.mark.parametrize("label", ["ISO-8859-1", "us-ascii"])
def test_a_western_page_is_read_as_a_browser_reads_it(attach, label):
    page = f'<meta charset="{label}"><p>Œuf – 2 €'.encode("cp1252")
    assert attach("menu.html", page).text == "Œuf – 2 €"


def test_escape_codes_are_dropped(attach):
    assert attach("build.log", b"\x1b[1;32mok\x1b[0m\x1bc\x07").text == "okc"


REFUSED = {
    "photo.png": (b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
    "blank.txt": (b"\xef\xbb\xbf\r\n", "no text"),
    "blank.html": (b"", "no text"),
    "scan.pdf": (make_pdf(""), "scan"),
    "locked.pdf": (make_pdf("Total", password="secret"), "encrypted"),
    "cut.pdf": (make_pdf("Total")[:200], "damaged"),
    "cut.docx": (word_file("")[:50], "damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "old.xlsx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Office format"),
    "bomb.docx": (word_file(" " * 31_000_000), "too large or complex"),
    "long.txt": (b"a" * (MAX_TEXT_BYTES + 1), "more than 5 MB"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(attach, name):
    data, cause = REFUSED[name]
    with pytest.raises(UsageError, match=f"{name}.*{cause}"):
        attach(name, data)


def test_a_pdf_with_too_much_text_is_refused_and_not_cut(attach, monkeypatch):
    monkeypatch.setattr(attachments, "MAX_TEXT_BYTES", 20)
    with pytest.raises(UsageError, match="more than 5 MB of text"):
        attach("long.pdf", make_pdf(*["word " * 3] * 4))


def test_a_file_at_the_limit_is_read(attach):
    assert len(attach("long.txt", b"a" * MAX_TEXT_BYTES).text) == MAX_TEXT_BYTES


def test_a_document_that_takes_too_long_is_given_up(attach, monkeypatch, tmp_path):
    (tmp_path / "pdfinfo").write_text("#!/bin/sh\nexec /bin/sleep 600\n")
    (tmp_path / "pdfinfo").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(extract, "SECONDS", 1)
    with pytest.raises(UsageError, match="too large or complex"):
        attach("slow.pdf", make_pdf("word"))


def test_what_could_block_or_never_end_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", Path("/dev/zero"), tmp_path):
        with pytest.raises(UsageError, match="ordinary file"):
            read_attachment(path, print)


@pytest.mark.parametrize("path", ["/no/such/file", "~no-such-user/file", "a\0b"])
def test_a_wrong_path_is_a_usage_error(path):
    with pytest.raises(UsageError, match="Cannot read"):
        read_attachment(Path(path), print)


def archive(**parts):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as zipped:
        for name, text in parts.items():
            zipped.writestr(name, text)
    return file.getvalue()


def odt(body, **parts):
    return archive(**{"content.xml": f"<d xmlns='urn:x'><body>{body}</body></d>"}, **parts)


def epub(first, **parts):
    package = """<package><item id="a" href="a%20b.html"/><item id="z" href="z"/>
        <itemref idref="z"/><itemref idref="a"/></package>"""
    container = "<container><rootfile full-path='book/p.opf'/></container>"
    files = {"book/p.opf": package, "book/a b.html": "<h1>Two</h1>Thé", "book/z": first}
    return archive(**{"META-INF/container.xml": container}, **files, **parts)


def test_an_open_document_keeps_its_headings_and_not_its_deletions(attach):
    body = "<tracked-changes><p>old</p></tracked-changes><h>Rent</h><p>9<s/>€ &lt;b&gt;</p>"
    assert attach("a.odt", odt(body)).text == "\x01Rent\n9 € <b>"


def test_a_book_is_read_in_its_own_order(attach):
    assert attach("a.epub", epub("<p>One")).text == "One\n\n\x01Two\nThé"


def test_a_mail_gives_its_body_and_names_what_it_carries(attach, warnings):
    mail = EmailMessage()
    mail["Subject"] = "Été"
    mail.set_content("<p>À <b>bientôt</b>", subtype="html", charset="latin-1", cte="base64")
    mail.add_attachment(b"%PDF", "application", "pdf", filename="bill.pdf")
    assert attach("a.eml", bytes(mail)).text.endswith("Subject: Été\n\nÀ bientôt")
    assert warnings == ["The attachments of a.eml were not read: bill.pdf"]


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("bomb.odt", lambda: odt(" " * 31_000_000), "too large"),
        ("bomb.epub", lambda: epub(" " * 31_000_000), "too large"),
        ("drm.epub", lambda: epub("x", **{"META-INF/encryption.xml": "a%20b.html"}), "encrypted"),
        ("huge.pdf", lambda: bytes(50_000_001), "50 MB"),
    ],
)
def test_a_locked_or_oversized_archive_is_refused(attach, name, make, cause):
    with pytest.raises(UsageError, match=cause):
        attach(name, make())


def test_a_large_file_with_little_text_is_read(attach):
    assert attach("a.odt", odt("<p>Hi</p>", picture=os.urandom(1_500_000))).text == "Hi"
