"""English. Its comments explain the entries of every lexicon."""

from typing import Any

from tensai_tui.locales.en import documents, messaging, pictures, replies, things, times
from tensai_tui.locales.shape import Lexicon, gathered, numbered

_WORDS = {
    # Numbers
    "and": "and",
    "a_number": "a",  # "a hundred", "a quarter"
    "a_unit": "an?",  # "an hour"
    "after_scale": "and",  # "two hundred and five"
    "linked_unit": "",  # A unit with the word that ties it to the tens.
    "takes_teens": "",  # Tens that 10 to 19 may follow.
    "point": "point",
    "minus": "minus|negative",
    "half": "half",
    "quarter": "quarter",
    # Durations
    "before_duration": """(?:for|in|about|the next|to|of|on|from|around|approximately|exactly)[ ]
        (?:a )?duration of[ ]""",
    "after_duration": "long|timer|from now",
    "of": "of",  # "half of an hour", "3rd of May"
    "of_unit": "an?[ ]",  # "half an hour"
    "bare_unit": "hour|minute",  # "hour and a half"
    # Times of day
    "before_clock": "at|for|by|around|about",
    "roughly": "ish",  # "7ish"
    "half_past": "half",  # "half seven"
    "after_clock": "sharp",
    "minutes": "min(?:ute)?s?",
    "past_hour": "past|after",
    "to_hour": "to|before|till?",
    "hour_plus": "",  # For minutes that are said after the hour.
    "hour_minus": "",
    "the_quarter": "",
    "noon": "noon(?: ?time)?",
    "midday": "midday",  # Noon, but not at either end of a range.
    "midnight": "midnight",
    "hours": "",  # Written out after the hour of a time.
    "hours_short": "hrs?",
    "oclock": "o'? ?clock",
    "oclock_in_sentence": "o'clock",
    "oh": "oh?",  # Between an hour and its minutes: "seven oh five"
    "this_part": "this",  # "this morning"
    "every_part": "every|each",
    "in_part": "in the |at[ ]",
    "names_today": "today",
    "day_ending": "day",  # It takes the plural of "Monday mornings".
    "range_from": "from|between",
    "range_to": "to|until|till",
    "range_to_or_at": "",  # It may also tie a date to its time.
    # Days
    "before_day": "on|for|of|the",
    "on_day": "on",
    "on_weekday": "on",
    "the_day": "the",  # "the 24"
    "the_after_month": "the",  # "March the 3rd"
    "nth": "st|nd|rd",
    "nth_with_month": "",  # Endings that make a date only beside a month.
    "nth_after_month": "st|nd|rd|th",
    # In a sentence, these are not taken for months.
    "doubtful_month": "jan|mar|apr|may|jun|jul|aug|sep|oct|nov",
    "in": "in",  # "in 3 days"
    "from_today": "from (?:now|today)|time",
    "after_day": "after|from",  # "10 days after Christmas"
    "prior_to_day": "before",
    "of_month": "of|in",  # "first Monday in May"
    "in_year": "(?:in|of|on)(?: the year)?",
    "year": "year",
    "since": "since",
    "until": "until |till? |to |before[ ]",
    "ago_after": "ago",
    "ago_before": "",
    "next_days": r"(?:next|coming) \d\d? days",
    "this_period": "this",
    "next_before": "next",
    "last_before": "last",
    "this_after": "",
    "next_after": "",
    "last_after": "",
    "weekend": "week[ -]?end",
    "days_from": "from",
    "days_to": "to|until|through",
    "now": "now|right now",
    "before_delay": "in|after",
    "after_delay": "from now|later",
    "all_day": "all[ -]day",
    # Repeats
    "every": "every|each|weekly",
    "every_day": "(?:every ?|each )days?(?: of the week)?|all days",
    "plural_day": "days",  # How a weekday ends in the plural.
    "repeat_filler": "all(?= \\w+[s-])|on|at|and|from|for|only|week|during",
    "repeat_to": "to|through|thru|until",
    "except": "except|but not|but",
    "doubtful_repeat": "",  # It may mean every day, or only the working ones.
    "doubtful_repeat_choices": "",
    # Reminders
    "each": "(?:once )?(?:every|each)|once an?",  # Before an interval.
    "every_other": "other|2th",
    "of_interval": "of",  # "the 5th of each month"
    "before_hour": "at|around|by",  # After these, a bare number is a time.
    "not_before_schedule": "for|of|about|from|last|yesterday",  # "tickets for Friday"
    "every_reminder": "all (?:of )?(?:them|(?:my |the )?reminders)|all|everything",
    "repeat_hint": r"""<each> (?:\w+ )?(?:\w*day|<interval>s?|<minutes>|<part>)
        daily|times an?|days a week|twice""",
    "undo_order": "(?:(?:please|no|oops|can you|could you) )*(?:undo|revert)",
    "someone_elses": r"\w['’]s? \w",
    "both": "both(?: of)?(?: the| my)?|the two",
    "shift_later": "later|longer|more|extra|back",
    "shift_earlier": "earlier|sooner|shorter|less|fewer",
    "shift_by": "by[ ]",
    "before_new_value": "to|until|till|for|as|into",
    "around_reminder": "reminders?|remind|one",
    # Days and times inside a whole sentence
    "before_weekday": "every|each|next",
    "several_days": "weekdays|week-?ends|(?<=every )weekday",
    "day_phrase": "(?:day after )?tomorrow|every ?day|every (?:morning|evening|night)|daily",
    "day_hint": "day|week|tonight",  # Signs that a day may be meant, even inside a word.
    "day_hint_word": "every|each|always|tues?|wed|thur?s?|fri|sat|sun|tmrw?|tmw",
    "part_before_clock": "tonight|evening|afternoon|morning",
    "at": "at",
    "clock_to_part": "in the |at |this |tomorrow[ ]",  # "7 in the evening"
    # Orders. Here and in requests for writing, an apostrophe or a hyphen has become a space.
    "scheduled": "alarm|timer|countdown|reminder|event|appointment|meeting",
    "playing": "music|song|track|playback|podcast|radio",
    "before_order": """please|pls|hey|ok|okay|oh|no|now|just|actually
        (?:can|could|would|will) (?:you|u)|i (?:want|need|d like)(?: you)? to""",
    "after_order": "please|pls|now|thanks",
    "cancel": r"""cancel|delete|remove|stop|kill|clear|disable|deactivate|dismiss|silence|snooze
        pause|scrap|unset|(?:turn|switch|shut|call) off|get rid of
        (?:turn|switch)(?= (?:\w+ ){1,6}off )|<negation> (?:set|start|put|add|play|for|to \w+)""",
    "it": "it|that|this|them",
    "after_it": "off|please",
    "new_clause": "when|after|before|with|in",  # "remove the cake when the timer rings"
    "something_new": """set|make|start|put|add|book|create|schedule|wake|remind|play|move|change
        replace|redo|restart|reschedule|instead|new|another""",
    "then": "and|then",
    "known_thing": "the|my",
    "timer_unit": "minute|hour|second",
    "torch": "torch|flashlight|flash|light",
    # What a phone cannot switch, and signs that the phone itself is meant all the same.
    "other_device": """lights|the light|lighting|lamps?|bulbs?|plugs?|sockets?|tv|telly|television
        thermostat|heating|heater|oven|stove|fan|stereo|soundbar|laptop|computer|car|kitchen
        bedroom|bathroom|room|lounge|hall|hallway|porch|garage|garden|house""",
    "own_device": "torch|torchlight|flash ?light|flash|phone",
    "after_torch": "",
    "turn_on": "(?:turn|switch|put) on|enable",
    "off": "off",
    # Arithmetic
    "before_sum": "what(?:'s| is)|how much is|calculate|compute",
    "asks_in_sum": "what (?:%|<percent>)|how many times",
    "equals": "equals?",
    "the_in_sum": "the",
    "money_in_sum": "dollars?|euros?|pounds?|bucks",
    "percent": "per ?cent(?:age)?",
    "of_number": "of",
    "half_of": "half of",
    "square_root": "square root|(?<!cube )root",
    "cube_root": "cube root",
    "factorial": "factorial",
    "squared": "squared",
    "cubed": "cubed",
    "to_the_power": "(?:raised )?to power(?: of)?",  # The article has been taken out.
    "to_the": "(?:raised )?to",  # "2 to the 5th power"
    "power": "power",
    "not_a_sum": "24/7|9/11|5/5|10/10|20/20|50/50|4x4|7-11",
    "times": "times|multiplied by",
    "divided_by": "divided by|over",
    "plus": "plus",
    "modulo": "modulo",
    "mean": "average|avg",
    "angle_degrees": "deg(?:rees?)?",
    # Units, in the singular. Their names are in units.txt.
    "square_before": "square|sq",
    "square_after": "squared",
    "cubic_before": "cubic|cu",
    "cubic_after": "cubed",
    "per": "per |an[ ]",
    "degree": "degree|deg",
    # A rate and a quantity. Any word that is not listed here keeps code from working it out.
    "rate_per": "per|a|an|each|every|for each|for every",
    "head_count": "persons?|people|heads?|guests?",
    "one_portion": "(?:one|1|a|a single|the|his|her|my) dose",
    "asks_amount": "how much|how many|what's the|what is the|what's|what is",
    "asks_time": "how long|how much time",
    "asks_length": "how far|what distance",
    "asks_money": "costs?|price|pay|spend|earn",
    "of_goods": "of",
    "before_rate": "weighs?|weighing|uses?|does|burns?|consumes?",
    "before_price": "costs?|is|are",
    "around_rate": """
        at|for|in|to|on|if|and|so|with|the|a|an|my|our|i'm|we're|it's|that's|he's|she's|i|we|it|that
        he|she
        is|are|be|do|does|will|would|should|need|needed|take|takes|get|give|go|drive|driving
        walk|run|ride|cycle|travel|buy|use|trip|total|dose|child|baby|who|there|please
    """,
    "changes_sum": """
        half|double|twice|more|less|extra|left|change|each|not|no|tax|tip|daily|back|return
        longer|further|faster|max|maximum|other|off|too|safe|dangerous|ok|okay|why|when|often
    """,
    # Money. The names of currencies are in currencies.txt.
    "money": "money|currency",  # "Swiss money"
    "money_of": "(?:money|currency) (?:of|in)",
    # Places
    "here": "here|local|home|me|now|none|null|unknown|default|where i am|today",
    "whose_place": "my|current|local|your|user|user s|device|phone",
    "present_place": "current|local",
    "place": "location|position|place|city|zone|time ?zone",
    "before_place": "in|at",
    "after_place": "(?:(?:standard|daylight|summer|mean) )?time(?: ?zone)?",
    "the_place": "the",
    "city": "city",
    "short_place": "la|pt|et|ct|mt",
    # Towns that are everyday words too.
    "doubtful_place": """nice|bath|reading|split|mobile|holiday|wake|date|name|male|most|come|delta
        airport|green|golden|gold|orange|union|liberty|surprise|normal|paradise|turkey|chili|march
        christmas|easter|us|rest|solo|drug|hang|wedding|act|mission|center|forest|sunrise|deal
        general|mentor|university|man|pace|bear""",
    "compass_point": "(?:the )?(?:north|south|east|west)",
    "utc": "(?:coordinated )?universal",
    # Requests for creative writing
    "song": "songs?|rap|lullaby|ballad",
    "text": """story|stories|tales?|fairytale|fables?|poems?|poetry|haikus?|sonnets?|limericks?
        verses?|ode|lyrics|rhymes?|essays?|dialog(?:ue)?s?|monologue|screenplay|fanfic""",
    # These have a commoner meaning: a text only after a verb of writing.
    "doubtful_text": "play|scene|novel",
    "after_doubtful_text": "about",
    "write": "write|writing|compose|invent|imagine|make up|come up with|sing",
    "make": "create|generate|draft|craft|make",
    "ask_for": """tell|give|want|like|love|need|recite|read|hear|how about|what about
        (?:can|could|may) i have""",
    "could_you": "(?:can|could|would|will) you|please",
    "not_composing": """i|we|he|she|they|it|there|that|this|my|the|what|which|where|is|was|have|find
        look|fetch|download|show|put|book|schedule|forget|delete|remove|cancel|share|note|buy
        google|wikipedia""",
    "for_whom": r"me|us|him|her|them|please|my \w+",
    "indefinite": "a|an|another|some|one|two|three|four|five",
    "definite": "the|my|our",
    "before_text": "please|pls|hey|hi|hello|now|short|quick|little|funny|sad|scary|love|bedtime",
    "after_text": "about|on|for|please",
    "about": "about",
    # What cannot stand between a verb and the text that it asks for.
    "not_a_modifier": """to|of|on|in|at|for|about|that|this|these|the|my|your|an?|by|with|from
        called|news|true|event|note|list""",
    "not_a_text": "club|class|event|night|reading|due|deadline",  # "poetry club"
    "about_writing": "how(?! about )|why|who|when",
    # Signs that something is asked besides the writing.
    "other_thing": """timer|countdown|alarm|reminder|mail|e mail|email|sms|text message|link|url
        calendar|clipboard|torch|flashlight|weather""",
    "other_verb": """remind|copy|search|remember|memorize|send|text|open|wake|set|start|add|save
        play|listen|turn|calculate|convert""",
    "other_question": "what time|what s the|tell me the",
    "also": "and|then|also|plus",
    "after_also": "please",
    "by_means_of": "and|plus|by|via|in|into|as|to",
    "before_thing": "an?|my",
    # Lists
    "list_word": "(?:check)?lists?",
    "before_list_name": "my|our|the|an?|list|of|for|called|named",
    "list_of_titles": "books?|reading|read|films?|movies?|watch|watchlist|shows|series|games",
    "some": "some(?: more)?[ ]",
    # Two things that are one item, with & for "and".
    "one_item": """
        mac(?:aroni)? & cheese|fish & chips|half & half|salt & vinegar|cheese & onion|sweet & sour
        black & white|cookies & cream|gin & tonic|fruit & nut|rum & raisin|pork & beans|m & ms?
        & an? (?:half|quarter)|ben & jerry|head & shoulders|arm & hammer|q & a|r & d
    """,
    # From here to "grocery", plain words only.
    "item_determiner": "a|an|the|some|more|my|our|any",
    "amount": "of|g|kg|l|litre|liter|pint|gallon|pound|dozen|pack|bag|box|bottle|can|tin|jar|loaf",
    "pointing_word": "it|them",
    "takes_several": "with|for|between|about|to|from",  # "lunch with Ann and Bob"
    "task_verb": """
        answer|apply|arrange|ask|back|bake|book|bring|buy|call|cancel|change|charge|check|clean
        clear|collect|confirm|cook|cut|declutter|do|drop|dust|email|empty|feed|fetch|file|fill|find
        finish|fix|fold|get|give|go|hang|hoover|install|invite|iron|learn|look|mail|make|meet
        message|mop|move|mow|order|organise|organize|pack|paint|pay|phone|pick|plan|post|practise
        practice|prepare|print|put|read|register|renew|repair|replace|reply|return|review|revise
        ring|schedule|see|sell|send|set|sign|sort|start|study|submit|sweep|take|tell|text|thank
        tidy|unload|update|vacuum|visit|walk|wash|water|wrap|write
    """,
    "grocery": """
        apple|avocado|bacon|bagel|banana|basil|battery|bean|beef|beer|berry|biscuit|bleach
        blueberry|bread|broccoli|butter|cabbage|carrot|celery|cereal|cheddar|cheese|chicken|chips
        chocolate|cinnamon|coffee|cookie|corn|cream|crisps|cucumber|deodorant|detergent|egg|fish
        flour|foil|fruit|garlic|ginger|grape|ham|honey|jam|juice|ketchup|lemon|lentil|lettuce|lime
        mayonnaise|meat|milk|mushroom|mustard|nappy|noodle|nut|oat|oil|olive|onion|orange|pasta|pea
        peach|peanut|pear|pepper|pizza|pork|potato|raspberry|rice|salad|salmon|salt|sauce|sausage
        shampoo|soap|soda|soup|spaghetti|spinach|strawberry|sugar|tea|tissue|tofu|tomato|toothpaste
        tuna|vegetable|vinegar|wine|yoghurt|yogurt
    """,
    # Problems that take some thought
    "quantity": """two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty
        thirty|forty|fifty|hundred|thousand|half|twice""",
    "step_by_step": r"step by step|\bprove\b",
    # Common words that tell the language. One that another language has too goes in both.
    "telltale": """the|is|are|was|were|what|who|when|where|why|how|which|i|you|my|your|it|of|to
        in|and|for|with|about|at|from|this|that|do|does|did|can|could|please|tell|set|today
        tomorrow|tonight|weather|time|hello|hi|thanks|yes|not|have|will|would|search|find|much
        many|times|wake|up""",
    # Arguments of tools, and answers
    "yes": "y|yes",
    "one_thing": "an?",  # "a reminder"
    "once": "once|one[ -](?:time|off)|none|null|no(?: repeat)?|never",
    # Beside a duration, these change it and so are no label.
    "not_a_label": """minus|plus|less|more|times|and|or|to|ago|before|after|every|each|half
        quarter|few|couple|several|not|at|tomorrow|tonight""",
    "a_timer": "timers?|countdown|it|that",
    "around_alarm": "the|my|alarms?|one|of|them",
    "around_level": "to|at|by|level",
    "to_level": "to|at",
    "level_step": "levels?|steps?|notch(?:es)?",
    "out_of": "out of",
    "around_page": "the|my|settings?|page|mode",
    "whole_day": "(?:whole|full)[ -]day",  # All day, but only as a duration.
    "lasting": "for",
    "at_time": "at",
    # A "place" made only of these words means where the phone is.
    "around_here": """here|my|your|the|current|user|s|location|position|place|city|area|local
        outside|outdoors|near|nearby|me|home|work|town|county|none|null|unknown""",
    "around_contact": "to|my|our|the|s",
    "naming_word": "my|our|the|is|s|name|named|called",  # "my sister is called Ana"
    "number_label": "mobile|cell|cellphone|landline|home|work|office",
    "before_message": "(?:that|saying)[ ]",
    # These have a capital at the start of a text, and are no part of a name.
    "not_a_name": """i|we|you|it|he|she|the|a|my|me|hi|hello|hey|ok|okay|yes|no|thanks|thank|sorry
        happy|good|please|see|call|love|can|are|is|what|where|when|how|not|stop|cancel|wait""",
    "any_event": "appointments?|appt|meetings?|events?",
    "upcoming": "upcoming|next|soon",
    "later_than": "after",
    "sooner_than": "before",
    "before_span": "in|during|over|within|(?:the )?month of",
    "whole_year": "rest of the year",
    "coming": "next|coming",
    "around_app": "the|my|app|application",
    "please": "please|pls",
    "any_music": "music|song|songs|anything|playlist",
    "before_music": "some|any|my|a|the|current|play|put|on",
    "on_player": "on|in|with|from|using",
    # Verbs too weak to match a fact: "I like coffee" does not describe "I like tea".
    "common_verb": "like|love|hate|live|work|call|name|prefer",
    # Text as it was typed, so accents count. Most of these cut up a slash command.
    # These do not tell one fact or chat from another.
    "empty_word": """a|an|the|i|m|s|t|d|ve|me|my|mine|you|your|we|our|he|his|she|her|they|their
        it|its|user|users|is|am|are|was|were|be|been|has|have|had|do|does|did|that|this|what
        which|where|who|when|how|about|of|to|in|on|at|for|with|from|and|or|said|told|say|talk
        talked|discussed|mentioned|fact|facts|forget|remember|memory|saved|please|thing|info
        information|chat|chats|conversation""",
    "for_label": "for",
    "subject": "about",
    "into_unit": "to|in|into",
    "in_place": "in",
    "place_time": "time",  # "Paris time"
    "from_place": "from",
    "to_place": "to|in",
    "present_time": "now",
    "day_after_time": r"today|tomorrow|(?:on )?\w+day",
    "before_forecast_day": "on|this|next",
    "forecast_day": "today|tonight|tomorrow|week|week-?end",
    "after_forecast_day": "morning|afternoon|evening|night",
    "before_event_day": "on|at|from|in|next|this|every|the",
    "event_day": "today|tonight|tomorrow|week-?end",
    "month_before_day": """(?:jan|feb)(?:r?uary)?|march|april|may|june|july|aug(?:ust)?
        (?:sept?|oct|nov|dec)(?:ember|ober)?""",
    # What the trained reader may pass over, and an action must not.
    "negation": "don[' ]?t|do not|didn'?t|no need",
    "do_not_forget": "(?:don'?t|do not) (?:let me |want to |wanna )?forget",
    "condition": """if|unless|whenever|in case|as soon as|never|not
        call(?:ing)? (?:me|you)|be called""",
    "qualifying": "except|until|till|without|every|daily|weekly|monthly|twice|and repeat",
    "mere_politeness": """if (?:you|u) (?:can|could|would|will|please|don'?t mind)|if possible
        (?:wonder(?:ing)?|like it|love it|appreciate it|great) if|why (?:not|don'?t you)""",
    "to_search": r"search|look|google|find|check|wiki\w*|web|online|internet|(?:tell|show|give) me",
    "i_must": "i (?:need to|have to|must|gotta|got to|should)",
    "other_day": "tonight|weekends?|weekdays?|(?:next|last) (?:week|month|year)",
    # No value ends with one of these.
    "dangling": "the|a|an|my|our|of|for|every|each|this|next|and|that'?s?|from",
    # In place of a value, these only point at one.
    "pointer": """me|it|this|that|these|those|them|him|her|there|something|(?:this|that) one
        the same|(?:this|that|an) (?:item|thing)|the following
        (?:all )?(?:the|these|those) (?:ingredients|items|things)""",
}

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen"""
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_MONTHS = """january|jan february|feb march|mar april|apr may june|jun july|jul august|aug
    september|sept|sep october|oct november|nov december|dec"""
_TABLES: dict[str, dict[Any, str]] = {
    # From here to "period", plain words only. A number may be two words.
    "number": numbered(0, _BELOW_TWENTY)
    | numbered(20, "twenty thirty forty|fourty fifty sixty seventy eighty ninety", 10),
    "scale": {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"},
    "ordinal": numbered(1, _ORDINALS) | {30: "thirtieth"},
    "fraction": numbered(
        3, "third|thirds quarter|quarters|fourth|fourths fifth|fifths sixth|sixths"
    )
    | numbered(7, "seventh|sevenths eighth|eighths ninth|ninths tenth|tenths"),
    "weekday": numbered(0, "monday tuesday wednesday thursday friday saturday sunday"),
    "weekday_short": numbered(0, "mon tue|tues wed|weds thu|thur|thurs fri sat sun"),
    "month": numbered(1, _MONTHS),
    "seconds": {
        1: "second|seconds",
        60: "minute|minutes",
        3600: "hour|hours",
        86400: "d|day|days",
        604800: "w|wk|wks|week|weeks",
    },
    "period": {"day": "day", "week": "week", "month": "month", "year": "year"},
    "interval": {"hour": "hour", "day": "day", "week": "week", "month": "month", "year": "year"},
    # A month beside digits, and a number elsewhere.
    "month_or_number": {},
    "part": {
        "morning": "morning",
        "afternoon": "afternoon",
        "evening": "evening",
        "night": "night",
    },
    "shorthand": {"this night": "tonight|tonite", "yesterday night": "last night"},
    "nearby_day": {
        -2: "day before yesterday",
        -1: "yesterday",
        0: "now",
        1: "tomorrow|tomm?[oa]rr?ow|tmrw?",
        2: "day after tomorrow",
    },
    # By month and day; by month, weekday and its rank; or by the days after Easter.
    "feast": {
        (12, 24): "(?:christmas|xmas) eve",
        (12, 25): "(?:christmas|xmas)(?: day)?",
        (12, 26): "boxing day",
        (12, 31): "new year'?s eve",
        (1, 1): "new year(?:'?s(?: day)?)?",
        (2, 14): "(?:st )?valentine'?s(?: day)?",
        (3, 17): "(?:st|saint) patrick'?s day",
        (4, 1): "april fool'?s'? day",
        (7, 14): "bastille day",
        (10, 31): "halloween",
        (11, 1): "all saints'? day",
        (11, 11): "(?:armistice|remembrance|veterans'?) day",
        (5, 0, -1): "memorial day",
        (9, 0, 1): "labor day",
        (11, 3, 4): "(?:us |american )?thanksgiving(?: day)?",
        (10, 0, 2): "canadian thanksgiving",
        -47: "shrove tuesday|pancake day",
        -46: "ash wednesday",
        -7: "palm sunday",
        -2: "good friday",
        0: "easter(?: sunday| day)?",
        1: "easter monday",
        39: "ascension day",
        49: "pentecost|whit ?sun(?:day)?",
        50: "whit monday",
    },
    "which_weekday": {
        "this": "this",
        "coming": "coming|this coming",
        "last": "last",
        "next": "next",
        "week_later": "a week from|a week on|week",
        "fortnight_later": "(?:2 weeks|a fortnight) (?:from|on)|fortnight",
    },
    # By formula: ways to say it, with no article or bar in one. Dots are a list, summed if alone.
    "operation": {
        "...": "add(?: up)? X,? and Y|sum of X,? and Y|total of X,? and Y",
        "mean(...)": "average of X,? and Y|mean of X,? and Y",
        # What is added comes last, so that a percentage is one of the other number.
        "X + Y": "increase X by Y",
        "Y + X": "add X to Y|X added to Y",
        "X - Y": "X take away Y|X less Y|decrease X by Y|reduce X by Y|X with Y off",
        "Y - X": """subtract X from Y|take(?: away)? X(?: away)? from Y|X subtracted from Y
            take X ?off(?: of)? Y|X ?off(?: of)? Y|(?:an? )?X ?discount on Y""",
        "abs(X - Y)": "difference between X and Y|difference of X and Y",
        "X * Y": "multiply X by Y|multiply X and Y|multiply X with Y|product of X and Y",
        "X mod Y": "remainder of X divided by Y|remainder when X is divided by Y",
        "X / Y": """divide X by Y|split X between Y(?: people)?|split X by Y|X split Y ways
            split X in Y|X split between Y(?: people)?""",
        "Y / X": "how many times does X go into Y|how many times can X go into Y",
        "X of Y": """(?:an? )?X ?tip on(?: an?)? Y(?: bill)?
            (?:an? )?X ?tip for(?: an?)? Y(?: bill)?|tip X ?on Y""",
        "X / Y * 100": """X is what % of Y|what % of Y is X|what % is X(?: out)? of Y
            X out of Y as a %|X out of Y in %|X as a % of Y""",
        "2 * X": "double X|twice X",
        "X": "add X|sum of X|multiply X|divide X",
    },
    # Other words for a value that a tool's argument takes from a fixed set.
    "choice": {
        "walk": "walking|(?:on|by) foot",
        "bike": "cycling|(?:by )?(?:bike|bicycle)",
        "drive": "driving|(?:by )?car",
        "transit": "(?:by )?(?:bus|train|metro|subway|tram|public transport)",
    },
    "usual_list": {
        "shopping": """
            shopping|grocery|groceries|(?:grocery|food) shopping|grocery store|supermarket|shop
            (?:(?:things|stuff|items) (?:(?:i|we) need )?)?to buy
        """,
        "to-do": """
            (?:today s |need )?to ?do(?: ?s)?|tasks?
            (?:things|stuff|tasks) (?:i (?:need|have) )?to do(?: today)?
            pending tasks|tasks to (?:complete|accomplish)
        """,
        "notes": "notes?|note ?(?:pad|book)",
    },
    # Words that stand in the place of an item, or of a list's name.
    "no_item": {
        "all": "everything|all(?: (?:the |my )?(?:items|lists))?|lists",
        "none": "nothing",
        "last": "(?:the )?last (?:one|item|note)",
    },
    # Of those that a message names, the first here is its topic.
    "weather_topic": {
        "rain": r"rain\w*|umbrella|brolly|showers?|drizzl\w+|wet|dry",
        "snow": r"snow\w*",
        "wind": "windy?",
        "humidity": "humid(?:ity)?",
        "uv": "uv|sun ?(?:screen|block|cream)",
        "daylight": "sun ?(?:rise|set|go down|come up)",
        "any": "weather|forecast|temp(?:eratures?)?|hot|cold|warm|sunny|degrees",
    },
    # By their first and last weekday.
    "day_group": {
        (0, 4): "week ?days?|work(?:ing)? ?days?|business days?",
        (5, 6): "week[ -]?end(?: days?|s)?",
    },
    # People say PST all year round, so these follow the region's summer time.
    "zone": {
        "America/Los_Angeles": "pt|pacific(?: coast)?|west coast|silicon valley",
        "America/Denver": "mst|mdt|mt|mountain",
        "America/Chicago": "cst|cdt|ct|central",
        "America/New_York": "est|edt|et|eastern|east coast",
        "America/Anchorage": "akst|akdt",
        "America/Halifax": "atlantic",
        "America/Sao_Paulo": "brt",
        "Pacific/Honolulu": "hst",
        "Africa/Lagos": "wat|west africa",
        "Africa/Johannesburg": "sast",
        "Africa/Nairobi": "east africa",
        "Africa/Maputo": "central africa",
        "Asia/Karachi": "pkt",
        "Asia/Bangkok": "ict",
        "Asia/Jakarta": "wib",
        "Asia/Manila": "pht",
        "Australia/Adelaide": "acst|acdt",
        "Europe/London": "bst|british",
        "Europe/Lisbon": "wet|western european",
        "Europe/Paris": "cet|cest|central europe(?:an)?",
        "Europe/Athens": "eet|eest|eastern european",
        "Europe/Moscow": "msk",
        "Asia/Kolkata": "ist|indian",
        "Asia/Singapore": "sgt",
        "Asia/Hong_Kong": "hkt",
        "Asia/Tokyo": "jst",
        "Asia/Seoul": "kst",
        "Australia/Perth": "awst",
        "Australia/Sydney": "aest|aedt",
        "Pacific/Auckland": "nzst|nzdt",
    },
    # Plain words only.
    "relative": {
        "mother": "mum|mom|mummy|mommy|mother|mama",
        "father": "dad|daddy|father",
        "grandmother": "grandma|granny|grandmother",
        "grandfather": "grandpa|grandad|grandfather",
    },
    "which_alarm": {"all": "all|every|both", "next": "next|ringing|current|this"},
    "level": {
        "up": "louder|higher|brighter|increase|raise|more",
        "down": "quieter|softer|lower|dim|dimmer|darker|decrease|less",
        "mute": "muted|off|silent|silence",
        "unmute": "on",
        "max": "full|highest|loudest|brightest",
        "min": "lowest|quietest",
        "half": "half|halfway|medium",
        "auto": "automatic|adaptive",
    },
    "stream": {
        "music": "media|music|video|speakers?|volume|sound",
        "ring": "ring|ringer|ringtone",
        "alarm": "alarms?",
        "notification": "notifications?",
        "call": "calls?|in call",
    },
    "settings_page": {
        "airplane": "airplane|aeroplane|flight|plane",
        "do not disturb": "do not disturb|don ?t disturb|dnd",
        "mobile data": "(?:mobile |cellular |cell )?data",
        "hotspot": "(?:mobile |personal |wi ?fi )?hot ?spot|tethering",
        "location": "location(?: services)?",
        "battery saver": "(?:battery|power) sav(?:er|ing)|low power",
        "dark theme": "dark(?: theme)?",
        "rotation": "auto ?rotat(?:e|ion)|(?:screen )?rotation",
        "battery": "battery",
        "display": "display|screen|brightness",
        "sound": "sounds?|audio|volume",
        "date": "date(?: (?:and )?time)?|time",
        "storage": "storage",
    },
    "app_kind": {
        "browser": "browser|web browser|internet",
        "calculator": "calculator",
        "calendar": "calendar",
        "camera": "camera",
        "clock": "clock|alarm|alarms",
        "contacts": "contacts|address book",
        "files": "files|file manager",
        "gallery": "gallery|photos|pictures",
        "mail": "mail|mails|email|emails|inbox",
        "map": "map|maps|gps",
        "messages": "messages|sms|texts",
        "music": "music|music player",
        "phone": "phone|dialer|dialler",
        "settings": "settings",
        "weather": "weather",
        "notes": "notes|notepad",
    },
}

LEXICON = Lexicon(
    *gathered(_WORDS, _TABLES, times, replies, documents, messaging, pictures, things),
    weekday_labels="Mon Tue Wed Thu Fri Sat Sun",
    month_labels="Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
    decimal_mark=".",
    day_first=False,
    plural_from_two=False,
    clock="{hour12}:{minute:02} {half}",
    letters="",
    name="English",
    english_name="English",
    summary_order="Summarise the text above in two sentences.",
    ocr_data="eng",
)
