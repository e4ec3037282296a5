"""Positions in which the right decision can be worked out by hand. The first fighter listed is to act."""

import pytest

from simulator.bots.rates import Toll
from simulator.bots.values import HP_STEPS, hp_step
from simulator.fight import afflictions, conditions
from simulator.fight.actions import END, MOVE
from simulator.fight.advice import Spread
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.rules.d6.conditions import STUNNED
from tests.kit import Script

CHEST = ("part", 1)
FIELD = ["." * 24] * 9


def position(system, *placed, rows=FIELD, **more):
    """Each of `placed` is a ready-made fighter's name, its side and its cell."""
    ready = {each["name"]: each for each in shipped.ready_made(system)}
    fighters = [
        {**ready[name], "name": f"{name} {number}", "side": side, "at": [x, y]}
        for number, (name, side, x, y) in enumerate(placed)
    ]
    return Script(build_scene({"system": system, "map": {"rows": rows}, "fighters": fighters, **more}))


def thought(script):
    return script.session.scene.bot.act(script.fight, script.fight.fighters[script.fight.actor])


def turn(script):
    """Let the bot play out the turn. Gives its actions, and where it ends."""
    me, tick, actions = script.fight.actor, script.fight.tick, []
    script.session.typed = False
    while script.fight.tick == tick and not script.fight.over:
        actions.append(thought(script))
        script.session.act(actions[-1])
        while script.question is not None:
            script.session.step()
    return actions, script.fight.board.xy(script.fight.fighters[me].cell)


@pytest.mark.parametrize(
    ("chance", "damage", "hp", "share"),
    [
        (0.5, {5: 1.0}, 10, 0.25),
        (0.5, {5: 1.0}, 2, 0.5),
        (1.0, dict.fromkeys(range(1, 7), 1 / 6), 4, (1 + 2 + 3 + 4 + 4 + 4) / 6 / 4),
        (0.8, {0: 0.5, 9: 0.5}, 3, 0.4),
        (0.0, {5: 1.0}, 3, 0.0),
    ],
)
def test_a_blow_takes_no_more_of_a_life_than_there_is(chance, damage, hp, share):
    assert Toll([(chance, Spread(damage))]).share(hp) == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize(("ends", "again"), [(conditions.THIS_ROUND, True), (conditions.NEXT_ACTION, False)])
def test_a_stun_is_renewed_only_as_it_is_about_to_lift(ends, again):
    script = position("d6", ("Ogre", "Red", 3, 3), ("Shield bearer", "Blue", 2, 3)).end_turn()
    afflictions.give(script.fight, script["Ogre 0"], STUNNED, ends)
    action = thought(script)
    assert action.kind == "attack" and ((action.option, action.amount) == CHEST) is again


@pytest.mark.parametrize(("foe_has_acted", "x"), [(False, 10), (True, 12)])
def test_a_runner_keeps_its_parry_from_a_foe_who_would_catch_it(foe_has_acted, x):
    """A run of 8 m ends 6 m from the foe, who moves 4 m and reaches 2 m. The parry is +8, and the defense only +3."""
    placed = [("Berserker", "Blue", 8, 4), ("Man-at-arms", "Red", 9, 5)]
    goal = {"side": "Blue", "kind": "reach", "area": "Gate"}
    areas = [{"name": "Gate", "cells": [[23, 0, 23, 8]]}]
    script = position("d6", *placed[:: -1 if foe_has_acted else 1], goals=[goal], areas=areas)
    if foe_has_acted:
        script.end_turn()
    assert turn(script)[1][0] == x


@pytest.mark.parametrize("system", ["threshold", "d6", "clash"])
def test_an_archer_with_no_shot_does_not_go_round_the_wall_to_a_swordsman(system):
    rows = ["." * 12 + "#" + "." * 11] * 8 + ["." * 24]
    foe = {"threshold": "Raider", "d6": "Man-at-arms", "clash": "Knight"}[system]
    script = position(system, ("Archer", "Blue", 10, 1), (foe, "Red", 14, 1), rows=rows)
    assert turn(script)[1][0] <= 10


def test_an_archer_backs_away_before_it_is_in_danger():
    """At 16 m the foe cannot strike next turn, but every 4 m gained is half a round more to shoot in."""
    actions, (x, _) = turn(position("d6", ("Archer", "Blue", 8, 4), ("Shield bearer", "Red", 16, 4)))
    assert actions[0].kind == "attack" and x == 6


def test_after_its_blow_it_draws_off_from_a_crowd():
    """Three enemies could each walk 4 m and strike. One step to the west leaves only the nearest."""
    crowd = ("Bandit", "Red", 9, 4), ("Shield bearer", "Red", 11, 2), ("Shield bearer", "Red", 11, 6)
    script = position("d6", ("Man-at-arms", "Blue", 8, 4), *crowd)
    actions, (x, _) = turn(script)
    assert [each.kind for each in actions if each.kind != END][-2:] == ["attack", MOVE] and x < 8


def test_under_fire_it_goes_no_nearer_to_a_swordsman_than_it_must():
    """It strikes from 12 m, after a move of 10 m. So of the 16 m, it walks 4 m and does not dash."""
    script = position("threshold", ("Raider", "Blue", 2, 4), ("Raider", "Red", 10, 4), ("Archer", "Red", 16, 4))
    assert turn(script)[1][0] == 4


def test_it_does_not_pass_up_a_blow_to_chase_its_quarry():
    goals = [{"side": "Blue", "kind": "defeat", "who": "Bandit 2"}]
    script = position("d6", ("Berserker", "Blue", 2, 4), ("Bandit", "Red", 5, 4), ("Bandit", "Red", 20, 4), goals=goals)
    assert [each.target for each in turn(script)[0] if each.kind == "attack"] == [1]


def test_of_two_equal_foes_in_reach_it_strikes_its_quarry():
    for quarry in (1, 2):
        goals = [{"side": "Blue", "kind": "defeat", "who": f"Bandit {quarry}"}]
        placed = ("Berserker", "Blue", 2, 4), ("Bandit", "Red", 3, 3), ("Bandit", "Red", 3, 5)
        assert thought(position("d6", *placed, goals=goals)).target == quarry


@pytest.mark.parametrize("system", ["threshold", "d6", "clash"])
def test_ruling_attempts_out_early_keeps_the_best(system):
    names = [each["name"] for each in shipped.ready_made(system) if each.get("size", 1) == 1]
    for name, other in zip(names, names[3:] + names[:3], strict=True):
        script = position(system, (name, "Blue", 2, 2), (other, "Red", 3, 2), rows=["." * 6] * 5)
        bot, fight, (me, foe) = script.session.scene.bot, script.fight, script.fight.fighters
        attacking = bot.attacking
        bout = attacking.bout(attacking.repertoire(bot.advice.profile(me), bot.styles.plain(me)), foe)
        stakes = attacking.stakes(bout, HP_STEPS[hp_step(me.endurance())], HP_STEPS[hp_step(foe.endurance())], 1.0)
        situation, worths = bot.advice.situation(fight, me, me.cell, foe), []
        for attempt in bout.repertoire.attempts:
            met = attacking.values.defenses(attempt, bout.theirs, situation).listed
            if met and not attempt.is_area:
                worths.append(-max(attacking.values.worth(each.forecast, stakes.flipped()) for each in met))
        assert attacking.picks(fight, me, me.cell, foe, bout)[0].worth == pytest.approx(max(worths))
