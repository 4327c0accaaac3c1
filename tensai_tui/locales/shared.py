"""What belongs to every lexicon: symbols, international names, and the parsers' own marks."""

from typing import Any

WORDS = {
    # The parsers rewrite an ordinal as "3th", and "each evening" with "daily".
    "nth": "th",
    "every_day": "daily",
    "player": """spotify|deezer|youtube(?: music)?|(?:apple|amazon|google play) music|soundcloud
        tidal|qobuz|vlc|pandora|i ?heart ?radio|tunein|sirius ?xm|audible|bandcamp|itunes""",
    "utc": "zulu|greenwich",
    "short_place": "ny|uk|us|dc|sf|nz",
}

_MESSENGERS = """Telegram Signal Skype Viber Discord Slack Zoom Twitter iMessage LinkedIn TikTok
    Threema KakaoTalk Kik Olvid"""

TABLES: dict[str, dict[Any, str]] = {
    "seconds": {1: "s|sec|secs", 60: "m|min|mins", 3600: "h|hr|hrs"},
    "nearby_day": {0: "today"},  # They rewrite "this evening" with it.
    # Templates of any language give these, and a number may follow.
    "level": {word: word for word in ("up", "down", "mute", "unmute", "auto")}
    | {"max": "max|maximum", "min": "min|minimum"},
    "weather_units": {
        "imperial": "fah?renh?eit|(?:in|degrees) f|(?<=°)f",
        "metric": "cel[cs]ius|centigrad(?:e|os?)|(?:in|degrees) c|(?<=°)c",
    },
    "zone": {"America/Los_Angeles": "pst|pdt"},
    "messenger": {"sms": "sms", "WhatsApp": "whats? ?app(?: business)?|watsap+|whatsap"}
    | {"Messenger": "(?:facebook |fb )?messenger", "Instagram": "insta(?:gram)?"}
    | {"Teams": "(?:microsoft |ms )?teams", "Snapchat": "snap(?:chat)?", "Facebook": "facebook|fb"}
    | {"FaceTime": "face ?time", "WeChat": "we ?chat", "Google Chat": "google chat|hangouts"}
    | {name: name.lower() for name in _MESSENGERS.split()},
    "settings_page": {
        "wifi": "wi ?fi|wlan",
        "bluetooth": "blue ?tooth",
        "mobile data": "[45] ?g",
        "hotspot": "hot ?spot",
        "location": "gps",
        "nfc": "nfc",
        "vpn": "vpn",
    },
}
