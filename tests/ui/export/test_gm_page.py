"""What the GM's page says of an encounter and of the scene's own rules."""

import pytest

from simulator.files.building import build_scene
from ui.export import handout, output
from ui.export.job import Job
from ui.export.request import Request

HARMLESS = {"side": "Red", "hp": 1, "skills": {"brawling": 2}, "start": {"conditions": ["asleep"]}}
CRYPT = {
    "system": "threshold",
    "players": "Blue",
    "map": {"rows": ["......"] * 3},
    "conditions": [{"name": "asleep", "acts": False, "reacts": False, "ends": "never"}],
    "house_rules": [
        {"name": "Flanking", "when": "attack", "if": ["flanking"], "then": {"advantage": 1}},
        {"name": "Unused", "when": "hit", "then": {"push_m": 2}, "enabled": False},
    ],
    "groups": [
        {"name": "Rats", "wakes": "attacked", "flees": "leader_down", "note": "They gnaw."},
        {"name": "Bats", "arrives": 3},
    ],
    "areas": [
        {"name": "Cellar", "cells": [[1, 0, 2, 0]], "note": "It is damp."},
        {"name": "Fire", "cells": [[5, 2, 5, 2]], "damage": "d6"},
    ],
    "goals": [{"side": "Blue", "kind": "protect", "who": "Ann"}],
    "fighters": [
        {"name": "Bat", "at": [0, 1], "group": "Bats", **HARMLESS},
        {"name": "Rat", "at": [1, 0], "group": "Rats", "leader": True, "plan": [{"do": "evade"}], **HARMLESS},
        {"name": "Ann", "side": "Blue", "at": [0, 0], "skills": {"swords": 19}, "main_hand": "short sword"},
    ],
}


def save(job):
    return list(job.steps())


def preview(job):
    return output.image(job.pages)


@pytest.fixture
def words(qapp, monkeypatch):
    """The words of the crypt's page, in order, when it is drawn by `save` or `preview`."""

    def words(draw, **options):
        written, scene = [], build_scene(CRYPT)
        monkeypatch.setattr(handout, "write", lambda painter, x, middle, text, *look: written.append(text))
        draw(Job(Request(scene, scene.start(), "pdf", stat_blocks=True, **options)))
        return " ".join(" ".join(written).split())

    return words


def test_foes_come_group_by_group_with_orders_notes_and_risk(words):
    """Foes who never act cannot win. The Wilson interval of 200 in 200 starts at 200 / (200 + 1.96²) = 98.1%."""
    rest = words(save)
    assert "Unused" not in rest
    for part in (
        "Goals Blue Protect Ann Ann",
        "Rats Orders Waits until it is attacked; flees when Rat is down Note They gnaw. Cellar It is damp.",
        "Party wins 100% (likely 98% to 100%) Wipe 0% (likely 0% to 2%)",
        "Rat 1/1",
        "Order Always: React with an Evade",
        "Bats Orders Arrives in round 3; acts at once; never flees",
        "Bat 1/1",
        "Areas Fire d6 damage, ignoring armor.",
        "House rules Flanking When attacking, if flanking: 1 Favor",
        "Conditions asleep No turns and no reactions",
    ):
        assert part in rest
        rest = rest.partition(part)[2]


def test_a_preview_plays_no_fights(words):
    assert "Party wins Measured on saving or printing" in words(preview)


def test_a_page_for_the_players_has_the_rules_but_not_the_gms_notes(words):
    text = words(save, players=True)
    assert "Flanking" in text and not [word for word in ("gnaw", "damp", "Bats", "Order", "wins") if word in text]


def test_saving_tells_its_progress_through_both_groups(qapp):
    scene = build_scene(CRYPT)
    shares = save(Job(Request(scene, scene.start(), "pdf", stat_blocks=True)))
    assert shares == sorted(shares) and 0.5 in shares and shares[-1] == 1
