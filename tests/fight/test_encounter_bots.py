import random

import pytest

from simulator.fight import endings, menu
from simulator.fight.actions import GM_HP
from simulator.fight.session import Session
from simulator.rules.clash.position import PositionChoice
from tests.fight.encounter_kit import SYSTEMS, Game, area, encounter
from tests.kit import fighter, wins

every_system = pytest.mark.parametrize("system", SYSTEMS)
ARMED = {
    "threshold": {"main_hand": {"name": "sword", "skill": "swords", "damage": "d8"}, "skills": {"swords": 12}},
    "d6": {"main_hand": {"name": "sword", "class": "edged", "damage": 2}, "skills": ["edged"], "hp": 8},
    "clash": {"main_hand": {"name": "sword", "damage": "d8"}},
}


def pair(system, ann=(0, 2), orc=(7, 2), **orc_keys):
    return fighter("Ann", "Blue", *ann, **ARMED[system]), fighter("Orc", "Red", *orc, **ARMED[system] | orc_keys)


def played(scene, seed=0, session=None):
    """Bots play to the end, and each of their actions must be legal."""
    session = session or Session(scene, seed)
    while not session.finished:
        fight = session.fight
        if fight.actor >= 0:
            action = scene.bot.act(fight, fight.fighters[fight.actor])
            assert menu.refusal(fight, action) == "", (action, scene.document)
        session.step()
    return session.fight, "\n".join(event.text for event in session.events())


@every_system
@pytest.mark.parametrize("plan", ["default", "basic", "expert"])
def test_flight_overrules_a_plan(system, plan):
    chief = fighter("Chief", "Red", 7, 0, group="Band", leader=True)
    keys = {"groups": [{"name": "Band", "flees": "leader_down"}], "areas": [area("Stair", (7, 4), exit=True)]}
    scene = encounter(*pair(system, orc=(6, 2), group="Band", plan=plan), chief, order=["Orc"], system=system, **keys)
    fight, _ = played(scene, session=Game(scene).act(GM_HP, "Chief", amount=0).session)
    assert (fight.round, fight.reason, fight.attacks) == (1, endings.ROUT, 0)


@every_system
def test_bots_go_round_a_pit_and_a_fire(system):
    for keys in ({"pit": True}, {"damage": 3}):
        scene = encounter(*pair(system), areas=[area("It", (3, 1, 4, 4), **keys)], system=system)
        for seed in range(4):
            fight, log = played(scene, seed)
            assert not all(each.in_fight for each in fight.fighters) and ("is in It" not in log or "shoved" in log)


@every_system
def test_a_wolf_waits_behind_a_door(system):
    ann, wolf = pair(system, opens_doors=False)
    _, log = played(encounter(ann, wolf, doors=[(5, {})], system=system))
    assert "Ann opens a door" in log and "Orc opens" not in log


@every_system
def test_it_runs_for_the_area_and_blocks_one_that_it_can_fill(system):
    keys = {"areas": [area("Gate", (0, 4))], "system": system, "order": ["Ann"]}
    fight, _ = played(encounter(*pair(system), goals=[{"side": "Blue", "kind": "reach", "area": "Gate"}], **keys))
    assert (fight.round, fight.reason) == (1, "Blue reached Gate")
    hold = [{"side": "Blue", "kind": "hold", "area": "Gate", "rounds": 1}]
    fight, _ = played(encounter(*pair(system, orc=(2, 3)), goals=hold, **keys))
    assert fight.reason == "Blue held Gate for 1 round" and fight.fighters[0].cell == 32
    fight, _ = played(encounter(*pair(system, orc=(2, 3)), goals=hold, **keys | {"order": ["Orc"]}))
    assert fight.reason == "an enemy ended a turn in Gate"


def race_to_the_gate(system, **ann_keys):
    """Ann has 58 m to go along a corridor two cells wide, and the Orc stands beside her."""
    ann, orc = pair(system, ann=(0, 0), orc=(0, 1))
    keys = {"areas": [area("Gate", (29, 0))], "goals": [{"side": "Blue", "kind": "reach", "area": "Gate"}]}
    return encounter(ann | ann_keys, orc, rows=["." * 30] * 2, system=system, order=["Ann"], **keys)


@every_system
def test_told_to_clear_the_way_it_strikes_before_it_runs(system):
    for plan, strikes in (("default", False), ([{"do": "clear_the_way"}], True)):
        scene = race_to_the_gate(system, plan=plan)
        session = Session(scene, 0)
        session.step()
        assert (scene.bot.act(session.fight, session.fight.fighters[0]).target == 1) is strikes


def test_a_runner_takes_position_toward_the_gate():
    scene = race_to_the_gate("clash")
    fight = scene.start(0)
    ann = fight.fighters[0]
    assert fight.board.xs[scene.bot.answer(PositionChoice(fight, ann, ()))] == 5  # A Pace of 10 m, at 2 m a cell.


def test_a_run_through_fire_succeeds_as_often_as_the_die_spares_it():
    keys = {"areas": [area("Fire", (1, 0), damage="d6"), area("Gate", (2, 0))], "rows": ["...#."]}
    fighters = fighter("Ann", "Blue", 0, 0, hp=5), fighter("Orc", "Red", 4, 0)
    scene = encounter(*fighters, goals=[{"side": "Blue", "kind": "reach", "area": "Gate"}], **keys)
    assert wins(scene, 900)["Blue"] / 900 == pytest.approx(4 / 6, abs=0.055)  # It lives on 1 to 4; 3.5 standard errors.


@every_system
def test_it_goes_for_the_one_who_must_fall_and_lets_sleepers_lie(system):
    ann, orc = pair(system, ann=(3, 2), orc=(4, 2), start={"hp": 1})
    boss = fighter("Boss", "Red", 1, 2, **ARMED[system])
    for fighters, keys in (
        ((pair(system, orc=(4, 2))[1], boss), {"goals": [{"side": "Blue", "kind": "defeat", "who": "Boss"}]}),
        ((orc | {"group": "Orcs"}, boss), {"groups": [{"name": "Orcs", "wakes": "attacked"}]}),
    ):
        scene = encounter(ann, *fighters, order=["Ann"], system=system, **keys)
        session = Session(scene)
        session.play_on()
        assert next((e.who, e.target) for e in session.events() if e.kind == "attack") == (0, 2)


@pytest.mark.parametrize("system", ["threshold", "clash"])  # Nothing that is built into d6 pushes.
def test_it_walks_round_to_shove_a_stronger_foe_into_a_pit(system):
    tough = {"level": 10, "wounds": 6} if system == "clash" else {"hp": 200}
    keys = {"areas": [area("Pit", (5, 2), pit=True)], "groups": [{"name": "Orcs", "wakes": "attacked"}]}
    scene = encounter(*pair(system, (4, 1), (4, 2), group="Orcs", plan="basic", **tough), system=system, **keys)
    logs = [played(scene, seed)[1] for seed in range(12)]
    assert all("to (3, 2)" in log for log in logs) and any("Orc falls into Pit" in log for log in logs)


def random_encounter(system, dice):
    spots = dice.sample([(x, y) for x in range(0, 10, 2) for y in range(0, 6, 2)], 11)
    fighters = []
    for n, spot in enumerate(spots[:6]):
        keys = {"plan": dice.choice(["default", "default", "basic"]), "opens_doors": dice.random() < 0.7}
        keys |= {"turns": dice.choice([1, 1, 2]), "size": dice.choice([1, 1, 1, 2]), "leader": n < 4}
        keys |= {"group": "AB"[n % 2]} if n > 1 else {}
        fighters.append(fighter(f"F{n}", "Blue" if n < 2 else dice.choice(["Red"] * 3 + ["Green"]), *spot, **keys))
    groups = [
        {"name": name, "wakes": dice.choice(["start", "sight", "attacked"]), "arrives": dice.choice([1, 1, 3])}
        | {"flees": dice.choice(["never", "leader_down", "half_down"])}
        for name in "AB"
    ]
    kinds = [{"pit": True}, {"damage": "d4"}, {"damage": 1}, {"exit": dice.random() < 0.5}, {}]
    areas = [area(f"Z{n}", (x, y, x + dice.randrange(2), y + 1), **kinds[n]) for n, (x, y) in enumerate(spots[6:])]
    goals = [
        {"kind": "survive", "rounds": 6},
        {"kind": "reach", "area": "Z4", "who": "F0"},
        {"kind": "hold", "area": "Z4", "rounds": 4},
        {"kind": "defeat", "who": "F2"},
        {"kind": "protect", "who": "F1"},
    ]
    keys = {
        "groups": groups,
        "areas": areas,
        "goals": [{"side": "Blue", **g} for g in dice.sample(goals, dice.randrange(3))],
    }
    doors = [(x, dice.choice([{}, {}, {"locked": True}, {"secret": True}])) for x in dice.sample([2, 4, 6], 2)]
    armed = [each | ARMED[system] for each in fighters]
    return encounter(*armed, rows=["." * 10] * 6, doors=doors, system=system, rules={"max_rounds": 12}, **keys)


@every_system
def test_every_action_is_legal_in_random_encounters(system):
    for seed in range(15):
        fight, _ = played(random_encounter(system, random.Random(seed)), seed)
        assert fight.reason and not any(
            me.in_fight and fight.rules.encounter.over_pit(fight.board, me.cell, me.size) for me in fight.fighters
        )


@pytest.mark.parametrize(("plan", "opener"), [("default", "Ann"), ([{"do": "hold"}], "Archer")])
def test_an_archer_lets_an_ally_open_the_door_unless_that_one_holds(plan, opener):
    ann, orc = pair("threshold", orc=(23, 2), group="Hall")
    archer = fighter("Archer", "Blue", 1, 2, main_hand="short bow")
    keys = {"groups": [{"name": "Hall", "wakes": "sight"}], "order": ["Archer"], "doors": [(18, {})]}
    _, log = played(encounter(ann | {"plan": plan}, archer, orc, rows=("." * 24,) * 5, system="threshold", **keys))
    assert f"{opener} opens a door" in log and log.count("opens a door") == 1


def test_a_group_flees_once_though_one_of_it_has_already_got_away():
    band = [
        fighter(name, "Red", x, 2, group="Band", leader=x == 3) for name, x in (("Chief", 3), ("Far", 4), ("Near", 6))
    ]
    keys = {"groups": [{"name": "Band", "flees": "leader_down"}], "areas": [area("Stair", (7, 2), exit=True)]}
    game = Game(encounter(fighter("Ann", "Blue", 0, 0), *band, order=["Near"], system="threshold", **keys))
    game.act(GM_HP, "Chief", amount=0).move(7, 2).act(GM_HP, "Far", amount=0)
    assert game["Near"].away == "fled" and sum("” flees" in line for line in game.log) == 1


def test_a_runner_fights_when_a_wall_shuts_its_area_off():
    keys = {"areas": [area("Gate", (7, 0))], "goals": [{"side": "Blue", "kind": "reach", "area": "Gate"}]}
    scene = encounter(*pair("threshold", orc=(2, 2)), rows=("......#.",) * 5, system="threshold", **keys)
    start, parted = scene.start(), scene.bot.footing.parted
    assert [parted.can_walk_into(start, start.fighters[0], {cell}) for cell in (5, 7)] == [True, False]
    assert "Ann attacks" in played(scene)[1]
