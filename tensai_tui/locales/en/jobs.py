"""English words for jobs on a text, and for questions about tensai.

All are patterns for folded text, with a bar or a line break between the ways to say a thing, and
<name> for another entry. Its comments explain the entries of every language.
"""

WORDS = {
    "opening": "(?:<greeting>,? )*(?:(?:can|could|would|will) you )?(?:please )?",
    "greeting": "hey|hi|ok|okay|now|and|so|please|just|tensai",
    "closing": "(?:,? (?:please|for me|thanks|instead|again))*",
    "piece": """text|message|e-?mail|mail|sentence|paragraph|letter|note|file|document|draft|reply
        answer|attachment|post|phrase|essay|poem|story""",
    # What stands for the text.
    "it": """<copied>|it|this|that|the (?:following|above)|<piece> (?:above|below)
        (?:this|that|the|my|your) (?:(?:last|previous|following|attached) )?<piece>
        (?:this|the) <piece> (?:above|below)""",
    "copied": """what i(?:'ve| have)? (?:just )?copied|the copied <piece>
        the <piece> i (?:just )?copied
        (?:what(?:'s| is) [io]n |the <piece> [io]n )?(?:my|the) clipboard""",
    # Words that only describe a text, and so are not the one to translate.
    "described": r"""https?:.*
        (?:the|my|your|this|that|these|his|her|\w+'s) (?:\w+ ){0,2}(?:<piece>|<part>)s?\b.*""",
    "part": "page|list|line|word|part|one",
    "into": "(?:(?:back )?(?:in ?to|to|in))",
    "source": "(?: from <language>)?",
    "degree": "(?:(?:a (?:little )?bit|a little|much|even|slightly|way) )?",
    "manner": "(?:to|in|into|as|like|so|for|with|without|using|more|less|by) .{1,80}|<style>",
    # A message that also wants one of these is more than a job on a text.
    "errand": "(?:and|then) (?:send|text|e-?mail|copy|save|add|put|remind|share|set|read)",
    # Whole orders, by their job. <text> is a text that no colon or quotation mark sets apart.
    "translate": """translate(?: <it>)?<source>(?: <into> <target>)?
        (?:say|put|write|give me) <it> <into> <target>|what does <it> (?:say|mean) in <target>
        translate<source> (?:in ?to|to) <target>,? <text>
        translate (?:the (?:word|phrase) )?<text><source> <into> <target>
        how (?:do|would) (?:you|i) say(?: <it>| <text>)? in <target>""",
    "shorten": """(?:shorten|condense|tighten)(?: <it>)?(?: up)?(?: <how>)?
        (?:cut|trim) <it> down(?: <how>)?
        make <it> <degree>(?:shorter|briefer|more concise|less wordy)|<degree>shorter""",
    "proofread": """(?:proof-? ?read|spell-? ?check)(?: <it>)?
        (?:correct|fix|check) <it> for <faults>
        (?:correct|fix|check) (?:the |my |any )?<faults>(?: (?:in|of) <it>)?|correct <it>""",
    "rewrite": """(?:re-?write|rephrase|reword|paraphrase|simplify|polish)(?: <it>)?(?: <how>)?
        (?:make|say|put) <it> (?:sound )?<degree><style>(?: and <style>)?(?: in <target>)?""",
    "faults": "(?:(?:spelling|grammar|typos|punctuation|mistakes|errors)(?:,? and |, | )?){1,4}",
    # A word that gives the job away, where the reader has found that there is one.
    "translate_word": r"translat\w+|say|mean",
    "shorten_word": r"short\w*|condense|concise|trim",
    "proofread_word": r"proof\w*|spell\w*|grammar|typos?|mistakes|errors",
    "rewrite_word": "re-?write|rephrase|reword|paraphrase|<style>",
    # Questions about tensai: how they start, and what shows that it is meant.
    "how_to": """(?:how|where) (?:do|can|could|should|would) (?:i|we|you|one)|how to
        is there a way to|is it possible to|where (?:is|are|does)|how does""",
    # Plain words. Each "how_to" has one, so that other messages compile no pattern.
    "how_word": "how",
    "asking": "how|where|way|possible",
    "itself": "tensai|this (?:app|assistant)",
    "model": "(?:(?:another|different|new|bigger|smaller|better) )?models?",
    "not_help": "say|pronounce|spell|write tensai|translate",
    # What can only be about tensai, when it is all that follows "how do I".
    "own_deed": """(?:change|switch|choose|download|add|get|install) (?:the |a |to )?<model>
        back (?:this|you|it all|everything) up|back up (?:this|you|everything)
        attach a (?:file|document|pdf)|(?:start|open) a new chat|add (?:an mcp server|my own tools?)
        (?:delete|export|rename|search|find|see) (?:this|our|my|a) (?:old )?chats?
        (?:update|upgrade|uninstall|talk to) you|change your (?:language|settings|model|voice)
        (?:see|change|delete|clear|erase) (?:your memory|what you (?:know|remember)(?: about me)?)
        make you (?:forget.*|speak.*|read .*aloud)
        (?:give you|let you use the) internet(?: access)?""",
}

#: Ways to rewrite, by the words that the model gets.
STYLES = {
    "more polite": """(?:more )?(?:polite(?:ly)?|courteous|diplomatic|tactful)|politer
        less (?:rude|harsh|blunt|aggressive)""",
    "more formal": "(?:more )?(?:formal(?:ly)?|professional(?:ly)?)|less (?:casual|informal)",
    "more casual": "(?:more )?(?:casual(?:ly)?|informal|relaxed)|less (?:formal|stiff)",
    "friendlier": "friendlier|(?:more )?friendly|nicer|kinder|gentler",
    "simpler": "simpler|more simply|clearer|more clear(?:ly)?|easier to (?:read|understand)",
    "firmer": "firmer|more (?:direct|assertive|firm|confident)",
    "funnier": "funnier|(?:more )?funny",
    "more natural": "more (?:natural|fluent)",
}

_NAMES = """English French German Spanish Italian Portuguese Dutch Polish Turkish Swedish
    Romanian Indonesian Vietnamese Russian Ukrainian Greek Arabic Hebrew Hindi Thai Korean Japanese
    Danish Norwegian Finnish Czech Hungarian Bulgarian Croatian Serbian Catalan Latin Urdu Bengali
    Tamil Swahili Welsh Irish"""
#: By their English names, which the model gets. The first way to say each is the one shown.
LANGUAGES = {name: name for name in _NAMES.split()} | {
    "Chinese": "Chinese|Mandarin",
    "Persian": "Persian|Farsi",
}

#: What a question about tensai is about. The first that fits is taken.
TOPICS = {
    "moving": r"""(?:new|another|other|old) (?:phone|device)|back(?:ing)? ?ups?|back \w+ up
        restore|migrate|transfer""",
    "uninstalling": "uninstall|(?:remove|delete|get rid of) <itself>(?=$| from)",
    "own_tools": "mcp|(?:own|custom|new) tools?|add a tool|scripts?|plugins?",
    "shortcuts": "shortcuts?|home screen|widgets?|share sheet",
    "keys": "keys|keyboard|hotkeys?|slash commands|quit|exit|new line",
    "models": "models?|llm|gguf",
    "updating": "(?:update|upgrade) (?:<itself>|you|it)|(?:new|latest) version|updates",
    "privacy": r"priva\w+|telemetry|my (?:\w+ )?data|tracking",
    "internet": "internet|online|offline|web|network",
    "memory": "memory|remembers?|forget|facts?|know about me",
    "voice": "voice|dictat\\w+|speak(?! (?:in )?<language>)|aloud|talk to|microphone",
    "language": "language|<language>",
    "attaching": r"attach\w*|pdf|upload|documents?",
    "undoing": "undo",
    "lists": "lists?(?! (?:all )?your)|reminders?|notes?",
    "chats": "chats?|conversations?|history",
    "settings": r"settings?|config\w*|options|preferences",
}
