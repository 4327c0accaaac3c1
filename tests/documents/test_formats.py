"""R26: the text is what a person sees on the page."""

from datetime import date, timedelta
from email.message import EmailMessage

import pytest
from openpyxl.comments import Comment

from tensai_tui.documents.extract import extract_text
from tensai_tui.documents.formats.readers import blocks
from tensai_tui.documents.kinds import kind_of
from tensai_tui.documents.marks import unread, whole
from tensai_tui.documents.passages import split
from tests.support.office import docx, epub, open_document, pptx, run, xlsx


def read(data, kind):
    """A gap is written after an exclamation mark."""
    found = (each for each in blocks(data, kind) if each.role != "page" and each.text)
    return "\n".join("!" * (each.role == "gap") + each.text for each in found)


def field(data, code="", result=""):
    mark = '<r><fldChar fldCharType="{}">{}</fldChar></r>'.format
    return mark("begin", data) + code + mark("separate", "") + result + mark("end", "")


def cell(text, look=""):
    return f"<tc><tcPr>{look}</tcPr><p>{run(text)}</p></tc>"


def term(name, text):
    return f"<{name}>{run(text)}</{name}>"


IN_A_PARAGRAPH = [
    (f"{run('Owed: ')}<fldSimple>{run('17')}</fldSimple>", "Owed: 17"),
    (field("", run("code"), run("5 May")), "5 May"),
    (field('<ddList><result val="1"/><listEntry val="S"/><listEntry val="M"/></ddList>'), "M"),
    (field("<checkBox><checked/></checkBox>") + run("Tea"), "[x] Tea"),
    (f"<oMath><f>{term('num', 'a+b')}{term('den', '2')}</f></oMath>", "(a+b)/2"),
    (f"<oMath><sSup>{term('e', 'r')}{term('sup', '2')}</sSup></oMath>", "r^2"),
    (f"<r><ruby>{term('rt', 'なら')}{term('rubyBase', '奈良')}</ruby></r>", "奈良"),
    (run("Yes") + run(" no", "<vanish/>") + run("!", '<vanish val="0"/>'), "Yes!"),
    (run("Yes") + run(" no", '<rStyle val="Child"/>'), "Yes"),
    (run("1", "<strike/>") + run("2", "<dstrike/>") + run("9"), "~~12~~ 9"),
    (run("4 m") + run("2", '<vertAlign val="superscript"/>'), "4 m^2"),
    (run("8 ") + run("W", '<rFonts ascii="Symbol"/>'), "8 Ω"),
    ('<r><sym font="Symbol" char="F0B3"/></r>' + run("3"), "≥3"),
    (run("Fee") + '<r><footnoteReference id="7"/></r>' + run(" due"), "Fee[1] due\n[1] Net"),
    (f"{run('A')}<r><pict><txbxContent><p>{run('Box')}</p></txbxContent></pict></r>", "A\nBox"),
    ('<r><drawing><relIds r:dm="diagramData"/></drawing></r>', "Rinse\nDry"),
    (run("Map") + "<r><drawing><blip/></drawing></r>", "Map\n!pictures"),
]


@pytest.mark.parametrize(("body", "text"), IN_A_PARAGRAPH, ids=range(len(IN_A_PARAGRAPH)))
def test_a_word_paragraph(body, text):
    styles = """<style styleId="Secret"><rPr><vanish/></rPr></style>
        <style styleId="Child"><basedOn val="Secret"/></style>"""
    notes = f'<footnote id="7"><p>{run("Net")}</p></footnote>'
    steps = f"<p>{run('Rinse')}</p><p>{run('Dry')}</p>"
    file = docx(f"<p>{body}</p>", styles=styles, footnotes=notes, diagramData=steps)
    assert read(file, "docx") == text


def test_word_margins_and_embedded_parts():
    top, bottom = (f"<p>{run(text)}</p>" for text in ("Case 12", "Call us"))
    inner = "a.rtf", r"{\rtf1 Inner}"
    file = docx('<altChunk r:id="aFChunk"/>', header=top, footer=bottom, aFChunk=inner)
    assert read(file, "docx") == "Case 12\nInner\nCall us"


def test_word_lists_have_their_numbers():
    level = '<lvl ilvl="{}"><start val="{}"/><numFmt val="{}"/><lvlText val="{}"/></lvl>'.format
    levels = level(0, 3, "upperRoman", "%1.") + level(1, 1, "lowerLetter", "%1(%2)")
    lists = f"""<abstractNum abstractNumId="0">{levels}</abstractNum>
        <num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="0"/>
        <lvlOverride ilvl="0"><startOverride val="1"/></lvlOverride></num>"""
    item = f'<p><pPr><numPr><numId val="{{}}"/><ilvl val="{{}}"/></numPr></pPr>{run("x")}</p>'
    body = "".join(item.format(*each) for each in ["10", "11", "11", "10", "11", "20"])
    labels = read(docx(body, numbering=lists), "docx").split()[::2]
    assert labels == ["III.", "III(a)", "III(b)", "IV.", "IV(a)", "I."]


def test_a_word_value_stays_in_its_column():
    late, wide = '<trPr><gridBefore val="2"/></trPr>', '<gridSpan val="2"/>'
    rows = ["".join(map(cell, "ABC")), late + cell("1"), cell("Sum", wide) + cell("2")]
    table = "<tbl><tr>" + "</tr><tr>".join(rows) + "</tr></tbl>"
    assert read(docx(table), "docx") == "A | B | C\n| | 1\nSum | | 2"


def test_open_document_text():
    looks = 'text-position="33% 58%"', 'text-line-through-style="solid"', 'display="none"'
    styles = "".join(
        f'<style name="{n}"><text-properties {look}/></style>' for n, look in enumerate(looks)
    )
    styles += (
        '<list-style name="L"><n level="1" num-format="a" num-suffix=")" start-value="2"/>'
        "</list-style>"
    )
    span = '<span style-name="{}">{}</span>'.format
    note = "<note><note-citation>i</note-citation><note-body><p>Net</p></note-body></note>"
    body = f"""<p>2{span(0, 8)} at {span(1, 9)}7{note} each{span(2, " secret")}</p>
        <list style-name="L"><list-item><p>Oil</p></list-item></list>"""
    file = open_document(body, styles, "<master-page><footer><p>Ref 5</p></footer></master-page>")
    assert read(file, "odt") == "2^8 at ~~9~~ 7[i] each\n[i] Net\nb) Oil\nRef 5"


def test_an_open_document_sheet_unfolds_only_what_is_filled():
    one = '<table-cell number-columns-repeated="{}"><p>{}</p></table-cell>'.format
    row = '<table-row number-rows-repeated="{}">{}</table-row>'.format
    rows = row(1, one(1, "A") + one(2, "B")) + row(2, one(2, "") + one(1, 6) + one(999, ""))
    body = f'<spreadsheet><table name="May">{rows}{row(10**6, one(999, ""))}</table></spreadsheet>'
    assert read(open_document(body), "ods") == "May\nA | B | B\n| | 6\n| | 6"


@pytest.mark.parametrize(
    ("held", "pattern", "text"),
    [
        (date(2031, 3, 4), "dd/mm/yy", "2031-03-04"),
        (0.075, "0.0%", "7.5%"),
        (1234.5, '#,##0.00\\ "€"', "1234.50 €"),
        (-2.345, "[$£-809]0.00;[Red]-0.00", "-2.35 £"),
        (12000, '#,##0,"k"', "12 k"),
        (1_540_000, '0.0,,"M"', "1.5 M"),
        (1200, "00000", "01200"),
        (0.1 + 0.2, "General", "0.3"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
    ],
)
def test_an_excel_value_is_read_as_it_is_shown(held, pattern, text):
    def fill(book):
        book.active.cell(2, 2, held).number_format = pattern

    assert read(xlsx(fill), "xlsx") == f"Sheet\n{text}"


def test_what_a_workbook_does_not_give_is_said():
    def fill(book):
        book.active.append(["Tea", "=1+1"])
        book.active["A1"].comment = Comment("Green", "")
        book.create_sheet("Old").sheet_state = "hidden"

    text = extract_text("a.xlsx", xlsx(fill), "xlsx", enough=999).text
    assert unread("a.xlsx", text) == (
        "The hidden sheets of a.xlsx were not read: Old. "
        "Some formulas of a.xlsx were saved without their result, in: Sheet."
    )
    assert whole("a.xlsx", text).endswith(")\n\nSheet\nTea\n[comment on A1] Green")
    assert [each.text for each in split("a.xlsx", text)] == ["Sheet\nTea\n[comment on A1] Green"]


def test_slides_are_pages_in_the_order_shown():
    shape = '<sp><spPr><xfrm><off x="0" y="{}"/></xfrm></spPr><p>{}</p></sp>'.format
    first = (
        f'{shape(9, run("Low"))}{shape(1, run("High"))}<sp><ph type="title"/><p>{run("T")}</p></sp>'
    )
    file = pptx(first, f"<tbl><tr>{cell('a')}{cell('b')}</tr></tbl>")
    assert kind_of("", file) == "pptx"
    assert extract_text("a", file, "pptx", enough=99).text == "\x01T\nHigh\nLow\fa | b"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\ansicpg1251 \'e4\'e0 \u8364?", "да €"),
        (r"{\strike 9}7 m{\super 2}{\v  no} ok", "~~9~~ 7 m^2 ok"),
        (r"{\fonttbl{\f1\fcharset2 Symbol;}}5 {\f1 m}g", "5 µg"),
        (r"{\header Ref 5\par}Fee{\footnote Net} due", "Fee[1] due\nRef 5\n[1] Net"),
        (r"\trowd A\cell B\par C\cell\row\trowd\cell 2\cell\row End", "A | B C\n| 2\nEnd"),
    ],
)
def test_rich_text(source, text):
    assert read(rf"{{\rtf1{source if source[0] in '{' else ' ' + source}}}".encode(), "rtf") == text


@pytest.mark.parametrize(
    ("chapter", "text"),
    [
        (None, "!missing 2"),
        ('<x:html xmlns:x="http://www.w3.org/1999/xhtml"><x:p>1</x:p><x:p>2</x:p>', "1\n2"),
        ('<title/><p>Add <span epub:type="pagebreak">12</span>3 eggs', "Add 3 eggs"),
        ('<p>Add 3<a epub:type="noteref">1</a>', "Add 3[1]"),
        ("<svg><desc>No</desc><text>Up</text><text>Down</text></svg>", "Up\nDown"),
        ('<ol type="a" start="2"><li><p>Oil<li value="5">Salt</ol>', "b. Oil\ne. Salt"),
        ("<math><mfrac><mi>a</mi><mn>4</mn></mfrac></math>", "a/4"),
        ('<img src="page.png">', "!pictures"),
    ],
)
def test_a_chapter_of_a_book(chapter, text):
    assert read(epub("<p>Start", chapter, "<p>End"), "epub") == f"Start\n{text}\nEnd"


def test_a_mail_gives_every_part_that_a_mail_program_shows():
    mail, inner = EmailMessage(), EmailMessage()
    mail.set_content("Use HTML.")
    mail.add_alternative("<p>Gate 4", subtype="html")
    mail.add_attachment(b"x", "image", "png", filename="map.png", disposition="inline")
    mail.add_attachment("Row 9", disposition="inline")
    inner["Subject"] = "Seats"
    inner.set_content("Seat 2")
    mail.add_attachment(inner)
    assert read(bytes(mail), "eml") == "Gate 4\n!attachments map.png\nRow 9\nSubject: Seats\nSeat 2"


@pytest.mark.parametrize("end", [b"\n", b"\r", b" \r\n"])
def test_a_saved_page_gives_only_its_text(end):
    page = EmailMessage()
    page.set_content("<p>Fermé à midi", subtype="html", cte="quoted-printable")
    page.add_related("p {}", subtype="css")
    assert read(bytes(page).replace(b"\n", end), "mhtml") == "Fermé à midi"


ROWS = [("Port", "Fare", "Note")] + [(f"Isle{n}", str(n), "Calm. Or not. " * 3) for n in range(40)]
TABLES = {
    "a.docx": docx("<tbl>" + "".join(f"<tr>{''.join(map(cell, r))}</tr>" for r in ROWS) + "</tbl>"),
    "a.html": "<h1>Fares</h1><table>" + "".join("<tr><td>" + "<td>".join(row) for row in ROWS),
    "a.xlsx": xlsx(lambda book: [book.active.append(row) for row in [("Fares",), (), *ROWS]]),
    "a.csv": "Fares, by port\n\n" + "\n".join(map(";".join, ROWS)),
    "a.md": "# Fares\nPort | Fare | Note\n-|-|-\n" + "\n".join(map(" | ".join, ROWS[1:])),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_row_travels_whole_and_with_its_header(name):
    text = TABLES[name]
    if kind := kind_of(name[1:], b""):
        data = text.encode() if isinstance(text, str) else text
        text = extract_text(name, data, kind, enough=10**6).text
    passages = [each.in_context for each in split(name, text) if "Calm" in each.text]
    assert len(passages) > 3
    assert all(each.count("Port") == 1 for each in passages)
    assert all(each.count("Or not.") == 3 * each.count("Isle") for each in passages)
