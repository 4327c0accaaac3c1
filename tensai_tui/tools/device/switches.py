from typing import Annotated

from tensai_tui.i18n import N_, _
from tensai_tui.text import shorten, words
from tensai_tui.tools import (
    Card,
    Checks,
    Context,
    ForModel,
    Level,
    Phrasing,
    Plan,
    Slash,
    ToolError,
    Trial,
    tool,
)

# For each page of the lexicons: its name, then the actions that may open it, best first.
_SWITCHES = {
    "wifi": (N_("Wi-Fi"), "WIFI"),
    "bluetooth": (N_("Bluetooth"), "BLUETOOTH"),
    "airplane": (N_("Airplane mode"), "AIRPLANE_MODE"),
    "do not disturb": (N_("Do Not Disturb"), "ZEN_MODE", "ZEN_MODE_PRIORITY"),
    "mobile data": (N_("Mobile data"), "DATA_USAGE", "WIRELESS"),
    "hotspot": (N_("Hotspot"), "TETHER", "WIRELESS"),
    "location": (N_("Location services"), "LOCATION_SOURCE"),
    "nfc": (N_("NFC"), "NFC"),
    "vpn": (N_("VPN"), "VPN"),
    "battery saver": (N_("Battery saver"), "BATTERY_SAVER"),
    "dark theme": (N_("Dark theme"), "DISPLAY"),
    "rotation": (N_("Auto-rotate"), "DISPLAY"),
}
_PAGES = _SWITCHES | {
    "battery": (N_("Battery"), "BATTERY_SAVER"),
    "display": (N_("Display"), "DISPLAY"),
    "sound": (N_("Sound"), "SOUND"),
    "date": (N_("Date and time"), "DATE"),
    "storage": (N_("Storage"), "INTERNAL_STORAGE"),
}


def _page(text: str) -> str | None:
    from tensai_tui.language.lexicon import is_a, meaning_of

    bare = " ".join(word for word in words(text[:100]) if not is_a("around_page", word))
    page: str | None = meaning_of("settings_page", bare)
    return page


@tool(
    Level.PHONE,
    title=N_("Android settings"),
    offer=N_("Open Android's settings[ for {summary}]?"),
    help=N_("Opens the page for Wi-Fi, Bluetooth and the like. You flip the switch there."),
    slash=Slash("switch", "Bluetooth"),
    needs=("am",),
    action=True,
    phrasing=Phrasing(asks={"page": N_("Which setting?")}, slots={"settings_page": _page}),
    model=ForModel(inferred=("page",)),
    checks=Checks(
        trial=Trial(105, {"page": "Bluetooth"}, N_("Opens Android's Bluetooth settings."))
    ),
)
def open_settings(ctx: Context, page: Annotated[str, "e.g. Wi-Fi, Bluetooth"]) -> Plan:
    """Open Wi-Fi, Bluetooth, airplane mode or do not disturb settings."""
    from tensai_tui.termux.process import TermuxError
    from tensai_tui.tools.launch import launch

    if not (known := _page(page)):
        problem = _('I can\'t switch "{name}". I can open these pages of the settings: {pages}.')
        pages = ", ".join(_(each[0]) for each in _PAGES.values())
        raise ToolError(problem.format(name=shorten(page, 40), pages=pages))
    title, *actions = _PAGES[known]

    async def show(card: Card) -> str:
        for action in actions:
            try:
                await launch(card, ["-a", f"android.settings.{action}_SETTINGS"])
            except TermuxError as error:
                if error.code != "no_app":
                    raise
            else:
                return _("{page}: asked Android to open its settings.")
        await launch(card, ["-a", "android.settings.SETTINGS"])
        return _("{page}: this phone has no such page, so I asked Android to open Settings.")

    async def act(card: Card) -> str:
        done = (await show(card)).format(page=_(title))
        flip = _("I can't flip the switch: you do that there.")
        return f"{done} {flip}" if known in _SWITCHES else done

    return Plan({"page": known}, act, summary=_(title))
