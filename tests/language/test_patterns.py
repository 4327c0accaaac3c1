import re

import pytest

from tensai_tui import paths
from tensai_tui.language import patterns

PATTERN = r"(?i)(?P<amount>\d+) ?(min)?(?P<unit>é+)"


def run(**options):
    """The pattern, and whether it had to be compiled."""
    with patterns.kept_between_runs(**options):
        found = patterns.compiled(PATTERN)
    return found, found is re.compile(PATTERN)


def test_a_kept_pattern_matches_as_a_fresh_one():
    assert run()[1]
    kept, was_compiled = run()
    match = kept.fullmatch("5 MINÉ")
    assert not was_compiled
    assert (match.groupdict(), match[2]) == ({"amount": "5", "unit": "É"}, "MIN")
    assert match.lastgroup == "unit"


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"", bytes.upper])
def test_a_damaged_cache_is_made_again(damage):
    run()
    file = paths.cache_dir() / "patterns"
    file.write_bytes(damage(file.read_bytes()))
    assert [run()[1], run()[1]] == [True, False]


def test_another_python_keeps_nothing_that_it_cannot_restore(monkeypatch):
    run()
    monkeypatch.setattr("sys.version", "4.0")
    monkeypatch.setattr(patterns, "_inside", None)
    assert [run()[1], run()[1]] == [True, True]


def test_a_run_may_add_nothing():
    run(adding=False)
    assert not (paths.cache_dir() / "patterns").exists()
