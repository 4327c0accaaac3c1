import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.widgets import markdown

PIECES = [
    "word ", "**bold** ", "`code` ", "\n", "\n\n", "- ", "1. ", "2", "> ", "# ", "```\n", "```py\n",
    "| a | b |\n", "|---|---|\n", "    ", "\t", "漢字", "x" * 60, "[a](https://a.example)", "---",
]  # fmt: skip
documents = st.lists(st.sampled_from(PIECES), max_size=25)


def drawn(text, width=48):
    return [line.plain.rstrip() for line in markdown.draw(text, width)]


def test_code_wraps_and_loses_nothing():
    code = "    result = some_function(first_argument, second_argument) + " + "y" * 70
    lines = drawn(f"```python\n{code}\n```")
    assert lines[1].startswith("     result") and lines[2].startswith(" ↪ ")
    assert "".join(lines[1:]).replace("↪", "").replace(" ", "") == code.replace(" ", "")


def test_a_table_that_fits_has_columns():
    assert drawn("| City | km |\n|-|-|\n| Lyon | 465 |") == ["City  km", "────  ───", "Lyon  465"]


def test_a_table_too_wide_becomes_records():
    head = "| Name | Population | Country | Language | Currency |\n|-|-|-|-|-|\n"
    lines = drawn(head + "| Ouagadougou | 2,453,496 | Burkina Faso | French | CFA franc |")
    assert lines[:2] == ["│ Name: Ouagadougou", "│ Population: 2,453,496"]


def test_code_with_no_fence_keeps_its_indentation():
    assert drawn("def f():\n    return 1") == ["def f():", "\xa0" * 4 + "return 1"]


def test_verses_keep_their_lines_and_html_stays_text():
    assert drawn("Roses <b>are</b>\nred") == ["Roses <b>are</b>", "red"]


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4, (1+2)*(3+4)*5, x**2 + y**2",
        "__init__ and a.__dict__",
        "$5 and $10, $5-$10, 5$ ou 10$, 5$/kg",
        "$ 5 or $ 6, US$5, $HOME/$USER, $$ or $$$",
        r"C:\new\times and $\frac{1}{",
    ],
)
def test_signs_that_are_no_markup_stay(text):
    assert drawn(text) == [text]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**5**km, **2*3**, __two words__", "5km, 2*3, two words"),
        (r"\frac{1}{2} of $x^2$ costs $5", "1/2 of x² costs $5"),
        (r"$$\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}$$", "(-b ± √(b² - 4ac))/(2a)"),
        (r"\(2\frac{1}{2} \div \frac{3}{4}\), $\frac{1}{2}x$", "2 1/2 ÷ (3/4), (1/2)x"),
        ("\\[\n15\\% \\times \\sqrt[3]{8} = \\boxed{0.3}\n\\]", "15% × ³√8 = 0.3"),
        (r"$e^{i\pi}$, $H_2O$, $90^\circ$, `$x^2$`", "e^(iπ), H₂O, 90°, $x^2$"),
    ],
)
def test_emphasis_and_formulas_are_read(text, shown):
    assert drawn(text) == [shown]


def test_a_bare_address_is_a_link_and_a_file_name_is_not():
    assert markdown.links("See https://example.org/a or main.py") == ["https://example.org/a"]


def test_deep_nesting_is_drawn():
    assert drawn("> " * 15 + "deep", 38)[0].endswith("deep")
    assert drawn("*a " * 2000 + "b" + " c*" * 2000)


@given(documents, st.integers(36, 100))
def test_no_line_is_wider_than_the_screen(pieces, width):
    assert all(line.cell_len <= width for line in markdown.draw("".join(pieces), width))


@given(documents)
def test_streaming_draws_what_drawing_at_once_does(pieces):
    stream, text = markdown.Stream(48), ""
    for piece in pieces:
        text += piece
        assert [line.plain.rstrip() for line in stream.draw(text)] == drawn(text)
