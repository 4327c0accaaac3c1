"""What holds for each folder of `locales`."""

import pytest

from tensai_tui.agent.reading.phrasebook import vocabularies
from tensai_tui.agent.reading.plain import understand
from tensai_tui.i18n import LANGUAGES, LOCALES, SOURCE
from tensai_tui.language.detect import language_of
from tests.support.tools import TOOLBOX

pytestmark = pytest.mark.parametrize("code", LANGUAGES)


def examples(code):
    lines = (LOCALES / code / "examples.txt").read_text("utf-8").splitlines()
    return [line.split(" | ") for line in lines if not line.startswith("#")]


def test_each_tool_has_a_request_that_reaches_it(code):
    assert {tool for tool, _text in examples(code)} == set(TOOLBOX) & set(vocabularies(SOURCE))
    read = ((tool, text, understand(text, TOOLBOX, spoken=code)) for tool, text in examples(code))
    missed = [
        text
        for tool, text, plain in read
        if not plain or (plain.language, [call.name for call in plain.calls]) != (code, [tool])
    ]
    assert missed == []


def test_its_requests_are_taken_for_no_other_language(code):
    assert [
        text for _tool, text in examples(code) if language_of([text]) not in (code, SOURCE)
    ] == []
