"""The chat's status line: the model, the levels that are on, the context used and the speed."""

from rich.text import Text

from tensai_tui.agent.events import Done, Progress
from tensai_tui.engine import installation
from tensai_tui.engine.protocol import ModelSpec
from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten
from tensai_tui.widgets.lines import spread, styled, tap, wrap

_LEVELS = {"local": N_("local"), "phone": N_("phone"), "internet": N_("web")}
_STAGES = {
    "waiting": N_("Waiting for the model"),
    "loading": N_("Loading"),
    "reading": N_("Reading"),
}
_BAR_CELLS = 16
_LEAST_NAME = 6
_ROOMY = 46


def progress_text(progress: Progress, *, bar: bool = False) -> Text:
    text = styled(_(_STAGES[progress.stage]), "muted")
    if progress.stage == "waiting":
        return text
    if bar:
        full = round(progress.fraction * _BAR_CELLS)
        text += styled(" " + "━" * full, "primary") + styled("━" * (_BAR_CELLS - full), "rule")
    return text + styled(f" {progress.fraction:.0%}", "muted")


def status_lines(
    spec: ModelSpec | None, levels: list[str], news: Progress | Done | None, width: int
) -> list[Text]:
    """One line, unless a remote model's host needs its own: that is never cut."""
    names = "+".join(_(_LEVELS[level]) for level in levels) or _("no tools")
    tools = styled(" · ", "muted") + styled(names, "muted", tap(action="command('tools')"))
    figures = progress_text(news) if isinstance(news, Progress) else _figures(news, width)
    room = width - tools.cell_len - figures.cell_len - 2
    name = shorten(spec.name if spec else _lacking(), max(room, _LEAST_NAME))
    model = styled(name, "muted" if spec else "warning", tap(action="command('model')"))
    if not (spec and spec.url):
        return [spread(model + tools, figures, width)]
    host = styled(f"↗ {spec.host}", "warning")
    if host.cell_len + model.cell_len < room:
        return [spread(host + " " + model + tools, figures, width)]
    return [*wrap(host, width), spread(model + tools, figures, width)]


def _lacking() -> str:
    return _("no model") if installation.is_installed() else _("no engine")


def _figures(done: Done | None, width: int) -> Text:
    parts = []
    if done and done.context_used:
        used = done.context_used
        amount = f"{used / done.context_size:.0%}" if done.context_size else str(used)
        parts.append(f"ctx {amount}" if width >= _ROOMY or not done.context_size else amount)
    if done and done.write_seconds:
        speed = done.output_tokens / done.write_seconds
        parts.append(f"{speed:.{1 if speed < 10 else 0}f} t/s")
    return styled("  ".join(parts), "muted")
