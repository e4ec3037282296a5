"""The `basic` plan, the default bot and plan orders."""

import random
from functools import partial

import pytest

from simulator.board import DIAGONALS
from simulator.fight import afflictions, items, menu, turns
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.rules.d6.declaration import SYSTEM
from tests.kit import example_documents, wins
from tests.rules import mirrors
from tests.rules.d6.kit import fighter, scene

READY = {each["name"]: each for each in shipped.ready_made("d6")}
PARTIES = [
    ["Man-at-arms"],
    ["Duelist"],
    ["Archer"],
    ["Shield bearer"],
    ["Field medic", "Pikeman", "Archer"],
    ["Duelist", "Berserker", "Beast tamer", "Cutthroat"],
]


mirror = partial(mirrors.mirror, "d6")


@pytest.mark.parametrize("names", PARTIES, ids="+".join)
def test_the_default_bot_beats_basic_from_either_seat(names):
    fights = 200 // len(names)
    assert wins(mirror(names, "default", "basic"), fights)["First"] >= 0.6 * fights
    assert wins(mirror(names, "basic", "default"), fights, 2)["Second"] >= 0.6 * fights


@pytest.mark.parametrize("plan", ["default", "basic"])
def test_a_mirror_match_is_even(plan):
    tally = wins(mirror(["Man-at-arms", "Pikeman"], plan, plan), 600)
    assert tally[None] <= 3
    assert abs(tally["First"] - tally["Second"]) < 3 * 600**0.5


def test_a_basic_duel_matches_its_worked_chance():
    # One hit ends it. Ann hits 26 times in 36 and Bob 21; each is first in half of the rounds.
    sheet = {"main_hand": "greataxe", "plan": "basic"}
    built = scene(fighter("Ann", 2, mighty=4, hp=1, **sheet), fighter("Bob", 3, **sheet), exploding=False)
    ann, bob = 26 / 36, 21 / 36
    chance = (ann + (1 - bob) * ann) / 2 / (1 - (1 - ann) * (1 - bob))
    assert wins(built, 4000)["Blue"] / 4000 == pytest.approx(chance, abs=0.025)


def counts(built, fights):
    table = SampleTable(3)
    for _ in range(fights):
        turns.play_out(built.start(), table, built.bot)
    return table.counts


def test_basic_uses_no_options():
    assert set(counts(mirror(["Duelist", "Beast tamer", "Berserker"], "basic", "basic"), 20)) <= {
        "opportunity_attacks",
        "break_aways",
    }


def test_bots_use_every_rule_in_the_examples():
    used = set()
    for document in example_documents("d6").values():
        built = build_scene(document)
        assert built.warnings == ()
        fights = 300 if "rapier" in str(document) else 80  # A disarm is seldom the best use of a hit.
        used |= set(counts(built, fights))
    assert used == {key for key, _ in SYSTEM.counters}


@pytest.mark.parametrize(
    ("order", "shown", "never"),
    [
        ("parry", "Ann spends the round's action and rolls", ""),
        ("spend_mp", "Ann spends 2 MP", "Ann spends the round's"),
        ("defend", "to defend", "Ann spends"),
        ("use_tactic", "Ann tries Disarm", ""),
        ("attack", "Ann attacks", "aiming"),
        ("no_called_shots", "Ann attacks", "aiming"),
        ("aim_to_kill", "aiming at a vital part", ""),
        ("aim_to_deafen", "Bob is deafened", "blinded"),
        ("aim_to_slow", "Bob is slowed", ""),
        ("aim_anywhere", "Body Roll Table", ""),
        ("dodge", "Ann dodges", "Ann attacks"),
        ("keep_action", "Ann ripostes", "Ann attacks"),
        ("hold", "Ann attacks", "Ann moves"),
        ("fall_back", "Ann moves", ""),
    ],
)
def test_orders_are_followed(order, shown, never):
    ann = fighter(
        "Ann", 2, hp=20, main_hand="rapier", skills=["light"], mp=4, abilities=["swashbuckler"], plan=[{"do": order}]
    )
    session = Session(
        scene(ann, fighter("Bob", 5, hp=20, main_hand="dagger", plan="basic"), max_rounds=12, fatal_peril="never"), 1
    )
    session.play_on()
    log = "\n".join(event.text for event in session.events())
    assert shown in log
    assert not (never and never in log)


@pytest.mark.parametrize("plan", ["default", "basic"])
def test_a_bot_stands_up_and_fetches_its_weapon(plan):
    built = scene(fighter("Ann", 0, main_hand="mace", plan=plan), fighter("Bob", 7, plan=[{"do": "hold"}]))
    fight = built.start()
    ann = fight.fighters[0]
    items.drop(fight, ann, ann.main, built.board.cell(3, 4))
    afflictions.give(fight, ann, built.rules.conditions["prone"])
    turns.play_out(fight, SampleTable(1), built.bot)
    assert (fight.ground, ann.dealt % 5, fight.winner) == ((), 0, 0)


@pytest.mark.parametrize("cell_m", [0.5, 1.5, 2])
@pytest.mark.parametrize("diagonal", DIAGONALS)
def test_bots_act_legally_and_finish_a_melee_of_three_sides_with_doors(diagonal, cell_m):
    rows = (
        ".....#......",
        ".~...#..=...",
        "............",
        "............",
        ".....#......",
        ".....#...~..",
        "..=..#......",
    )
    door = [{"kind": "door", "from": [5, 2], "to": [5, 4]}]
    places = [("West", 0, 2), ("West", 3, 0), ("East", 10, 2), ("East", 7, 0), ("South", 7, 6), ("South", 0, 6)]
    for seed in range(4):
        pick = random.Random(f"{diagonal}{cell_m}{seed}")
        names = ["Ogre", "Archer", *pick.sample(sorted(set(READY) - {"Ogre"}), 4)]
        fighters = [
            {**READY[name], "name": f"F{n}", "side": side, "at": [x, y], "plan": pick.choice(["basic", "default"])}
            for n, (name, (side, x, y)) in enumerate(zip(names, places, strict=True))
        ]
        built = scene(*fighters, rows=rows, segments=door, diagonal=diagonal, cell_m=cell_m)
        fight, table = built.start(), SampleTable(seed, built.bot)
        turns.perform(fight, table, turns.Action("start"))
        for _ in range(3000):
            if not fight.over:
                action = built.bot.act(fight, fight.fighters[fight.actor])
                assert menu.refusal(fight, action) == ""
                turns.perform(fight, table, action)
        assert fight.over
        assert fight.reason != turns.ROUND_CAP


def test_what_bots_remember_changes_no_result():
    document = example_documents("d6")["02-cornered-at-the-gate.toml"]
    warm = build_scene(document)
    wins(warm, 30, 9)
    for seed in range(8):
        ends = []
        for built in (warm, build_scene(document, warm.board)):
            fight = built.start()
            turns.play_out(fight, SampleTable(seed), built.bot)
            ends.append([(each.cell, each.taken) for each in fight.fighters])
        assert ends[0] == ends[1]
