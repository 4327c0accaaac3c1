"""The Internet tools through `tensai tools run`."""

import json

import pytest

from tensai_tui.cli import main

SITES = {
    "html.duckduckgo.com": '<p class="web-result"><a class="result__a" href="https://a.example">Tea',
    "en.wikipedia.org": {"query": {"pages": [{"title": "Tea", "extract": "A drink."}]}},
    "example.org": "<p>Steep it.</p>",
    "geocoding-api.open-meteo.com": {"results": [{"name": "Pau", "latitude": 43, "longitude": 0}]},
    "api.open-meteo.com": {"current": {"weather_code": 45}},
}


@pytest.mark.parametrize(
    ("name", "arguments", "says", "hosts"),
    [
        ("web_search", {"query": "tea"}, "1. Tea", ["html.duckduckgo.com"]),
        ("wikipedia", {"query": "tea"}, "A drink.", ["en.wikipedia.org"]),
        ("read_page", {"url": "example.org"}, "Steep it.", ["example.org"]),
        ("weather", {"place": "Pau"}, "Now: fog.", list(SITES)[-2:]),
    ],
)
def test_tools_run(internet, settings, capsys, name, arguments, says, hosts):
    def run():
        code = main(["tools", "run", name, json.dumps(arguments), "--json"])
        result = json.loads(capsys.readouterr().out)
        return code, result["status"], says in result["output"], result["hosts"]

    internet.sites = SITES
    assert run() == (0, "ok", True, hosts)
    internet.sites = {}
    assert run()[:3] == (1, "error", False)
    settings.set("tools.internet", False)
    assert run() == (1, "denied", False, [])
