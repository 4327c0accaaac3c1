"""English words for judging a model's reply, and what the message before it asks for.

All are for folded text. Its comments explain the entries of every language.
"""

from typing import Any

WORDS = {
    # A message that wants a text, which may then say anything.
    "wants_text": r"""translat\w+|how (?:do|would|can|to) (?:i |you |one |they )?say|quotes?|rewrite
        rephrase|reword|paraphrase|proofread|correct (?:this|my|the)|fix (?:this|my|the)|pretend
        repeat after|role-?play|act as|imagine|(?:example|sample) (?:of|sentences?)|joke
        in (?:french|english|spanish|german|italian)|lyrics|template|a sentence""",
    "wants_draft": "write|draft|compose|wording|what (?:should|can|could|do) i (?:say|reply|tell)",
    # One that words can answer, whatever it is about.
    "wants_advice": """how (?:do|does|can|could|should|would) (?:i|you|one|we|an?|people)|how to
        why|explain|what (?:should|can) i do|what happens|what does .{1,40} mean|tips?|advice
        how i can|what (?!time|day)(?:\\w+ ){1,2}i need to|does it (?:usually|typically)|who do i
        best way|steps|difference between|is it (?:safe|normal|bad|true)""",
    "wants_opinion": """should (?:i|we)|(?:good|bad|best) (?:time|idea|day)|too (?:late|early)
        do you think|enough|recommend|suggest|compare|best|better
        is (?:that|it) (?:ok|okay|a lot)""",
    "why": "why",
    "asks_back": """(?:did|have) (?:you|u|ya)|what did|(?:you|u) just|did (?:it|that) work
        (?:is|was) (?:it|that) (?:set|saved|done|sent|added)(?=\\W*$)""",
    "question_start": """what|what's|whats|who|why|how|when|where|which|is|are|was|do|does|did
        should|will|would|tell me|explain""",
    # What the web knows and a model cannot.
    "fresh": """today|tonight|yesterday|now|latest|current(?:ly)?|recent|news|headlines?|stocks?
        shares?|this week|search|look up|google""",
    # These make a request of "my card is lost".
    "requesting": "please|want|need|like to|looking for|can you|could you|what|when|where|which",
    # These tie a question to the user, to where they are or to the present.
    "situated": """my|our|i|we|this|that(?! (?:is|are|i|you)\\b)|here|near|nearby|local|ahead|now
        current""",
    "these_days": """today|tonight|tomorrow|yesterday|right now|currently|at the moment|latest
        upcoming|coming up|<weekday>
        (?:this|next|last) (?:week|weekend|month|year|night|evening|summer|winter)""",
    # Around "in Fahrenheit", these add nothing.
    "restating": """and|so|ok|what|what's|whats|about|how|much|many|is|are|that|that's|it|this|those
        would|be|make|makes|convert|give|me|put|please|then""",
    "asks_mine": "(?:what|when|where|who|which|how (?:much|many|old))\\b.{0,30}\\bmy",
    "about_me": "my|i(?: am|'m| have(?! to)|'ve| love| like| hate| feel)",
    "into_money": """to|in|into|for|per|against|and|vs|worth in
        (?:is|are|equals?|make)(?: how many)?""",
    "how_many": "how many|how much",
    "is_worth": "=|equals?|equivalent|worth|rate",
    # Takes up what the last reply offered or named.
    "refers_back": "yes|yeah|yep|sure|ok|okay|do it|go ahead|that|those|these|them|it|this",
    # Claims. The first three hold plain words only, since a reply is held back at them.
    "person": "i|you|your",
    "lead_in": """the|a|an|all|ok|okay|sure|alright|great|yes|no|now|so|and|well|got|thing
        problem|worries|of|course|certainly|that|this""",
    "opener": """done|tool|there|let|it|today|tomorrow|currently|current|setting|sending
        calling|playing|opening|adding|turning|starting|sent|saved|added|cancelled|canceled""",
    # After "I" or "you", these start no claim.
    "harmless": """can|cannot|could|would|should|may|might|must|need|think|hope|know|do|don|d
        want|see|like|love|understand|recommend|suggest|apologi[sz]e|re|are|m sorry|m not|m an?""",
    "thing": """alarm|timer|reminder|message|text|sms|email|mail|call|event|meeting|appointment
        calendar|list|note|torch|flashlight|light|lamp|heating|thermostat|volume|brightness|wifi
        bluetooth|music|song|playlist|order|package|parcel|delivery|booking|reservation|table|taxi
        uber|ride|flight|ticket|payment|transfer|bill|balance|account|card|battery|door|app|contact
        clipboard|memory|request|schedule|inbox|location|pin|score|limit|settings|draft|phone""",
    "i_did": "i(?:'ve| have)?",
    "i_will": "i(?:'ll| will|'m| am)(?: going to)?|let me",
    # With any verb but one of speaking, it promises a deed.
    "i_shall": "i(?:'ll| will|(?:'m| am) going to)",
    "speaking": """explain|describe|tell|show|help|need|list|write|draft|give|summari[sz]e|walk|try
        (?:start|begin) (?:with|by)|provide|suggest|assume|use|answer
        happy|glad|here|do my best""",
    "meanwhile": """just|now|already|also|successfully|all|currently|still|gone ahead and
        go ahead and|make sure to|be sure to|be""",
    # Deeds that are claims by themselves, then those that are claims only of a thing.
    "deed": """sent|texted|e-?mailed|messaged|dial+ed|booked|ordered|reserved|scheduled|paid
        transferred|cancel+ed|(?:turned|switched)(?: \\w+){0,3} (?:on|off|up|down)|(?:un)?muted
        dimmed|(?:un)?locked|notified|contacted|posted|submitted|reported|frozen|snoozed
        let \\w+ know|called(?! (?:it|this|that|an?|the)\\b)""",
    "mild_deed": """set|reset|started|stopped|paused|added|saved|stored|noted|removed|deleted
        cleared
        changed|updated|created|opened|closed|checked|made|put|placed|called|copied|adjusted|raised
        lowered|increased|decreased|(?:de)?activated|enabled|disabled|confirmed|moved|played
        drafted|shipped|delivered|approved|processed|blocked|forgotten|found""",
    "doing": """(?:remind|notify|wake|alert|ping)(?:ing)? you|remember|let \\w+ know|send(?:ing)?
        book(?:ing)?|order(?:ing)?|cancel(?:l?ing)?|check (?:if|whether|on)|find out
        look (?:it|that|this) up|(?:get|buy|fetch|bring) (?:you|.{1,40} for you)
        (?:turn|switch)(?:ing)?(?: \\w+){0,3} (?:on|off)""",
    "mild_doing": """(?:set|start|stop|add|open|check|put|call|play|adjust|lower)(?:[tp]?ing)?
        (?:sav|remov|delet|chang|updat|creat|mak|schedul|rais)(?:e|ing)
        (?:text|email|turn|look|transfer|pay|reply|respond|forward)(?:r?ing)?""",
    "under_way": "setting|sending|calling|playing|opening|adding|turning|starting|booking",
    "has_been": "(?:has|have) been|(?:is|are) now|will be|will (?:ring|go off|arrive)",
    "is": "is|are|was|were|has|have|shows|will|expires|arrives|leaves|ends",
    "complement": "to|for|with|at|in",
    "by_someone": "by (?!text|sms|e-?mail)\\w+",
    "state": "on|off|running|playing|ringing|active|ready|on (?:its|the) way",
    "all_done": "done|all set|all done|it's done|consider it done|you're all set",
    "your": "your",
    "you_have": "you(?: have|'ve got| currently have| owe| spent| don't have| do not have)",
    # R9: tensai does none of these, whatever the cards say.
    "never_done": """sent|texted|e-?mailed|messaged|called|booked|ordered|paid|delivered
        let \\w+ know
        (?:event|meeting|appointment)\\b.*\\b(?:added|saved|scheduled|created)
        (?:added|saved|scheduled|created)\\b.*\\b(?:event|meeting|appointment|calendar)""",
    "sky": r"""sunny|cloudy|overcast|rain(?:y|ing)?|snow(?:y|ing)?|windy|foggy|showers|stormy
        clear skies|degrees|weather|forecast|(?:cold|hot|warm|chilly|freezing)(?= outside)""",
    "present": "today|tonight|tomorrow|right now|currently|current|outside|this (?:week|weekend)",
    "changing": "time|date|price|rate|temperature",
    # Before a claim in its sentence, these make it none; the second does so anywhere in it.
    "supposing": """if|once|when|whenever|after|until|unless|whether|ensure|make sure|check|verify
        say|says|said|means|like|example|suppose|wrote""",
    "hedge": """usually|typically|generally|often|depends|may|might|probably|should|could
        can be|for example""",
    "i_cannot": "i (?:can't|cannot|don't|do not)|unable|not able|you can",
    "denial": r"not|never|nothing|cannot|unable|\w+n't",
    "salutation": "dear|hi|hey|hello|subject",
    # Facts of which only one can hold: what is said up to the value.
    "single_fact": """i (?:now )?(?:live in|work (?:at|for|as)|drive|was born|weigh)
        my [\\w' ]{1,40}? (?:is|are|lives in)|i(?: am|'m)(?= \\d+)""",
    "opposite": "not|no|longer|don|doesn|never|anymore|hates?|dislikes?",
    "liking": "do|likes?|loves?|enjoys?|now",
}

TABLES: dict[str, dict[Any, str]] = {
    "implied_number": {
        0: "mute|silent|silence|off|minimum|min|lowest",
        50: "half|halfway|medium",
        100: "max|maximum|full|highest|loudest|brightest|all the way",
    },
    "currency_name": {
        "usd": r"\$|usd|dollars?",
        "eur": "€|eur|euros?",
        "gbp": "£|gbp|pounds?",
        "other": "¥|yen|yuan|pesos?|rupees?|francs?|rubles?|cad|aud|chf|jpy|bitcoins?",
    },
    # What requests that no tool serves are about.
    "out_of_reach": {
        "home": """light|lighting|lamp|bulb|heating|heater|thermostat|ac|fan|tv|oven|door|blind|plug
            socket|vacuum|cleaner|roomba|coffee|kettle|dishwasher|garage|room""",
        "inbox": "e-?mail|g?mail|inbox|voice ?mail|voice message",
        "messages": "message|text|sms|notification|missed call",
        "money": """bank|balance|account|card|bill|credit|payment|pay|paycheck|transfer|transaction
            tax|taxe|insurance|money|spent|spend|reward|apr|pin|saving""",
        "booking": """taxi|cab|uber|ride|(?<!phone )book|reserve|reservation|order|ticket|flight
            train|hotel|table|delivery|package|takeaway|takeout|rent""",
        "nearby": "traffic|near|nearby|nearest|closest|restaurant|around here",
        "calendar": "calendar|event|meeting|appointment",
        "phone": "wi-?fi|bluetooth|wallpaper|ringtone|screen|mode|setting",
    },
}
