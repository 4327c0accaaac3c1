from tensai_tui.i18n import N_
from tensai_tui.tools import Checks, Context, Example, ForModel, Level, Phrasing, Plan, Slash, tool
from tensai_tui.tools.sums._typed import is_typed_sum


@tool(
    Level.LOCAL,
    title=N_("Calculator"),
    offer=N_("Work out {expression}?"),
    help=N_("Works out arithmetic, powers, roots and percentages exactly."),
    slash=Slash("calc", "15% of 80"),
    phrasing=Phrasing(asks={"expression": N_("What should I work out?")}),
    model=ForModel(
        in_words=True,
        is_typed=is_typed_sum,
        examples=(
            Example(
                120,
                "What's 52 times 341?",
                "calculate",
                {"calculate": {"expression": "52 * 341"}},
                "52 * 341 = 17732",
                "52 * 341 = 17732.",
            ),
        ),
    ),
    checks=Checks(timed=N_("What is 17% of 2340?")),
)
def calculate(ctx: Context, expression: str) -> Plan:
    """Calculate a math expression."""
    from tensai_tui.language import arithmetic

    calculation = arithmetic.calculate(expression, ctx.language)
    value = calculation.value
    result = int(value) if value == int(value) else float(f"{float(value):.12g}")
    return Plan({"result": result}, str(calculation), summary=str(calculation))
