"""Positions in which the right decision can be worked out by hand. The first fighter listed is to act."""

import pytest

from simulator.bots.rates import Rate, Toll
from simulator.bots.spacing import safest
from simulator.bots.values import HP_STEPS, Stakes, hp_step
from simulator.fight import afflictions, conditions, items
from simulator.fight.actions import END, MAIN, MOVE
from simulator.fight.advice import FOR_GOOD, Change, Forecast, Profile, Spread
from simulator.fight.session import Session
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.rules.d6.conditions import BLEEDING, STUNNED
from simulator.rules.d6.terms import UNCALLED
from tests.kit import Script

CHEST = ("part", 1)
FIELD = ["." * 24] * 9


def scene_of(system, *placed, rows=FIELD, order=None, **more):
    """Each of `placed` is a ready-made fighter's name, its side and its cell. An `order` is for the first."""
    ready = {each["name"]: each for each in shipped.ready_made(system)}
    fighters = [
        {**ready[name], "name": f"{name} {number}", "side": side, "at": [x, y]}
        for number, (name, side, x, y) in enumerate(placed)
    ]
    if order:
        fighters[0]["plan"] = [{"when": "always", "do": order}]
    return build_scene({"system": system, "map": {"rows": rows}, "fighters": fighters, **more})


def position(system, *placed, **more):
    return Script(scene_of(system, *placed, **more))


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


def test_it_does_not_aim_to_stun_a_foe_whom_any_hit_would_fell():
    """The bandit has 1 HP and no armor left, and falls at 3 wounds. A called shot would only add disadvantage."""
    script = position("d6", ("Berserker", "Blue", 2, 4), ("Bandit", "Red", 3, 4))
    script["Bandit 1"].hp, script["Bandit 1"].armor = 1, 0
    action = thought(script)
    assert (action.kind, action.option) == ("attack", UNCALLED.key)


def test_a_blow_that_leaves_its_target_bleeding_counts_the_blood():
    """Half of the blows land for 2 of 20 HP. Each opens a wound of 1 HP a round, which counts for four rounds."""
    met, bleeding = Forecast(), Profile(conditions.NONE.plus(BLEEDING), 1.0, 4.0)
    met.taken, met.changes = [(0.5, Spread({2: 1.0}))], [Change(0.5, True, bleeding, FOR_GOOD)]
    assert Rate(met, 1.0).share_in_the_end(20) == pytest.approx(0.5 * (2 + 4) / 20)
    assert Rate(met, 1.0).share_in_the_end(4) == pytest.approx(0.5)


@pytest.mark.parametrize(("name", "x", "gains"), [("Archer", 14, True), ("Man-at-arms", 3, False)])
def test_slowing_a_foe_is_worth_something_only_to_one_who_shoots(name, x, gains):
    """Shots at the leg and at the hand are as hard and do the same damage. Neither changes a blow toe to toe."""
    script = position("d6", (name, "Blue", 2, 4), ("Ogre", "Red", x, 4))
    bot, fight, (me, foe) = script.session.scene.bot, script.fight, script.fight.fighters
    bout = bot.attacking.bout(bot.attacking.repertoire(bot.advice.profile(me), bot.styles.plain(me)), foe)
    stakes, situation = (
        bot.attacking.present_stakes(fight, me, foe, bout),
        bot.advice.situation(fight, me, me.cell, foe),
    )
    leg, hand = (
        bot.attacking.values.attack_worth(attempt, bout.theirs, situation, stakes, -9.0)
        for order in ("aim_to_slow", "aim_at_hand")
        for attempt in bout.repertoire.attempts
        if order in attempt.tags and attempt.hand == MAIN
    )
    assert (leg > hand + 0.01) is gains


def test_a_pikeman_who_has_parried_still_steps_back():
    script = position("d6", ("Pikeman", "Blue", 8, 4), ("Cutthroat", "Red", 9, 4))
    script["Pikeman 0"].actions = 0
    assert turn(script)[1][0] < 8


def test_with_no_action_left_it_keeps_out_of_the_way_of_a_foe_who_is_yet_to_act():
    """The berserker strikes anything within 6 m. The fight is far from the ally, so it would have no other target."""
    placed = ("Bandit", "Blue", 8, 4), ("Berserker", "Red", 11, 4), ("Bandit", "Blue", 0, 4), ("Bandit", "Red", 23, 4)
    script = position("d6", *placed)
    script["Bandit 0"].actions = 0
    assert turn(script)[1][0] < 8


def test_a_line_under_fire_does_not_wait_for_the_enemy_to_step_up():
    """Whoever steps up is struck first, but standing under the arrows would cost more."""
    blue = [(name, "Blue", 6, y) for name, y in (("Duelist", 2), ("Field medic", 4), ("Field medic", 6))]
    red = ("Berserker", "Red", 10, 3), ("Cutthroat", "Red", 10, 5), ("Archer", "Red", 16, 4)
    scene = scene_of("d6", *blue, *red)
    for seed in range(8):
        session = Session(scene, seed, ())
        while session.fight.round <= 4 and not session.fight.over:
            session.step()
        assert any(event.kind == "attack" and event.who != 5 for event in session.events())


def test_in_d6_it_strikes_from_the_side_that_the_other_enemy_cannot_get_to():
    """The red berserker strikes as far as row 4. Of the three cells west of the bandit, one is beyond that."""
    placed = ("Berserker", "Blue", 6, 4), ("Bandit", "Red", 9, 4), ("Berserker", "Red", 9, 1), ("Bandit", "Blue", 0, 8)
    script = position("d6", *placed)
    move = thought(script)
    assert move.kind == MOVE and script.fight.board.xy(move.cell) == (8, 5)


def test_with_no_action_left_it_stays_where_a_wall_keeps_the_enemy_off():
    """The berserker is only 4 m away by the ruler, but its way round the wall is 16 m."""
    rows = ["." * 24] + ["." * 9 + "#" + "." * 14] * 8
    placed = ("Bandit", "Blue", 8, 4), ("Berserker", "Red", 10, 4), ("Bandit", "Blue", 8, 5), ("Bandit", "Red", 23, 4)
    script = position("d6", *placed, rows=rows)
    script["Bandit 0"].actions = 0
    assert turn(script)[1][0] > 6


def test_an_action_is_worth_a_round_of_blood_more_to_one_who_bleeds():
    """Bleeding takes 1 HP a round, which is a tenth of the 10 that it has."""

    def cost(*conditions):
        script = position("d6", ("Man-at-arms", "Blue", 8, 4), ("Berserker", "Red", 9, 4))
        values, (me, foe), parry = script.session.scene.bot.attacking.values, script.fight.fighters, Forecast()
        for condition in conditions:
            afflictions.give(script.fight, me, condition)
        parry.spends = 1.0
        return -values.worth(parry, Stakes(values.advice.profile(me), values.advice.profile(foe), 10, 10))

    assert cost(BLEEDING) - cost() == pytest.approx(0.1)


def test_two_weapons_strike_first_so_that_a_kill_leaves_both_actions():
    script = position("clash", ("Duelist", "Blue", 8, 4), ("Bandit", "Red", 9, 4), ("Bandit", "Red", 20, 4))
    script["Bandit 1"].hp = 1
    assert thought(script).kind == "two_weapons"


@pytest.mark.parametrize(("order", "leaves"), [("aim_grapple", True), ("aim_magic", True), ("attack", False)])
def test_the_one_who_must_live_keeps_away_whatever_trick_it_favours(order, leaves):
    goals = [{"side": "Blue", "kind": "protect", "who": "Bandit 0"}]
    placed = ("Bandit", "Blue", 8, 4), ("Reaver", "Red", 12, 4), ("Knight", "Blue", 8, 5)
    assert (turn(position("clash", *placed, order=order, goals=goals))[1][0] < 8) is leaves


@pytest.mark.parametrize(("hp", "aim"), [(16, "blind"), (15, "main")])
def test_a_trick_can_be_kept_for_a_foe_with_over_half_its_hp(hp, aim):
    """The reaver has 30."""
    document = scene_of("clash", ("Knight", "Blue", 8, 4), ("Reaver", "Red", 9, 4)).document
    plan = [{"when": "foe_above_half", "do": "aim_blind"}, {"do": "attack"}]
    knight, reaver = document["fighters"]
    script = Script(build_scene({**document, "fighters": [{**knight, "plan": plan}, reaver]}))
    script["Reaver 1"].hp = hp
    assert thought(script).option == aim


def test_one_who_has_only_to_survive_runs_if_a_walk_would_not_get_it_clear():
    """From 2 m, a walk of 4 m ends within the foe's 6 m, and a run of 8 m ends beyond it."""
    goals = [{"side": "Blue", "kind": "survive", "rounds": 1}]
    assert turn(position("d6", ("Bandit", "Blue", 12, 4), ("Berserker", "Red", 13, 4), goals=goals))[1][0] == 8


def test_one_who_has_only_to_survive_keeps_its_parry_if_a_wall_keeps_the_enemy_off():
    """A walk of two cells ends 8 m from the ogre, which on open ground it would strike with a step and its 4 m."""
    rows = ["." * 24] * 2 + ["." * 13 + "#" + "." * 10] * 7
    goals = [{"side": "Blue", "kind": "survive", "rounds": 1}]
    script = position("d6", ("Bandit", "Blue", 12, 8), ("Ogre", "Red", 14, 7), rows=rows, goals=goals)
    assert len(thought(script).path) == 2


@pytest.mark.parametrize(("rounds", "shoots"), [(6, True), (4, False)])
def test_an_archer_shoots_on_its_way_to_a_goal_while_it_has_time(rounds, shoots):
    """The gate is 32 m off, which is four runs of 8 m. A round with a shot covers only 4 m."""
    goals = [{"side": "Red", "kind": "hold", "area": "Gate", "rounds": rounds}]
    areas = [{"name": "Gate", "cells": [[23, 0, 23, 8]]}]
    script = position("d6", ("Archer", "Blue", 7, 0), ("Bandit", "Red", 20, 8), goals=goals, areas=areas)
    actions, (x, _) = turn(script)
    assert ("attack" in [each.kind for each in actions], x) == (shoots, 9 if shoots else 11)


@pytest.mark.parametrize(("foe", "shoots"), [("Archer", False), ("Bandit", True)])
def test_a_spare_bow_is_not_shot_at_an_archer_whom_it_could_close_with(foe, shoots):
    """The berserker shoots at +3 for 4, and the archer at +7. A bandit who is 20 m off cannot shoot back."""
    document = scene_of("d6", ("Berserker", "Blue", 2, 4), (foe, "Red", 12, 4)).document
    berserker, other = document["fighters"]
    script = Script(build_scene({**document, "fighters": [{**berserker, "off_hand": "bow"}, other]}))
    assert (thought(script).kind == "attack") is shoots


def test_an_archer_who_falls_back_takes_its_bow_along():
    script = position("d6", ("Archer", "Blue", 8, 4), ("Duelist", "Red", 9, 4), order="fall_back")
    items.drop(script.fight, script["Archer 0"], script["Archer 0"].main, script.cell(8, 3))
    assert thought(script).kind == "pick_up"


def test_an_archer_does_not_walk_into_the_enemy_to_shove_one_into_a_small_fire():
    areas = [{"name": "Fire", "cells": [[9, 6, 9, 7]], "damage": "d6"}]
    script = position(
        "clash", ("Archer", "Blue", 6, 4), ("Hexer", "Red", 10, 6), ("Wrestler", "Red", 10, 2), areas=areas
    )
    assert thought(script).kind == "attack"


def test_one_who_keeps_away_hides_from_a_spell():
    """The pillar at (12, 4) hides the cells due west of it, while (13, 0) is further off but in plain view."""
    rows = ["." * 16] * 4 + ["." * 12 + "#..."] + ["." * 16] * 4
    script = position("clash", ("Bandit", "Blue", 10, 2), ("Hexer", "Red", 13, 4), rows=rows)
    hidden, far = script.cell(11, 4), script.cell(13, 0)
    assert safest(script.fight, script["Bandit 0"], [far, hidden]) == hidden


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


def test_a_spare_bow_does_not_change_the_cell_from_which_it_strikes():
    placed = ("Berserker", "Blue", 5, 4), ("Bandit", "Blue", 3, 3), ("Bandit", "Red", 8, 4), ("Pikeman", "Red", 11, 1)
    plain = scene_of("d6", *placed).document
    first, *others = plain["fighters"]
    cells = []
    for off_hand in ({}, {"off_hand": "bow"}):
        fighters = [{**first, "main_hand": "longsword", **off_hand}, *others]
        session = Session(build_scene({**plain, "fighters": fighters, "order": [first["name"]]}), 0)
        session.step()
        session.step()
        cells.append(session.fight.fighters[0].cell)
    assert cells[0] == cells[1] != session.fight.board.cell(5, 4)
