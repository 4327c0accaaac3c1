"""Kills during changes to lists and reminders, and during the migration."""

import pytest

from tests.support.data_faults import DataHarness


@pytest.mark.parametrize("change", ["fire", "migration"])
def test_r19_a_killed_change_is_neither_lost_nor_made_twice(phone, change):
    harness = DataHarness(1, phone)
    harness.kill(change)
    assert harness.outcomes.total() == 1
