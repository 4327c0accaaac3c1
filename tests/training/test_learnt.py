"""The shipped reader: its numbers, its files, and what it makes of a few kinds of message."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

from tensai_tui.agent.reading import learnt
from tensai_tui.agent.reading.learnt import shipped
from tensai_tui.agent.reading.learnt.reader import Reader
from tensai_tui.agent.reading.learnt.tokeniser import MOST_CHARACTERS, split


def marks(text, clause):
    return [(mark.name, text[mark.start : mark.end]) for mark in clause.marks]


def test_numpy_gives_the_scores_that_the_trainer_gave():
    reader = Reader.from_file((shipped.FOLDER / shipped.WEIGHTS).read_bytes())
    samples = json.loads((shipped.FOLDER / "parity.json").read_bytes())
    assert samples
    for text, expected in samples.items():
        scores = reader.scores([word.key for word in split(text)])
        np.testing.assert_allclose(scores[:, ::5], expected, rtol=0, atol=0.002)


def test_the_files_are_whole_and_within_12_mb():
    learnt.check()
    assert sum(file.stat().st_size for file in shipped.FOLDER.iterdir()) <= 12_000_000
    assert 0 < learnt.FAIRLY_SURE <= learnt.SURE < 1


@pytest.mark.parametrize("name", [shipped.WEIGHTS, shipped.WORDS, shipped.FIGURES])
@pytest.mark.parametrize("kept", [None, 0, 100])
def test_a_missing_or_cut_file_is_named(name, kept, tmp_path, monkeypatch):
    folder = shutil.copytree(shipped.FOLDER, tmp_path / "reader")
    monkeypatch.setattr(shipped, "FOLDER", folder)
    file = folder / name
    if kept is None:
        file.unlink()
    else:
        file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(learnt.DamagedReader, match=name):
        learnt.check()


def test_importing_the_reader_does_not_import_numpy():
    code = f"import sys, {learnt.__name__}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("is_tried", [True, False])
def test_reading_needs_only_the_core_of_a_tried_numpy_and_leaves_the_rest_whole(is_tried):
    facts = {name: fact for name, fact in vars(np.version).items() if isinstance(fact, str | bool)}
    code = f"""
import sys, types
if not {is_tried}:
    version = sys.modules["numpy.version"] = types.ModuleType("numpy.version")
    vars(version).update({facts})
    version.version = "9.0.0"
from tensai_tui.agent.reading import learnt
assert learnt.tag("torch off and start a 4 minute timer")[-1].labels[0][0] == "set_timer"
print("numpy.lib" in sys.modules)
import numpy.linalg
assert numpy.linalg.inv(numpy.eye(2)).mean() == 0.5 and numpy.exceptions.AxisError
"""
    done = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True)
    assert done.stdout.strip() == str(not is_tried)


def test_a_message_of_many_pieces_is_read_only_in_part():
    text = "set a timer for " + "a 1 " * 60
    assert 80 < learnt.tag(text)[-1].end < 140


@pytest.mark.parametrize(
    ("text", "label", "act", "expected"),
    [
        ("We're out of mustard", "add_to_list", "tells", [("items", "mustard")]),
        ("We're out of Marmite", "add_to_list", "tells", [("items", "Marmite")]),
        ("count to three", "reply", "asks", []),
        ("when does milk expire", "reply", "asks", []),
        ("when does my passport expire", "find_mine", "asks", [("query", "passport")]),
        ("is the upstairs window open", "cannot", "asks", []),
        ("baja el estor del estudio", "cannot", "asks", []),
        (
            *("The form is due on Wednesday; remind me to sign it this evening", "set_reminder"),
            *("asks", [("text", "sign it"), ("when", "this evening")]),
        ),
        ("don't ring Paula", "dial", "forbids", [("to", "Paula")]),
        ("call Paula on Skype", "dial", "asks", [("to", "Paula"), ("qualifier", "on Skype")]),
        ("Réveille-moi à 6h20", "set_alarm", "asks", [("time", "à 6h20")]),
        ("despiertame a las 6 y media", "set_alarm", "asks", [("time", "a las 6 y media")]),
        ("¿Qué es un tifón?", "reply", "asks", []),
        ("what is a typhoon", "reply", "asks", []),
        ("cross off the parsnips", "remove_from_list", "asks", [("items", "the parsnips")]),
        ("show my reminder for my niece's match", "list_reminders", "asks", []),
        ("why is the sea salty?", "reply", "asks", []),
    ],
)
def test_a_clause_has_its_label_act_and_marks(text, label, act, expected):
    (clause,) = learnt.tag(text)
    assert (clause.labels[0][0], clause.act, marks(text, clause)) == (label, act, expected)


def test_clauses_are_cut_and_fixed_values_chosen():
    torch, timer = learnt.tag("switch the torch off and start a 4 minute timer")
    assert (torch.choices["state"][0], timer.labels[0][0]) == ("off", "set_timer")


def test_a_ban_beside_a_question_is_its_own_clause():
    _summary, ban = learnt.tag("Summarise this. Don't set a timer.")
    assert (ban.labels[0][0], ban.act) == ("set_timer", "forbids")


@pytest.mark.parametrize("text", ["", " ", "'", "\x00", "😀" * 500, "x" * 5000, "a b " * 5000])
def test_any_text_is_read_no_further_than_the_limit(text):
    assert all(clause.start < MOST_CHARACTERS for clause in learnt.tag(text))


def test_languages_and_words_are_known():
    assert learnt.language_chances("éteins la lampe s'il te plaît")["fr"] > 0.9
    assert learnt.language_chances("apaga la linterna por favor")["es"] > 0.9
    assert learnt.is_known("Réveil")
    assert not learnt.is_known("zxqv")
