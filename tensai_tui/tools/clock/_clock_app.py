"""The intents of the Clock app. It answers none of them, so nothing here can be checked."""

from collections.abc import Collection

from tensai_tui.i18n import _
from tensai_tui.text import printable, shorten, words

_EXTRA = "android.intent.extra.alarm."


def intent(action: str, **extras: str | int | list[int]) -> list[str]:
    """The arguments of `am start`. An extra that is empty is left out."""
    arguments = ["-a", f"android.intent.action.{action}"]
    for name, value in extras.items():
        if value not in ("", []):
            flag = {str: "--es", int: "--ei", bool: "--ez", list: "--eial"}[type(value)]
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            arguments += [flag, _EXTRA + name, text.lower() if flag == "--ez" else text]
    return arguments


def set_timer_intent(seconds: int, label: str) -> list[str]:
    return intent("SET_TIMER", LENGTH=seconds, MESSAGE=label, SKIP_UI=True)


def set_alarm_intent(hour: int, minute: int, weekdays: Collection[int], label: str) -> list[str]:
    """Monday is 0 in `weekdays`, while Android counts from Sunday, which is 1."""
    days = [(day + 1) % 7 + 1 for day in sorted(weekdays)]
    return intent("SET_ALARM", HOUR=hour, MINUTES=minute, DAYS=days, MESSAGE=label, SKIP_UI=True)


def one_line(label: str) -> str:
    return shorten(printable(label), 100)


def telling(label: str) -> str:
    """Nothing, if its words are only those of any request: "timer", "qu'elle sonne"."""
    if not label:
        return ""
    from tensai_tui.language.lexicon import grammar

    said = " ".join(words(label)) + " "
    glue = "(?:(?:<schedule_filler>|<item_determiner>) )*"
    if grammar(f"(?:{glue}<no_label> )+{glue}").fullmatch(said):
        return ""
    return grammar(r"^(?:<of>|<of_interval>) (?=\S)").sub("", label)


def quoted(label: str) -> str:
    return " (" + _('"{text}"').format(text=label) + ")" if label else ""
