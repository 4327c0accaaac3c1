"""English words for asking about one's own things, and for naming one in place of a value.

All are for folded text. Its comments explain the entries of every language.
"""

from typing import Any

WORDS = {
    # Plain words. They ask, and so are not looked for.
    "seeking_word": """whats|wheres|whens|whos|can|could|would|will|tell|give|show|find|look|search
        up|know|remind|again|put|leave|left|keep|kept|write|wrote|written|down|note|notes|noted
        save|need|get|got|any|anything|something|there|time|day|supposed|check|stuff|things|ll|re
        next|last|upcoming|current|hey|use|go|going|start|starts|many|much|should""",
    # Plain words. What is asked of a thing: alone, such a word does not find it.
    "detail_word": """password|passcode|code|pin|combination|number|name|address|birthday|size
        date|phone|email|colour|color|reference""",
    "seeking_start": "what|whats|when|where|who|which|how|why|do|does|did|is|are|can|could",
    "own_day": "day|schedule|plans?|agenda",
    "own_thing": "my|our",
    "at_home": "home",  # Plain words. The first is among the related ones.
    "the_thing": "the",
    "next_thing": "next|upcoming",
    "no_meeting": "flight|train|bus|ferry|hotel|birthday|holiday|vacation|gym|bins?",
    "a_list": r"(?:my|our|the) (?:[\w'-]+ ){0,3}<list_word>(?: for [\w' -]+)?",
    "before_address": "(?:is |'s )?at|address is|address ?:|is",
    "whole_day_before": "(?:the )?day before",
    # Documents
    "that_document": "it|this|that|them|(?:the|this|that) (?:letter|date|invitation|e-?mail)",
    "that_reply": "it|this|that",
    "subject_line": "subject|re|event|title",
    "written_clock": r"\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d",
    "written_nth": "st|nd|rd|th",
    "before_written_month": "of",
}

TABLES: dict[str, dict[Any, str]] = {
    # Plain words that a question and a note may use for one thing. Endings are matched.
    "related": {
        "parking": "park|car|garage",
        "flight": "flight|fly|plane|boarding",
        "train": "train|rail",
        "hotel": "hotel|hostel|airbnb|accommodation|staying",
        "wifi": "wifi|wi|fi|wlan|router|wireless",
        "secret": "password|passcode|passphrase|code|pin|combination|pw|pwd",
        "name": "name|called",
        "home": "home|house|live|address|flat|apartment",
        "work": "work|job|office|employer",
        "birth": "birthday|born|birth|bday",
        "doctor": "doctor|dr|gp|physician",
        "dentist": "dentist|dental",
        "hair": "haircut|hairdresser|barber",
        "bike": "bike|bicycle",
        "plate": "plate|registration|reg",
        "phone": "phone|mobile|cell",
        "medicine": "medicine|medication|meds|pill|tablet",
        "bins": "bin|rubbish|trash|garbage",
        "holiday": "holiday|vacation",
        "favourite": "favourite|favorite|prefer",
        "colour": "colour|color",
        "glasses": "glasses|spectacles",
        "door": "door|gate|entrance",
        "key": "key",
    },
}
