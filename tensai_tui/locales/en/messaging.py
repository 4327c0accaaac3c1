"""English words for calls, texts, notifications and messaging apps.

All are for folded text, in which an apostrophe or a hyphen has become a space. Its comments
explain the entries of every language.
"""

from typing import Any

WORDS = {
    # One-time codes. A message with one of the first has its numbers masked.
    "code_sign": r"""\w*codes?|otp|pin|2fa|passwords?|passkey|verif\w+|authenticat\w+|one time
        log ?in|sign ?in|token|confirmation (?:number|no)|do not share|don t share""",
    "code_word": "(?:pass)?codes?|otp|pin|2fa|one time password",
    "asks_to_see": "what|whats|which|read|show|give|tell|get|got|need|find|say|is|has|did|any",
    "keeps_code": """not|don t|dont|never|without|hide|mask|except|copy|no
        (?:zip|post|postal|qr|area|country|dress|source) code""",
    "before_letter_code": "is",  # "your code is ABCDEF"
    "around_code": "<around_sender>|<code_word>|the|my",
    # Who and when
    "around_sender": "from|by|of|with|any|anyone|anybody|someone|somebody|everyone|me|all",
    "that_person": "her|him|them|she|he|they|back|sender|caller|(?:that|this) number|that person",
    "replying": "reply|answer|respond|back",
    "before_past": "over|during|in|for|from|within|at|earlier|so far",
    "lately": """recent(?:ly)?|lately|latest|last|new|just now|now|earlier|yet
        while i (?:was|have been) \\w+(?: \\w+){0,3}""",
    "overnight": "overnight|last night|(?:the )?night",
    "past_stretch": "(?:the )?(?:last|past)",  # "the past 3 days"
    "only_last": "(?:last|latest|newest|most recent) (?:text|message|sms)",
    "unread": "unread|new",
    "around_notifier": "on|in|from|via|by|for|my|the|any|all|app|notifications?|messages?",
    # Messaging apps
    "via_app": "on|via|using|in|through|over|by|with",
    "around_messenger": "a|an|the|my|app|message|messages|msg|call|chat|dm",
    "after_app_name": "message|msg|call|chat|dm|video|voice",  # "a Skype call"
    # After these, "on Skype" may well end the text itself.
    "leads_to_app": "m|am|are|re|is|s|be|me|you|us|it|talk|chat|meet|call|not|back|now",
    "video_call": "video ?(?:call|chat)|(?:on|by) video",
    # "jo at example dot com"
    "at_sign": "at",
    "dot": "dot",
    # What follows one of these says what a text is for, and is not the text.
    "describes_text": """(?:asking|to ask|and ask)(?: him| her| them)? (?:for|about)|requesting
        (?:thanking|inviting|congratulating|to thank|to invite)(?: him| her| them)?|to request""",
    "by_sms": "sms|by text|text message",
}

TABLES: dict[str, dict[Any, str]] = {
    # The first that a question holds is the kind that it wants.
    "call_kind": {
        "missed": "miss|missed|unanswered",
        "made": "did i (?:last )?(?:call|ring|phone)|i (?:called|rang|phoned|made)|outgoing",
        "received": "who|me|anyone|anybody|someone|incoming|received",
    },
    # The brands are in the shared lexicon.
    "messenger": {"sms": "text|texts|txt|messages?|text message", "e-mail": "e ?mail|mail"},
}
