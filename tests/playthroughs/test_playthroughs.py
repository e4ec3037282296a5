import difflib

import pytest

from tests.playthroughs import FILES
from tests.playthroughs.replay import STUCK, replay

SCENE = """=== A duel
system = "d6"
map.rows = [".."]
fighters = [{ name = "Ann", side = "Blue", at = [0, 0] }, { name = "Bob", side = "Red", at = [1, 0] }]
--- seed 0
"""


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_rules_play_as_recorded(path):
    recorded = path.read_text("utf-8")
    played = replay(recorded)
    diff = difflib.unified_diff(recorded.splitlines(), played.splitlines(), str(path), "now", lineterm="")
    if changes := "\n".join(diff):
        pytest.fail(f"{changes}\nIf this change is meant, run: python -m tests.playthroughs", pytrace=False)
    assert f"\n{STUCK}" not in played


def test_an_input_that_does_not_fit_is_marked_and_the_later_ones_are_kept():
    played = replay(f"{SCENE}> roll 6\n> roll 1\n> Bob: Dodge\n    An old output.\n> Ann: Run\n")
    assert played.endswith(f"> Bob: Dodge\n{STUCK} It is Ann's turn\n> Ann: Run\n")
    assert replay(played) == played


def test_a_script_may_not_stop_in_the_middle_of_a_step():
    assert replay(f"{SCENE}> roll 6\n").splitlines()[-1].startswith(f"{STUCK} Waiting for d6: Bob")
