from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tensai_tui.language.arithmetic import calculate
from tensai_tui.language.phrase import NotUnderstood
from tests.language.test_moments import cases

RESULTS = {
    "3817 * 2946 = 11244882": "3817 times 2946|3,817 x 2,946|3 817 fois 2 946|What is 3817*2946?",
    "2^10 = 1024": "2^10|2**10|2¹⁰|two to the power of ten|2 puissance 10",
    "15% of 80 = 12": "15% of 80|15 % de 80|fifteen percent of eighty|quinze pour cent de 80 €",
    "1.5 * 4 = 6": "1,5 × 4|1.5*4=",
    "80 + 15% of 80 = 92": "80 + 15%",
    "50 - 20% of 50 = 40": "20% off 50",
    "100 - 10% of 100 - 10% of 90 = 81": "100 - 10% - 10%",
    "10% + 5% = 0.15": "10% + 5%",
    "10 mod 3 = 1": "10 % 3|10 modulo 3",
    "sqrt(144) = 12": "sqrt(144)|√144|the square root of 144|racine carrée de 144|math.sqrt(144)",
    "2 * 3^2 = 18": "2*3^2",
    "-2^2 = -4": "-2^2|−2²",
    "2^3^2 = 512": "2^3^2",
    "2^-2 = 0.25": "2^-2",
    "2 * (3 + 4) = 14": "2(3+4)|2 * [3 + 4]",
    "0.1 + 0.2 - 0.3 = 0": "0.1+0.2-0.3",
    "10 / 3 = 3.33333333333": "10 ÷ 3|10 divided by 3|dix divisé par trois",
    "(1 + 1 / 2) * 2 = 3": "1½ × 2|1 1/2 * 2",
    "2^64 = 18446744073709551616": "2^64",
    "100! = 9.33262154439e+157": "100!",
    "7 + 1 = 8": "007 + 1",
    "sin(30°) = 0.5": "sin(30°)|sin 30 degrees",
    "sin(30 rad) = -0.988031624093": "sin(30)",
    "cos(pi / 2) = 0": "cos(π/2)",
    "log(1000, base 10) = 3": "log(1000)",
    "round(2.5) = 3": "round(2.5)",
    "max(1, 200) = 200": "max(1,200)|max(1; 200)",
}


@pytest.mark.parametrize(("text", "result"), cases(RESULTS))
def test_results(text, result):
    assert str(calculate(text)) == result


REFUSALS = {
    "too large": "9**9**9|9^9^9^9|10**5000|99999999!|1e999999999|exp(1000)|round(1, 9^9)",
    "too small": "0.5^5000",
    "Division by zero": "1/0|5 mod 0|0^-1|tan(90°)",
    "no real result": "sqrt(-1)|(-8)^0.5|ln(0)|2.5!",
    "Unexpected": "__import__('os')|x = 3|1;2|(1).real|'a'*9|2 3|lambda: 1",
    "incomplete": "2 +|(2|pow(2)",
    "nested too deeply": "(" * 900,
}


@pytest.mark.parametrize(("text", "cause"), cases(REFUSALS))
def test_refusals(text, cause):
    with pytest.raises(NotUnderstood, match=cause):
        calculate(text)


def joined(parts):
    (left, a), operator, (right, b) = parts
    value = {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b else None}[operator]
    return (left, a) if value is None else (f"({left} {operator} {right})", value)


@given(
    st.recursive(
        st.decimals(-9999, 9999, places=2).map(lambda number: (str(number), Fraction(number))),
        lambda inner: st.tuples(inner, st.sampled_from("+-*/"), inner).map(joined),
        max_leaves=12,
    )
)
def test_results_are_exact_and_the_echo_means_the_same(tree):
    text, value = tree
    assert calculate(text).value == calculate(calculate(text).expression).value == value


async def test_the_chats_language_settles_a_comma(run):
    english = await run("calculate", {"expression": "1,250 * 4"}, said=["What is this?"])
    french = await run("calculate", {"expression": "1,250 * 4"}, said=["Combien ça fait ?"])
    assert (english.values, french.values) == ({"result": 5000}, {"result": 5})
