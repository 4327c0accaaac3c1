"""From the name that people give an app to its package."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from tensai_tui.i18n import _
from tensai_tui.language.lexicon import entries, listed
from tensai_tui.termux import api, packages, system
from tensai_tui.termux.process import TermuxError
from tensai_tui.text import words
from tensai_tui.tools import Card, Question, ToolError
from tensai_tui.tools.known_apps import KINDS, KNOWN, label, own_parts
from tensai_tui.tools.launch import launch

SHOWN = 6


def _words(name: str) -> list[str]:
    fillers = listed("around_app") + listed("please")
    return [word for word in words(name) if word not in fillers]


def _is_among(name: str, names: str) -> bool:
    spellings = {"".join(words(name)), "".join(_words(name))}  # "whats app", "the maps app"
    return any("".join(words(known)) in spellings for known in re.split("[,|]", names))


def usual_name(name: str) -> str:
    """One name for all those that open the same app: "les paramètres" is "settings"."""
    bare = " ".join(_words(name)) or name
    known = ((names.partition(",")[0], names) for names in KNOWN.values())
    lists = (*known, *entries("app_kind").items())
    return next((usual for usual, names in lists if _is_among(name, names)), bare)


def is_known(name: str) -> bool:
    """Whether `name` is surely that of an app, or of a kind of app."""
    return any(_is_among(name, names) for names in (*KNOWN.values(), *entries("app_kind").values()))


def _kind(name: str) -> tuple[str, list[str]] | None:
    for kind, (parts, default) in KINDS.items():
        if _is_among(name, entries("app_kind")[kind]):
            main = ["-a", "android.intent.action.MAIN", "-c", f"android.intent.category.{default}"]
            return parts, main if default.startswith("APP_") else ["-a", default] * bool(default)
    return None


def _matches(name: str, installed: Collection[str]) -> list[str]:
    """The packages that fit `name` at the surest of several levels."""
    said, joined, kind = _words(name), "".join(_words(name)), _kind(name)
    if not said:
        return []
    # A kind or a known app is never looked for inside other names: "Uber" is not Uber Eats.
    loose = not is_known(name)

    def levels(package: str) -> list[object]:
        parts = words(package)
        return [
            package.lower() == name.lower() or _is_among(name, KNOWN.get(package, "")),
            set(kind[0].split()) & set(parts) if kind else _is_among(name, label(package)),
            loose and (joined in parts or set(said) <= set(parts)),
            loose and len(joined) >= 5 and joined in "".join(own_parts(package)),
        ]

    fits = {package: levels(package) for package in sorted(installed)}
    found = ([package for package in fits if fits[package][level]] for level in range(4))
    return next(filter(None, found), [])


def only_match(name: str, installed: Collection[str]) -> str:
    """The package that `name` means, or an error with the choices."""
    matches = _matches(name, installed)
    if len(matches) == 1:
        return matches[0]
    if matches:
        labels = [label(package) for package in matches]
        choices = labels if len(set(labels)) == len(labels) else matches
        problem = _("Several apps match {name}: {apps}. Which one?")
        shown = choices[:SHOWN]
        raise Question(problem.format(name=name, apps=", ".join(shown)), "name", shown)
    if system.build() == "play":  # Android hides other apps from it.
        raise api.play_build_error()
    if not installed:
        raise ToolError(_("Android would not list the apps. Run pkg upgrade, then try again."))
    by_word = {word: label(package) for package in installed for word in words(label(package))}
    close = get_close_matches("".join(_words(name)), by_word, n=1, cutoff=0.75)
    problem = _("Found no app called {name}.").format(name=name) + " "
    if close:
        meant = by_word[close[0]]
        raise Question(problem + _("Did you mean {name}?").format(name=meant), "name", [meant])
    hint = _("If it is installed, give its package name, such as org.mozilla.firefox.")
    raise ToolError(problem + hint)


async def open_named(card: Card, name: str) -> str:
    """Open the app that `name` means, and return what to call it."""
    installed = await packages.launchers()
    kind = _kind(name)
    if kind and kind[1] and len(_matches(name, installed)) != 1:
        try:
            await launch(card, kind[1])
            return name
        except TermuxError as error:
            if error.code != "no_app":
                raise
            card.intent = []
    package = only_match(name, installed)
    await launch(card, installed[package])
    return name if kind else label(package)
