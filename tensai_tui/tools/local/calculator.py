from tensai_tui.i18n import N_
from tensai_tui.tools import Context, Level, Slash, tool


@tool(
    Level.LOCAL,
    title=N_("Calculator"),
    help=N_("Works out arithmetic, powers, roots and percentages exactly."),
    slash=Slash("calc", "15% of 80"),
    pure=True,
)
async def calculate(ctx: Context, expression: str) -> str:
    """Calculate a math expression."""
    from tensai_tui.language import arithmetic

    calculation = arithmetic.calculate(expression, ctx.language)
    value = calculation.value
    ctx.understood(result=int(value) if value == int(value) else float(f"{float(value):.12g}"))
    return str(calculation)
