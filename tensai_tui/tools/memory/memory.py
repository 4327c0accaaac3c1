from tensai_tui.i18n import N_, _, ngettext
from tensai_tui.store.records import Back
from tensai_tui.text import estimate_tokens
from tensai_tui.tools import (
    Card,
    Care,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Question,
    Scoring,
    Slash,
    tool,
)

_LIST_TOKENS = 460


@tool(
    Level.LOCAL,
    title=N_("Remember"),
    offer=N_('Remember "{fact}"?'),
    help=N_("Saves a fact about you, which new chats are told."),
    slash=Slash("remember", "I am allergic to peanuts"),
    action=True,
    phrasing=Phrasing(asks={"fact": N_("What should I remember?")}),
    checks=Checks(scoring=Scoring(loose=("fact",))),
)
def remember(ctx: Context, fact: str) -> Plan:
    """Save a fact about the user."""

    async def save(card: Card) -> str:
        from tensai_tui.tools.recall import contradicted

        known = ctx.store.facts.all()
        old, saved = contradicted(known, fact), ctx.store.facts.add(fact)
        # Only its number, so that no copy outlives a `forget` (R10).
        card.back = Back("memory", [forget.name], {"id": 0 if saved in known else saved.id})
        if old and forget.name in ctx.enabled:
            offer = _('Does it replace "{fact}"?').format(fact=old.text)
            card.offer = Question(offer, offers={_("Replace"): (forget.name, {"fact": old.text})})
        # Not as it is stored, which would tell another program that it had guessed a fact.
        return _("Saved to memory: {fact}").format(fact=text)

    text = " ".join(fact.split())
    return Plan({"fact": text}, save)


@tool(
    Level.LOCAL,
    title=N_("List memory"),
    offer=N_("Show what I remember about you?"),
    help=N_("Lists the saved facts, newest first."),
    slash=Slash("facts"),
    care=Care(private=True),
    model=ForModel(needs_reading=True, in_words=True),
)
def list_memory(ctx: Context) -> Plan:
    """List the saved facts about the user."""
    facts = ctx.store.facts.all()
    if not facts:
        return Plan({}, _("No fact is saved."))
    lines = [_("Saved facts:")]
    while facts and estimate_tokens("\n".join([*lines, facts[-1].text])) < _LIST_TOKENS:
        lines.append(f"- {facts.pop().text}")
    if count := len(facts):
        more = ngettext("And {count} older fact.", "And {count} older facts.", count)
        lines.append(more.format(count=count))
    return Plan({}, "\n".join(lines))


@tool(
    Level.LOCAL,
    title=N_("Forget"),
    offer=N_('Forget "{fact}"?'),
    help=N_("Deletes one saved fact, after showing it to you."),
    slash=Slash("forget", "my allergy"),
    action=True,
    care=Care(private=True, confirms=True),
    phrasing=Phrasing(asks={"fact": N_("What should I forget?")}),
    checks=Checks(scoring=Scoring(loose=("fact",))),
)
def forget(ctx: Context, fact: str) -> Plan:
    """Delete one saved fact."""
    from tensai_tui.tools.recall import find_fact

    stored = find_fact(ctx.store.facts.all(), fact)

    async def delete(card: Card) -> str:
        ctx.store.facts.forget([stored.id])
        return _("Forgotten: {fact}").format(fact=stored.text)

    return Plan({"fact": stored.text}, delete, _("Forget this fact?") + "\n" + stored.text)


#: Every tool whose result can show a saved fact.
MEMORY_TOOLS = (remember.name, list_memory.name, forget.name)
