"""docs/reference/promises.md and the rule numbers that the code and the tests cite stay in step."""

import re

from tests.support.cli import ROOT


def stated():
    page = (ROOT / "docs/reference/promises.md").read_text(encoding="utf-8")
    return re.findall(r"^\| R(\d+) \| \w", page, re.MULTILINE)


def sources(*folders):
    for folder in folders:
        for file in (ROOT / folder).rglob("*.py"):
            yield file.relative_to(ROOT), file.read_text(encoding="utf-8")


def numbers_in_test_names(text):
    prefixes = re.findall(r"def test((?:_r\d+)+)_", text)
    return {number for prefix in prefixes for number in re.findall(r"\d+", prefix)}


def test_every_rule_that_is_cited_is_stated_once():
    rules = stated()
    assert len(rules) == len(set(rules))
    unstated = [
        f"{file}: R{number}"
        for file, text in sources("tensai_tui", "scripts", "tests")
        # Not the "R1" of a model's name, such as DeepSeek-R1.
        for number in {*re.findall(r"(?<![\w-])R(\d\d?)\b", text), *numbers_in_test_names(text)}
        if number not in rules
    ]
    assert unstated == []


def test_every_rule_has_a_test_named_after_it():
    tested = {number for _file, text in sources("tests") for number in numbers_in_test_names(text)}
    assert set(stated()) - tested == set()
