import json
import os
from pathlib import Path

import pytest

from tests.support.web import internet  # noqa: F401


@pytest.fixture
def kept():
    """`kept("part", facts)` checks that every fact recorded for a release is among `facts`.

    To record a new release, run this folder with RECORD_RELEASE set to its number. The record
    of an earlier release is never made again or edited.
    """
    folder = Path(__file__).parent

    def check(part, facts):
        facts = set(facts)
        if version := os.environ.get("RECORD_RELEASE"):
            file = folder / f"{version}.json"
            record = json.loads(file.read_text()) if file.exists() else {}
            file.write_text(json.dumps({part: sorted(facts)} | record, indent=1) + "\n")
        records = {file.stem: json.loads(file.read_text()) for file in folder.glob("*.json")}
        assert any(each.get(part) for each in records.values()), f"no release has recorded {part}"
        gone = [
            f"{version}: {fact}"
            for version, record in sorted(records.items())
            for fact in record.get(part, ())
            if fact not in facts
        ]
        assert gone == [], "released, and now gone or changed"

    return check
