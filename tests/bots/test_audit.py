"""A small seeded sample of the audit, which `python -m tests.audit` runs in full."""

import pytest

from simulator import rules
from tests.audit import checks
from tests.audit.matchups import matchup


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_no_pure_gain_loses_much_in_a_duel(key):
    assert checks.worst_gain(matchup(key, 0, 0), 150, 0, 1).beyond_noise <= checks.GROSS


def test_nor_with_a_goal_and_a_hazard():
    document = matchup("threshold", 0, 0, with_goals=True)
    assert document["goals"] and checks.worst_gain(document, 100, 0, 1).beyond_noise <= checks.GROSS


def test_the_audit_notices_a_plan_that_beats_the_bot():
    document = matchup("threshold", 0, 0)
    passive = {**document["fighters"][0], "plan": "basic"}
    mirror = [passive, {**passive, "name": "Twin", "side": "Red", "at": document["fighters"][1]["at"]}]
    assert checks.best_plan({**document, "fighters": mirror}, 100, 0, 1, tried=1).beyond_noise > checks.GROSS
