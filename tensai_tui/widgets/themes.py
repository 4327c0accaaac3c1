"""The colours."""

from functools import cache

from rich.console import Console
from rich.theme import Theme as StyleNames
from textual.theme import Theme

# fmt: off
THEMES = (
    Theme(
        "dark", primary="#82aaff", secondary="#e6b986", accent="#82aaff", success="#8fd19e",
        warning="#e9c46a", error="#f28b8b", foreground="#dde1e8", background="#101216",
        surface="#1b1f27", panel="#252b37", variables={"muted": "#8d96a7", "rule": "#3a4252"},
    ),
    Theme(
        "light", primary="#2456c4", secondary="#8f4a0c", accent="#2456c4", success="#1c7439",
        warning="#8a6100", error="#bb2d2d", foreground="#1f232b", background="#fcfcfa",
        surface="#eff0f2", panel="#e0e5ef", variables={"muted": "#5d6573", "rule": "#c3c9d4"},
        dark=False,
    ),
)
# fmt: on


@cache
def palette(theme_name: str) -> Console:
    """A console that knows the names of our styles, in a theme's colours."""
    theme = next(each for each in THEMES if each.name == theme_name)
    colours = theme.to_color_system().generate() | theme.variables
    styles = {name: colours[name] for name in ("primary", "success", "warning", "error", "muted")}
    styles |= {
        "rule": colours["rule"],
        "code": colours["secondary"],
        "link": f"underline {colours['primary']}",
        "shaded": f"on {colours['surface']}",
        "selected": f"on {colours['panel']}",
        "button": f"bold on {colours['rule']}",
        "pressed": f"bold {colours['background']} on {colours['primary']}",
    }
    return Console(theme=StyleNames(styles, inherit=False))
