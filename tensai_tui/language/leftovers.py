"""Time words in a reminder's text, an alarm's label or an event's title (R28).

Each is moved into the schedule, or belongs to the task, or is asked about.
"""

from datetime import datetime

from tensai_tui.language.dates import WEEKDAY
from tensai_tui.language.durations import DAY
from tensai_tui.language.lexicon import grammar, is_a, meaning_of, reading_in, to_try
from tensai_tui.language.moments import unclear
from tensai_tui.language.phrase import MAX_LENGTH, NotUnderstood
from tensai_tui.language.pieces import LONGEST, Piece, cut, words_of
from tensai_tui.language.schedules import Schedule, parse_schedule
from tensai_tui.language.seams import parsed, recut, untied
from tensai_tui.language.timetable import at_what_time, lacks_its_day, limit_of, on_which_day
from tensai_tui.text import fold

#: Without one of these, words say nothing about time.
_TIME_WORD = (
    r"\d|\b(?:<weekday>|<month>|<period>|<interval>|<minutes>|<part>|<nearby_day>|<shorthand>"
    r"|<weekend>|<day_group>|<feast>|<local_feast>|<noon>|<midnight>|<named_interval>|<every_day>"
    r"|<own_moment>|<after_zone>|<zone>|<oclock>|<schedule_filler>$|<same_words>"
    r"|<short_day>|<this_time>)s?\b"
)
_SIGNS_OF_AN_HOUR = (
    r"\b<before_hour> |\d ?(?:[:h]|[ap]\.? ?m\b)|\d[ap]$|<oclock>|\b<noon>|\b<midnight>"
    r"|\d{4} <military>|(?:<weekday>|<nearby_day>) [01]?\d[0-5][05]$|<this_time>"
)
_ITS_DAY = r"\b<due_on> .*\|(?: <after_time_in_task>)?$|\b<nearby_day>|\| <the_period>$"
_HABIT_ARTICLE = r"(?i)\b<habit_article> (?=<weekday>\b(?! \d+ ?$| \d+ [^h]))"
#: In place of the words before a day that its time follows at once.
_ADJOINS = "…"
_LINKS = ("schedule_filler", "and_also", "i_mean", "recurring")
_DAYS = ("day", "of_month", "local_feast", "run")


def _is_plain(piece: Piece) -> bool:
    """Whether it is about time even among other words: not "bus 12", "some sun" or "the 3rd"."""
    if piece.kind == "clock":
        return bool(grammar(_SIGNS_OF_AN_HOUR).search(piece.words))
    if piece.kind == "day":
        bare = r"<weekday_short>|(?:<the_day> )?(?:\d+<nth>?|<period>|<part>s?|<weekend>)|\d+/\d+"
        return not grammar(f"{bare}|<month>|<all_day>").fullmatch(piece.words)
    if piece.kind == "own_time":
        return bool(
            grammar(f"^(?!<own_place>$).*<own_moment>|{_SIGNS_OF_AN_HOUR}").search(piece.words)
        )
    if piece.kind == "of_month":
        return bool(piece.value.unit or grammar("<period.month>").search(piece.words))
    if piece.kind == "zone":
        return bool(grammar("<after_zone>|<zone_of>|^(?!wet)[a-z]{2,3}t$|utc").search(piece.words))
    return piece.kind not in _LINKS


def is_plainly_a_time(text: str, now: datetime) -> bool:
    """Whether `text` is a schedule even among other words.

    Not so the end of "take bus 12", "buy tickets for Friday", "run 20 minutes" or "get some sun".
    """
    with reading_in(to_try()[0]):
        schedule = parse_schedule(text, now)
        phrase, when = schedule.words, schedule.when
        is_range = grammar("<days_from> .+ <days_to> ").match(phrase)
        if grammar("<weekday_short>|<feast>").fullmatch(phrase) or (
            grammar("<not_before_schedule> ").match(phrase) and not is_range
        ):
            return False
        if grammar("(?!<opens_time> |<before_clock> )<schedule_filler> ").match(
            phrase
        ) and not _pieces(text.split(), now):
            return False
        if when.exact and not schedule.interval:
            return bool(grammar("<before_delay> |.+ <after_delay>").match(phrase))
        if not schedule.is_simple or (when.days and when.days[0] != when.days[1]):
            pieces = _pieces(text.split(), now)
            opens = pieces and (_is_plain(pieces[0]) or grammar("<opens_time> ").match(phrase))
            return bool(opens and (schedule.has_day or when.clock or schedule.own_day or when.part))
        if when.clock:
            return bool(grammar(_SIGNS_OF_AN_HOUR).search(phrase))
        return schedule.has_day or bool(grammar("<in_part>|<first_thing>").match(phrase))


def _pieces(words: list[str], now: datetime) -> list[Piece]:
    try:
        pieces = cut(words_of(" ".join(words)), now) or []
    except NotUnderstood:
        return [Piece("unclear", None, " ".join(words))]
    said = [each for each in pieces if each.kind not in _LINKS]
    if not said:  # "at the latest"
        return pieces if len(pieces) == 1 and len(pieces[0].words.split()) > 2 else []
    # The "up" of "pick up tomorrow" is the task's.
    if pieces[0].kind == "schedule_filler" and not grammar(
        r"(?:<opens_time>|<before_day>)\b"
    ).match(pieces[0].words):
        return []
    ends_well = pieces[-1].kind not in _LINKS or " " in pieces[-1].words
    goes_on = len(said) > 1 and pieces[-2].kind in _LINKS and said[-1].kind in ("day", "clock")
    goes_on |= [each.kind for each in pieces[-2:]] in (["clock", "zone"], ["interval", "day"])
    return pieces if ends_well and _is_plain(said[0]) and (goes_on or _is_plain(said[-1])) else []


def _runs(words: list[str], now: datetime) -> list[tuple[int, int, list[Piece]]]:
    """The longest stretches of `words` that are all about time."""
    found, start = [], 0
    while start < len(words):
        for end in range(min(len(words), start + LONGEST + 4), start, -1):
            timed = grammar(_TIME_WORD).search(fold(" ".join(words[start:end])))
            if timed and (pieces := _pieces(words[start:end], now)):
                found.append((start, end, pieces))
                start = end - 1
                break
        start += 1
    return found


def _describes_the_task(before: list[str], run: list[str], following: list[str]) -> bool:
    """ "Seats for Friday", "my 3pm meeting", "Sunday school", "Monday's post", "today is…"."""
    said, last = fold(" ".join(run)), fold(before[-1]) if before else ""
    is_subject = not before and following and is_a("copula", fold(following[0]))
    if is_subject or is_a("whose_day", last) or grammar("<possessive>$").search(said):
        return True
    if grammar(r"<whose_day>\b").match(said) and not grammar(
        rf"\w+ (?:\d|<own_moment>|<period.week> \w+ {WEEKDAY}|{WEEKDAY} <days_to>)"
    ).match(said):
        return bool(before)
    if grammar(r"<opens_time>\b").match(said):  # But not "at 325 degrees".
        return bool(following and grammar("<angle_degrees>|<percent>").match(fold(following[0])))
    is_modifier = following and not is_a("after_time_in_task", fold(following[0]).strip(","))
    return bool(is_modifier) or is_a("the_period", last) or is_a("feast", said)


def _is_its_day(before: list[str], run: list[str], following: list[str]) -> bool:
    """Whether a day of the task will do for want of another: "seats for Friday"."""
    said = fold(" ".join([*before[-1:], *run, "|", *following[:1]]))
    return bool(grammar(_ITS_DAY).search(said))


def sorted_out(text: str, when: str, now: datetime, message: str = "") -> tuple[str, str]:
    """`text` and `when`, once the words of `text` that say when have moved to `when`.

    Where `when` follows `text` in the user's `message`, a day that ends `text` is that time's.
    """
    is_one_run = bool(when) and fold(f"{text} {when}") in fold(message)
    text, when = recut(text, when, now)
    schedule = parsed(when, now) if when else None
    if (when and not schedule) or len(text) > MAX_LENGTH:
        return text, when
    with reading_in(to_try()[0]):
        words, at, its_day = text.split(), 0, ""
        kept: list[str] = []
        for start, end, pieces in _runs(words, now):
            before, run, following = words[:start], words[start:end], words[end:]
            adjoins = is_one_run and not following
            is_wanted = not _is_dated(schedule) and any(each.kind in _DAYS for each in pieces)
            is_habit = bool(schedule and schedule.interval)
            may_do = is_wanted and (is_habit or _is_its_day(before, run, following))
            if not (adjoins and may_do) and _is_the_tasks(schedule, pieces, before, run, following):
                its_day = " ".join(each.words for each in pieces) if may_do else its_day
                continue
            if schedule and before and following[1:] and _follows_and(before, run):
                _ask_which_task(pieces, " ".join(run))
            both = f"{when} {' '.join(run)}".strip(" ,")
            owner = _ADJOINS if adjoins else " ".join(before)
            if _moves(schedule, parsed(both, now), pieces, owner, " ".join(run)):
                when, schedule = both, parsed(both, now)
                # "An hour before" needs its event whole, and a deadline is worth reading.
                if not (schedule and (schedule.offset or (before and limit_of(schedule)))):
                    kept, at = [*kept, *words[at:start]], end
            elif is_one_run and before and following[1:] and is_a("and", fold(following[0])):
                _ask_which_task(pieces, " ".join(run))
        left = " ".join([*kept, *words[at:]]).strip(" ,") if at else text
        if schedule and not schedule.when.exact:
            _ask_about_the_rest(left, schedule)
        if message and (at == len(words) or (is_one_run and not at)):
            left = untied(left)
        if not schedule or (schedule.interval and not _is_dated(schedule)):
            when = f"{when} {its_day}".strip()
        is_once = grammar(r"\b<one_event>\b").search(fold(left))
        return left, grammar(_HABIT_ARTICLE).sub("", when) if is_once else when


def _follows_and(before: list[str], run: list[str]) -> bool:
    return any(is_a("and", fold(word)) for word in (before[-1], run[0]))


def _ask_which_task(pieces: list[Piece], run: str) -> None:
    """Of two tasks with a time each, neither may take the other's unasked."""
    if any(each.kind in _DAYS for each in pieces):
        raise on_which_day(run.strip(" ,"))
    if any(each.kind == "clock" for each in pieces):
        raise at_what_time(run.strip(" ,"))


def _is_dated(schedule: Schedule | None) -> bool:
    return bool(schedule and schedule.has_day and not lacks_its_day(schedule))


def _is_the_tasks(
    schedule: Schedule | None,
    pieces: list[Piece],
    before: list[str],
    run: list[str],
    following: list[str],
) -> bool:
    if pieces[-1].kind == "local_feast":  # "For Mother's Day" may be the day.
        is_modifier = following and not is_a("after_time_in_task", fold(following[0]))
        return bool(is_modifier) or _is_dated(schedule)
    # "For a week" may end a repeat.
    bounds = ("length", "start") if schedule and schedule.repeats else ("length",)
    is_open = pieces[0].kind in bounds or any(grammar("<of_two>").search(e.words) for e in pieces)
    return not is_open and _describes_the_task(before, run, following)


def _ask_about_the_rest(text: str, schedule: Schedule) -> None:
    """Words that no grammar reads, and that plainly say when: "late February", "next spring"."""
    folded = fold(text)
    zone = grammar(r"(?:[^\W\d]+ ){1,2}<after_zone> <after_time_in_task>\b").match(folded)
    if zone and text[0].isupper() and schedule.when.clock:
        raise unclear(" ".join(text.split()[: len(zone[0].split()) - 1]))
    is_bounded = schedule.start or schedule.end or schedule.length or schedule.how_many
    if not schedule.has_day:
        lead = r"(?!<every_day> \w)<repeat_hint>|<beside_event>|<before_time_noun> |<each> "
    elif schedule.repeats and not (is_bounded or schedule.not_days or schedule.not_weekdays):
        lead = "(?:<ending>|<leaving_out>|<starting>|<for_length> <the_next>) "
        lead += "|<prior_to_day> (?=<month>)"
    else:
        return
    noun = r"(?:<weekday>|<month>|<period>|<weekend>|<feast>|<time_noun>|20[2-9]\d)s?\b"
    noun += "(?!<possessive>)"
    if stray := grammar(rf"\b(?:{lead})(?:(?<! )\b|(?:[\w']+ ){{0,3}}?{noun})").search(folded):
        start = len(folded[: stray.start()].split())
        raise on_which_day(" ".join(text.split()[start:][: len(stray[0].split())]))


def _moves(
    old: Schedule | None, new: Schedule | None, pieces: list[Piece], before: str, run: str
) -> bool:
    """False if `run` belongs to the task. Where it could be either, a question."""
    kinds = {each.kind for each in pieces} - {*_LINKS}
    lengths = [each.value for each in pieces if each.kind == "length"]
    if kinds == {"length"} and not (lengths[0].months or lengths[0].seconds >= DAY):
        return False  # "Row for 20 minutes"
    if not old:
        return bool(new) and not kinds <= {
            "length",
            "offset",
            "how_many",
            "not_days",
            "not_weekdays",
        }
    is_habit = any(
        each.kind == "interval" or (each.kind == "day" and each.value.repeat) for each in pieces
    )
    has_day = any(e.kind in _DAYS and (e.kind != "day" or e.value.days) for e in pieces)
    is_dated = old.has_day and not (old.interval and not old.when.days)
    if old.when.exact or kinds & {"offset", "delay"} or (has_day and is_dated and not old.repeats):
        days = new and not new.others and new.when.days
        # A weekday is the coming one, whatever else the task speaks of.
        is_narrower = days and old.when.days and days != old.when.days
        is_narrower = is_narrower and (before == _ADJOINS or not old.when.weekly)
        return bool(is_narrower and not old.when.exact and "clock" not in kinds)
    has_clock = bool(kinds & {"clock", "hours"} or kinds == {"own_time"})
    if old.when.clock and has_clock:
        if (has_day or is_habit) and not old.has_day:
            raise on_which_day(run.strip(" ,"))
        if kinds == {"own_time"} and not before:
            return False  # "A bedtime alarm at 9"
        # "And at 8pm" and "I mean 4pm" go on with the time. "The train at 6" is the train's.
        return bool(new) and (not before or pieces[0].kind in ("and_also", "i_mean"))
    is_doubtful = (
        (has_day and old.when.clock and grammar("<may_own_day>").search(fold(before)))
        or (kinds <= {"length", "how_many", "end"} and kinds and not old.repeats)
    ) and not (is_habit or old.offset or meaning_of("nearby_day", fold(run)) == 0)
    if new and not is_doubtful:
        return True
    if old.has_day and "zone" not in kinds:
        return False
    if "zone" in kinds:
        raise at_what_time(run)
    raise on_which_day(run.strip(" ,"))
