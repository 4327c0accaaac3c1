"""The phone and the day that the manual's examples and pictures are from."""

import copy
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from tensai_tui.termux import api, intents
from tensai_tui.termux.process import Finished
from tests.support import phone_commands
from tests.support.inbox import ANA, ago, call, notification, sms
from tests.support.simulated import Exit

WEDNESDAY = datetime(2026, 3, 11, 14, tzinfo=ZoneInfo("Europe/Paris"))
EVENTS = {
    "20260312T100000": ("Team meeting", "4 Mill Lane"),
    "20260313T150000": ("Dentist", "12 High Street"),
    "20260320T180000": ("Flight to Madrid", "Orly"),
}


def live_in(phone, settings, monkeypatch):
    """Android's commands then answer in this process, which is quicker."""
    state = copy.deepcopy(phone.state) | {
        "overlay": True,
        "call_log": [call("Ana", ANA, ago(50))],
        "sms": [
            sms("Jeanne", "0639980007", ago(40), "Start without me"),
            sms("", "MYBANK", ago(10), "Your code is 482913"),
        ],
        "showing": [notification("com.whatsapp", "Élodie Martin", "Lunch?", ago(20))],
    }

    async def run(arguments, *, timeout, stdin=None):
        try:
            output = phone_commands.answer(state, Path(arguments[0]).name, arguments[1:], stdin)
        except Exit as end:
            return Finished(end.code, end.stdout, end.stderr)
        return Finished(0, output or "", "")

    monkeypatch.setattr(api, "run", run)
    monkeypatch.setattr(intents, "run", run)
    events = "".join(
        f"BEGIN:VEVENT\nUID:{start}\nDTSTART:{start}\nDURATION:PT1H\n"
        f"SUMMARY:{title}\nLOCATION:{place}\nEND:VEVENT\n"
        for start, (title, place) in EVENTS.items()
    )
    calendar = phone.folder / "calendar.ics"
    calendar.write_text(f"BEGIN:VCALENDAR\n{events}END:VCALENDAR\n")
    settings.update({"language": "en", "calendar.paths": [str(calendar)]})
