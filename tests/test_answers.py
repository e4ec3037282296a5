"""The worked cases in tests/cases, through the command line."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from tests.commands import answer, refusal

CASES = Path(__file__).parent / "cases"
ANSWERS = [json.loads(line) for line in (CASES / "answers.jsonl").read_text("utf-8").splitlines()]
DICE = json.loads((CASES / "dice.json").read_text("utf-8"))


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: " ".join(case["args"]))
def test_answer(case, monkeypatch):
    monkeypatch.chdir(CASES)
    found = answer(*case["args"])
    for key, expected in case["expect"].items():
        if key.endswith("_damage"):
            assert sum(found[key].values()) == pytest.approx(1, abs=1e-9)
            for amount in found[key].keys() | expected.keys():
                assert found[key].get(amount, 0) == pytest.approx(expected.get(amount, 0), abs=1e-9), (key, amount)
        elif key == "landings":
            assert [each["cell"] for each in found[key]] == [each["cell"] for each in expected]
            assert [each["p"] for each in found[key]] == pytest.approx([each["p"] for each in expected], abs=1e-9)
        else:
            assert found[key] == (pytest.approx(expected, abs=1e-9) if isinstance(expected, float) else expected), key


@pytest.mark.parametrize("case", DICE["valid"], ids=lambda case: ascii(case["expr"]))
def test_dice(case):
    mean = pytest.approx(float(Fraction(case["mean"])), abs=0.01 if case["max"] is None else 1e-9)
    found = answer("dice", case["expr"])
    assert (found["min"], found["max"], found["mean"]) == (case["min"], case["max"], mean)


@pytest.mark.parametrize("case", DICE["invalid"], ids=lambda case: case["why"][:30])
def test_bad_dice(case):
    assert refusal("dice", case["expr"], "--json").startswith(f'dice "{case["expr"]}": ')
