"""The words that put days, times and repeats together into a schedule."""

from typing import Any

WORDS = {
    # They add nothing to the time beside them.
    "schedule_filler": """for|at|on|of|to|the|off|fro|by|around|about|only|just|sharp|exactly
        (?:at )?the (?:very )?(?:latest|earliest)|no later than|at least|starting|beginning
        with an? (?:alarm|alert|notification)|1 for|please|up|in the|in|on an?|once|1 time
        (?:right )?now|from now(?: on)?|both|again|going forward|o'? ?clock|local time|my time""",
    "recurring": """re(?:o?c)?curr?ing|regular(?:ly)?|repeating|repeated(?:ly)?|repetitive|ongoing
        (?:that |which |to )?(?:will )?(?:repeat|recur)s?""",
    "and_also": "and(?: then| also| again| another(?: 1)?| 1 at| 1 for)?|then|plus|&",
    "i_mean": """i meant?|no wait|wait|no|sorry|(?:or )?(?:rather|actually)|make (?:that|it)|oops
        correction|scratch that""",
    "not_that": "(?:and |but )?not|<instead_of>",  # "at 4, not 3"
    "instead_of": "instead of|rather than|in place of",
    "military": "hours|hrs",  # After four digits: "0700", "07:00".
    "starting": "(?:starting|beginning|commencing|start)(?: from| on| in)?|from|as of|as from",
    "onwards": "onwards?|on out",
    "ending": "(?:up )?(?:until|untill|till?)|through|thru|up to|(?:ending|stopping)(?: on| in)?",
    "for_length": "for|during|over|lasting",
    "the_next": "(?:the )?(?:next|coming|following)",
    "in_a_row": "in a row|straight|running",
    "so_many_times": "times",
    "leaving_out": """except(?: for)?|but not|but|not|apart from|excluding|other than|save for
        skip(?:ping)?""",
    "whole_run": "all|(?:for )?the (?:rest of|whole(?: of)?)|throughout",  # "all next week"
    "in_month": "(?:in |during |for )?the month of|in|during|this|next|sometime in",
    "one_of": "",  # With "of_two", around a day or a period: every other one.
    "of_two": "",
    "before_zone": "in",
    "after_zone": "time(?: ?zone)?",
    "zone_of": "",  # It announces a zone, where no word follows to do so.
    "earlier": "before(?:hand)?|prior(?: to)?|ahead(?: of(?: time)?)?|in advance(?: of)?|early",
    "later": "after(?:wards)?",
    "eve_of": "(?:the )?(?:day before|eve of|day prior to)",
    "morrow_of": "(?:the )?day (?:after|following)",
    "of_run": "of|in",  # "the end of May"
    "the_period": "the",
    "after_next": "after next",
    # A time of day that only the user knows.
    "own_time": r"""(?:right |just )?(?:after|before|during|at|around) (?:<own_moment>)
        (?:lunch|dinner|supper|tea|bed|breakfast) ?time|later(?: on)?|sometime|early|late
        (?:\d times|twice) (?:daily|(?:a|per|every|each) day)""",
    "own_moment": """school|work|class|lunch|dinner|supper|breakfast|bed|church|sunrise|sunset|dawn
        dusk|(?:lunch|dinner|supper|tea|bed) ?time""",
    "this_time": "(?:at )?(?:this|the same|the current) time",
    "first_thing": "1th thing",
    # In a task's own words. After the first, a day says which thing is meant, and not when.
    "whose_day": """for|of|about|from|since|last|yesterday|before|after|due|expires?|ends?|black
        good|not|to|my|our|his|her|their|your|an?""",
    "may_own_day": r"\b(?:for|about|before|is|are|will|has|starts?|due)\b|^(?:the|my|our)\b",
    "opens_time": r"""on|at|in the|between|by|around|next|this|every|each|until|till
        starting|except|after|before|today|tonight|tomorrow|end
        the (?:day|end|start|beginning)|from""",
    "after_time_in_task": "about|to|for|and|with|that|if|so|because|regarding|at|in|on|re",
    # Together, these say when, even if no grammar can tell which day.
    "before_time_noun": """on|in|during|over|between|next|this|late|early|mid|by
        at the (?:end|start)|until|till""",
    "time_noun": """spring|summer|autumn|winter|fortnight|holiday|term|quarter|ramadan|lent|eid
        diwali|hanukkah|passover|my birthday|(?:our|my) anniversary""",
    "possessive": "'s",
    "timer_word": "timers?|count ?downs?",
    "alarm_word": "alarms?",
    # What no app can do to a timer, and a start that is put off.
    "steer_timer": """(?:un)?pause|resume|re-?start|reset|restore|repeat|continue|suspend|hold|halt
        freeze|interrupt|snooze|carry on|back on|over|again|subtract|reduce|decrease|shorten
        shorter|shave|(?:take|cut|remove) .*(?:off|from)|change|make|keep""",
    "timer_later": r"""(?:start|begin|resume|turn on) (?:(?:the|my) (?:\w+ )?)?timer (?:in|after)[ ]
        timer .*\b(?:start|begin)(?:s|n?ing)? (?:in|at|after) \w
        timer for \w+ <minutes> in (?:an?|\d+|<number>) (?:<minutes>|hour)""",
    "each_date": "",  # The article of a day that comes back each month.
    "own_place": "(?:at|during) (?:school|work|class|church)",
    "due_on": "for|due|before",  # "seats for Friday"
    # The end of a task whose last word only tied it to its time.
    "ends_loose": r"""^(?!.*\b(?:how|what|where|who)\b).*[ ](?:is|are|at|for)$
        [ ](?:and|of|the|which)$
        ^(?!.*\b(?:turn|switch|put|try|keep|leave|log|sign|mov|hold|com|go|get|work)).*[ ]on$""",
    "copula": "is|will",
    # What happens once, and the article that would otherwise make its weekday a habit.
    "one_event": "",
    "habit_article": "",
    # A task that tells which half of the day its hour is in.
    "morning_task": "wake|get up|breakfast|(?:get )?out of bed",
    "evening_task": "dinner|supper|party|recital|concert|movies?|bed(?:time)?|date night",
    # A label with no other word tells nothing.
    "no_label": """timers?|alarms?|while|needed|please|now|ring|sound|go(?:es)? off|vibrate|new|set
        only|just|again|start|todays?|in|accordingly|quick|simple|time|clock|e?h|um|ok|thanks|long
        total|me|have|additional|extra|phone|wakeup|go|this|on|for|up""",
    "timer_until": "at|until|till",
    # In "task | time", the first word of the time is the task's.
    "its_particle": r"""^(?:turn|switch) (?!.*\b(?:on|off|in|up|down|over|to)\b.*\|).*\| on[ ]
        \| on (?:tomorrow|today|tonight|at|in|this|next)\b(?! <weekday>| week <weekday>)""",
    # What starts a time, and may as well end a name: "movie night on Friday".
    "its_part": "<part> (?:on|for|at|this|next|every|<weekday>|<nearby_day>)",
    "short_day": "(?:on|next|this|every) <weekday_short>|<weekday_short> ?- ?<weekday_short>",
    "beside_event": "the (?:<part>|<period>) (?:before|after)",
}

TABLES: dict[str, dict[Any, str]] = {
    # What the grammars read in place of some other words, and of weekdays as people misspell them.
    "same_words": {
        "2": "(?:a )?couple(?: of)?(?= (?:<interval>|<minutes>))",
        "every night": "nightly",
        "weekdays night": "week ?nights",
        "every weekday night": "(?:every|each) week ?night",
        "this": "this (?:up-?)?coming",
        "every": "every single",
        "mid": "in mid",
        "in the evening": "(?:by|at|before) the end of the day",
        "starting": r"staring(?= <month>| <weekday>| today| tomorrow)",
        "2 weeks": "(?<!once )a fortnight|(?<=next )fortnight",
        "every other": "(?:on )?alternat(?:e|ing)(?= <weekday>| days| weeks)",
        "monday": "m[ou]n+(?:dya|dy|ady)|munday|moday",
        "tuesday": "t(?:eu|u|e|uee)sday|tues(?:dya|dy|ady)|tu(?:se|e)day",
        "wednesday": r"we(?!dnesday)[dn]\w{1,4}day|wednes(?:dya|dy|ady)",
        "thursday": "t(?:hrus|hus|hur|urs|hrs|hers|hirs)day|thurs(?:dya|dy|ady)",
        "friday": "f(?:ir|ry|r|i)day|fri(?:dya|dy|ady)",
        "saturday": "sat(?:er|ru|u|r|ar|ir|ure)day|satur(?:dya|dy|ady)",
        "sunday": "s(?:nu|u|on)day|sun(?:dya|dy|ady)",
    },
    "edge": {
        "start": "start|beginning|1th day",
        "middle": "middle|mid",
        "end": "end|last day|last",
    },
    # By their count and unit.
    "named_interval": {
        (30, "minute"): "every half(?: an)?[ -]hour|half[ -]hourly",
        (15, "minute"): "every quarter(?: of an)? hour",
        (1, "hour"): "hourly|every hour on the hour",
        (1, "day"): "(?:on a )?daily basis",
        (1, "week"): "weekly|(?:on a )?weekly basis",
        (2, "week"): "fortnightly|bi-? ?weekly|(?:every|once a) fortnight",
        (1, "month"): "monthly|(?:on a )?monthly basis",
        (3, "month"): "quarterly|every quarter",
        (6, "month"): "twice a year|semi-?annually",
        (1, "year"): "yearly|annual(?:ly)?",
    },
    # Holidays whose date depends on the country.
    "local_feast": {
        "mothers": "mother'?s'? day|mothering sunday",
        "fathers": "father'?s'? day",
        "other": "independence day|labour day|(?:the )?bank holiday|half[ -]term|pay ?day",
    },
}
