from tensai_tui.i18n import N_, _
from tensai_tui.store.records import Back
from tensai_tui.text import shorten
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Scoring,
    Slash,
    ToolError,
    Trial,
    tool,
)

#: Android passes the text in a 1 MB buffer, and Termux:API does not report an overflow.
COPY_LENGTH = 100_000


@tool(
    Level.LOCAL,
    title=N_("Read the clipboard"),
    offer=N_("Read the clipboard?"),
    help=N_("Reads the text that you last copied."),
    slash=Slash("clipboard"),
    needs=("termux-clipboard-get",),
    care=Care(private=True, outside=True),
    model=ForModel(needs_reading=True),
    checks=Checks(trial=Trial(30, {}, N_("Shows the clipboard."), N_("Is that right?"))),
)
def read_clipboard(ctx: Context) -> Plan:
    """Read the text the user copied."""
    return Plan({}, _read)


async def _read(card: Card) -> str:
    from tensai_tui.termux import api, system

    if (text := await api.call("termux-clipboard-get")).strip():
        return _("The clipboard holds:") + "\n" + text
    if system.over_ssh():
        problem = _(
            "The clipboard reads empty. Android hides it while Termux is in the background, as "
            "over SSH: bring Termux to the front, or paste the text here."
        )
        raise ToolError(problem)
    return _("The clipboard is empty, or Android hid it because Termux was not in front.")


@tool(
    Level.LOCAL,
    title=N_("Copy text"),
    offer=N_('Copy[ "{text}"] to the clipboard?'),
    help=N_("Puts a text on the clipboard."),
    slash=Slash("clip", "see you at noon"),
    needs=("termux-clipboard-set",),
    action=True,
    phrasing=Phrasing(asks={"text": N_("What should I copy?")}, quotes=lambda arguments: "text"),
    model=ForModel(inferred=("text",)),
    checks=Checks(
        trial=Trial(
            20,
            {"text": "tensai test"},
            N_('Replaces the clipboard with "tensai test".'),
            N_("Long-press and Paste to see. Is it there?"),
        ),
        scoring=Scoring(loose=("text",)),
    ),
)
def copy_text(ctx: Context, text: str) -> Plan:
    """Copy text to the clipboard."""
    from tensai_tui.termux import api

    if len(text) > COPY_LENGTH:
        problem = _("This text is too long: the limit is {limit} characters.")
        raise ToolError(problem.format(limit=COPY_LENGTH))

    async def copy(card: Card) -> str:
        await api.call("termux-clipboard-set", stdin=text)
        # What it held is not kept: that is often a password.
        card.back = Back("device", [read_clipboard.name], {"copied": text})
        return _("Copied to the clipboard: {text}").format(text=shorten(text, 120))

    return Plan({"text": text}, copy, summary=shorten(text, 60))
