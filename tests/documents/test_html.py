import pytest

from tensai_tui.documents.formats.html import page_text
from tensai_tui.text import without_marks

ROWS = "<table><tr><td>Day<td>Room<tr><td>Mon<td>4</table>"
STYLES = """<style>/* .a {display:none} */ .gone, #old { DISPLAY : none } .menu {display: none}
@media print { .screen {display: none} } @media (min-width: 9em) { .menu {display: block} }
.late {visibility: hidden}</style>"""

SHOWN = {
    "2<sup>10</sup> m<sup>2</sup> 10<sup>−3</sup> 2<sup>n+1</sup>": "2^10 m^2 10^−3 2^(n+1)",
    "$19<sup>95</sup>, x<sup><i>n</i></sup>, 3<sup>2</sup>4": "$19^95, x^n, 3^(2)4",
    "1<sup>st</sup> 1<sup>er</sup> 2<sup>e</sup> Tea<sup>®</sup>": "1st 1er 2e Tea®",
    "H<sub>2</sub>O 101<sub>2</sub> 2<sup>1</sup>/<sub>4</sub> cups": "H2O 101_2 2 1/4 cups",
    "<s>12</s>9 or <strike>7</strike>5": "~~12~~ 9 or ~~7~~ 5",
    '<span style="text-decoration:line-through">30</span><b>25</b>': "~~30~~ 25",
    'Open<p style="color:red; Display: None">Shut<b>!</b><p hidden>Gone<p>now': "Open\nnow",
    f'{STYLES}<p class="x gone">1<p id=old>2<p class=late>3<p class="a menu screen">4': "4",
    "<title>Tides</title><main>High at six</main>": "Tides\nHigh at six",
    '<body style="display:none">Until a script runs': "Until a script runs",
    "<form>Code<input value='A&lt;7'><input type=hidden value=h><input type=password value=p>": (
        "Code A<7"
    ),
    "<input type=checkbox checked>Tea<input type=radio>Milk": "[x] Tea [ ] Milk",
    "<select><option>S<option selected>M</select><select><option>Red<option>Blue</select>": "M Red",
    "<table><tr><td rowspan=2>Mon<td colspan=2>Art<td>9<tr><td>Gym<td>B<td>10</table>": (
        "Mon | Art | | 9\n| Gym | B | 10"
    ),
    "<table><tr><td><p>Gas<td><p>31<br>euros<tr><td>Tea<td>4</table>": "Gas | 31 euros\nTea | 4",
    "<div>" * 5000 + f"9<sup>2</sup><p hidden>No</p>{ROWS}": "9^2\nDay | Room\nMon | 4",
    "<font>" * 5000 + "One<p>Two" + "</font>" * 5000 + "</html><p>End": "One\nTwo\nEnd",
}


@pytest.mark.parametrize("only_article", [False, True])
@pytest.mark.parametrize("html", SHOWN, ids=range(len(SHOWN)))
def test_the_text_says_what_a_browser_shows(html, only_article):
    assert without_marks(page_text(html, only_article=only_article)) == SHOWN[html]


def test_a_long_article_keeps_its_marks_and_its_fields():
    story = "<p>The ferry leaves at dawn, weather allowing, and calls at each island in turn." * 10
    html = f"<nav>Home</nav><form><article>{story}<p>Fare: <del>8</del>6, ref <input value=Z9>"
    text = page_text(html, only_article=True)
    assert text.startswith("The ferry") and text.endswith("Fare: ~~8~~ 6, ref Z9")


def test_a_huge_table_is_not_searched_for_an_article(monkeypatch):
    monkeypatch.delattr("readability.Document.summary")
    text = page_text("<table>" + "<tr><td>1<td>2" * 7000, only_article=True)
    assert without_marks(text).splitlines() == ["1 | 2"] * 7000
