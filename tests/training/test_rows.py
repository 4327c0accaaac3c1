"""The rows that training draws. None of this needs PyTorch or the public requests."""

from random import Random

import pytest

from training import frames, labels, languages, public, scheme
from training.rows import Clause, Row, shown


def drawn(frame, language, rng):
    def placeholder(name, clause):
        is_pool = name in ("word", "coined", "talk", "question") or "." in name
        assert is_pool or name[0].isdigit(), name
        clause.words.append("x")

    clause = Clause(labels=frame.labels, act=frame.act)
    frames.expand(frame.node, clause, language.rules, placeholder, rng)
    return clause


def test_a_frame_gives_words_spans_and_choices():
    clause = Clause(labels=("torch",))
    frames.expand(frames.parse("Don't {to:Zoé 2} {state=on}"), clause, {}, None, Random(0))
    assert shown(clause) == "@torch asks: don t {to:zoe 2} {state=on}"


@pytest.mark.parametrize("text", ["(a|b", "a]", "{to:a", "a < b"])
def test_a_broken_frame_is_refused(text):
    with pytest.raises(frames.FrameError):
        frames.parse(text)


def test_every_language_teaches_the_same_labels_marks_and_choices():
    rng, taught = Random(0), []
    for code in languages.codes():
        language = languages.Language(code)
        clauses = [drawn(frame, language, rng) for frame in language.frames for _ in range(150)]
        found = scheme.of([Row(code, clauses)])
        taught.append((found.labels, found.names, found.choices))
    assert len(taught) > 1
    assert all(each == taught[0] for each in taught)


def test_odd_and_even_rows_are_labelled_apart(tmp_path):
    file = tmp_path / "topv2-en-dev.tsv"
    file.write_text("CREATE_TIMER\tTime it [date_time : for 9 minutes]\nPAUSE_TIMER\tHold it\n")
    (odd,), (even,) = (labels.labelled(file, rows) for rows in ("odd", "even"))
    assert (odd["text"], odd["labels"]) == ("Time it for 9 minutes", ["set_timer"])
    assert odd["marks"] == [["duration", "9 minutes"]]
    assert (even["labels"], even["wants_tool"]) == (["cannot"], False)


@pytest.mark.parametrize(
    ("code", "intent", "marked", "expected"),
    [
        (
            *("en", "calendar_set", "remind me to oil the gate on [date : friday]"),
            "@set_reminder asks: remind me to {text:oil the gate} {when:on friday}",
        ),
        (
            *("fr", "lists_createoradd", "ajoute du cumin à ma liste de [list_name : courses]"),
            "@add_to_list asks: ajoute {items:du cumin} a ma liste de courses {list=shopping}",
        ),
        (
            *("es", "CREATE_REMINDER", "Recuérdame la [todo : mudanza]"),
            "@set_reminder asks: recuerdame {text:la mudanza}",
        ),
        (
            *("en", "DELETE_REMINDER", "Drop the reminder about [todo : the kiln]"),
            "@cancel_reminder asks: drop the reminder about the {text:kiln}",
        ),
    ],
)
def test_public_marks_are_completed_and_given_one_convention(code, intent, marked, expected):
    clause = public.labelled(intent, marked, languages.Language(code), has_marks=True)
    assert shown(clause) == expected


@pytest.mark.parametrize(
    ("intent", "marked"),
    [
        ("lists_createoradd", "scribble cumin on the list"),
        ("calendar_set", "remind me to oil [date : friday] the gate"),
        ("CREATE_TIMER", "Start a timer [date_time : for 9 minutes] for the kiln"),
        ("CREATE_REMINDER", "Remind me to [todo : oil] that squeaky [todo : gate]"),
    ],
)
def test_doubtful_public_marks_teach_no_spans(intent, marked):
    clause = public.labelled(intent, marked, languages.Language("en"), has_marks=True)
    assert (clause.is_marked, clause.spans) == (False, [])
