"""English words for searching a document.

All are for folded text. Its comments explain the entries of every language.
"""

from typing import Any

WORDS = {
    # Never searched for. Both hold plain words only.
    "function_word": """an|the|me|my|mine|you|your|we|us|our|he|him|his|she|her|they|them|their|it
        its|is|am|are|was|were|be|been|being|has|have|had|do|does|did|can|could|may|might|must
        shall|should|will|would|that|this|these|those|there|here|what|which|where|who|whom|whose
        when|how|why|about|of|to|in|into|on|at|by|as|for|with|from|and|or|but|if|so|than|then|not
        no|any|some|all|also|too|very|just|up|out|much|many|more|else|ve|ll|re|don|doesn|didn|isn
        anything|something|someone|ever|really|get|gets|one|now""",
    "asking_word": """please|thanks|thank|ok|okay|yes|hello|hi|great|good|sure|tell|say|says|said
        mention|mentions|mentioned|according|explain|mean|means|happen|happens|give|show|know
        want|again|simply|simpler|shorter|briefly|detail|details|elaborate|continue|go|translate
        rephrase|english|french|document|file|pdf|attached|attachment|page|section|part|talk|talks
        read|helpful|perfect|cool|nice|bye|goodbye|lot""",
    # Searched for, but they say little about the subject. Plain words only.
    "vague_word": """exactly|usually|every|each|other|another|own|over|before|after|without|less
        long|put|take|takes|way|thing|things|still|only|even|always|never|same|such|need|needs
        somebody|anybody|anyone|everyone|like|actually|use|using|used|make|keep|let|come|came
        become|became|turn|look|while|during|between|under|through|later|often|enough|well
        instead|rather|already|yet|whether|because|since|off|back""",
    # A message that leans on the one before it.
    "goes_on": "^(?:and|but|so|what about|how about|what if)|it|its|that|they|them|those|then",
    "asks_figure": """when|how (?:much|many|long|old|big|often)
        (?:what|which) (?:time|day|date|year)""",
    "asks_sum": """total|sum|altogether|in all|average|add(?:ed)? up|calculate|work out|difference
        convert|estimate|guess|suggest""",
    "summary": "summari[sz]e|summary|sum (?:it |this )?up|overview|tl;?dr|gist|(?:main|key) points",
    "no_summary": "don't|do not|no|without",
    "summary_length": r"short|brief|quick|whole|entire|write|make|(?:a few|\d+) \w+",
    "kind_of_document": """text|book|manual|guide|report|article|paper|contract|lease|licen[cs]e
        agreement|letter|e-?mail|notes|thing|documents|files|both""",
    "page_word": r"page|p\.",
    # With a number, it starts a heading.
    "division": "chapter|section|article|part|clause|appendix",
    # Endings. The second kind makes another word of the same family.
    "inflection": "s|e|es|ed|ing|y|ies|ied|ying",
    "derivation": """er|ers|or|ors|ly|ally|al|ment|ments|ion|ions|ation|ations|ate|ated|ates|able
        ably|ic|ity|ive|ance|ence|ant|ent|ness|ings|ication|ications""",
}

TABLES: dict[str, dict[Any, str]] = {
    # The forms that no ending gives, by their root.
    "irregular": {
        "pay": "paid", "buy": "bought", "sell": "sold", "send": "sent", "keep": "kept",
        "break": "broke|broken", "build": "built", "writ": "wrote|written", "find": "found",
        "choos": "chose|chosen", "mak": "made", "tak": "took|taken", "giv": "gave|given",
        "hold": "held", "los": "lost", "leav": "left", "run": "ran", "bring": "brought",
        "begin": "began|begun", "child": "children", "steal": "stole|stolen", "lend": "lent",
        "spend": "spent", "forbid": "forbade|forbidden", "use": "used|using",
    },
}  # fmt: skip
