"""House rules and open lists in play, in every system."""

import random

import pytest

from simulator import rules
from simulator.errors import InputError
from simulator.fight import house_marks, menu, turns
from simulator.fight.actions import GM_CONDITION, GM_HP, GM_MAKE_UP, GM_ROLL, RECOVER, Action
from simulator.fight.house_conditions import recipe_of
from simulator.fight.house_fields import MOMENTS, TESTS
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene
from simulator.files.fight_states import dump_fight_state, load_fight_state
from simulator.files.house_lists import clean_lists, ready_made_rules
from simulator.schema import complete
from tests.kit import Script, fighter
from tests.rules.test_random_play import check, random_action, random_scene, state

ATTACK = Action("attack", 1)
FRIGHTENED = {"name": "frightened", "attack": -1, "move": 0.5}
every_system = pytest.mark.parametrize("key", rules.SYSTEM_KEYS)


def built(*fighters, system="threshold", rows=("........",) * 5, **keys):
    return build_scene({"system": system, "map": {"rows": list(rows)}, "fighters": list(fighters), **keys})


def duel(system="threshold", a=None, b=None, **keys):
    return built(fighter("A", "Blue", 2, 2, **(a or {})), fighter("B", "Red", 3, 2, **(b or {})), system=system, **keys)


def rule(when, then, *tests, **keys):
    return {"name": "Ours", "when": when, "if": list(tests), "then": then, **keys}


def ready_made(name):
    return [each | {"enabled": True} for each in ready_made_rules("threshold") if each["name"] == name]


def odds(scene, **flags):
    fight = scene.start()
    return scene.system.odds(fight, *fight.fighters[:2], complete(scene.system.odds_flags, flags))


def assert_same(one, other):
    assert one["legal"] and one.keys() == other.keys()
    for key in one:
        assert one[key] == pytest.approx(other[key], abs=1e-12), key


def attack_of(key):
    return Action("attack", 1, option="main" if key == "clash" else "")


def sheet(key, skill=0, damage="", guard=0):
    """A fighter whose attack, damage and defense can each be changed alone."""
    if key == "threshold":
        weapon = {"name": "sword", "skill": "swords", "damage": f"2d6{damage}", "durability": 9}
        return {"skills": {"swords": 12 + skill + guard, "evade": 9 + guard}, "armor": 2, "hp": 30, "main_hand": weapon}
    if key == "d6":
        weapon = {"class": "light", "damage": f"3{damage}"}
        figures = {"attributes": {"deft": 3 + skill}, "defense": 3 + guard, "soak": 1, "armor_points": 2, "hp": 30}
        return figures | {"main_hand": weapon, "abilities": ["swashbuckler"], "mp": 3}
    figures = {"prowess": {"strength": 1 + skill}, "defenses": {"reflex": 1 + guard}, "armor": 3}
    return figures | {"main_hand": {"damage": f"d8{damage}"}}


REACTIONS = {"threshold": ("none", "parry", "counter", "evade"), "d6": ("defend", "parry"), "clash": ("damage",)}


@every_system
def test_a_rule_gives_exactly_the_odds_of_the_sheet_change_that_it_amounts_to(key):
    extra = 2 if key == "threshold" else "d4"  # A Bullseye would double a weapon's own d4.
    usual, marked = sheet(key), sheet(key) | {"tags": ["marked"]}
    for reaction in REACTIONS[key]:
        better = odds(duel(key, sheet(key, skill=2), usual), reaction=reaction)
        assert better != odds(duel(key, usual, usual), reaction=reaction)
        by_rule = duel(key, marked, usual, house_rules=[rule("attack", {"bonus": 2}, "tag:marked", "melee")])
        assert_same(odds(by_rule, reaction=reaction), better)

        by_rule = duel(key, usual, usual, house_rules=[rule("attack", {"damage": extra})])
        heavier = sheet(key, damage=f"+{extra}")
        assert_same(odds(by_rule, reaction=reaction), odds(duel(key, heavier, heavier), reaction=reaction))
    reaction = REACTIONS[key][-1 if key == "threshold" else 0]
    by_rule = duel(key, usual, usual, house_rules=[rule("defense", {"bonus": 3})])
    assert_same(odds(by_rule, reaction=reaction), odds(duel(key, usual, sheet(key, guard=3)), reaction=reaction))


def test_disadvantage_by_rule_is_that_of_a_damaged_weapon_or_a_called_shot():
    hampered = [rule("attack", {"advantage": -1})]
    damaged = duel(a={"main_hand": {"name": "broadsword", "damaged": True}})
    assert_same(odds(duel(a={"main_hand": "broadsword"}, house_rules=hampered)), odds(damaged))
    assert_same(odds(duel("d6", house_rules=hampered)), odds(duel("d6"), called_shot="part"))


def test_added_dice_are_never_doubled_and_outright_damage_ignores_armor():
    a = {"skills": {"brawling": 10}, "main_hand": {"damage": "d1"}}
    found = odds(duel(a=a, house_rules=[rule("attack", {"damage": "d2"})]))["target_damage"]
    assert found == pytest.approx({"0": 0.5, "2": 0.225, "3": 0.225 + 0.025, "4": 0.025})
    thorny = [rule("hit", {"damage": 5}), rule("miss", {"damage": 1, "on": "self"}, name="Fumble")]
    found = odds(duel(a=a, b={"armor": 20}, house_rules=thorny))
    assert found["target_damage"] == pytest.approx({"0": 0.5, "5": 0.4, "6": 0.05, "7": 0.05})
    assert found["attacker_damage"] == pytest.approx({"0": 0.5, "1": 0.5})


@every_system
def test_the_odds_with_rules_are_what_play_gives(key):
    listed = [
        rule("attack", {"advantage": 1, "damage": "d4"}),
        rule("hit", {"damage": 2}, name="Sting"),
        rule("miss", {"damage": 3, "on": "self"}, name="Fumble"),
    ]
    plain = sheet(key) | {"plan": "basic"} | {"clash": {"wounds": 20}, "d6": {"abilities": []}}.get(key, {"hp": 99})
    scene = duel(key, plain, plain, house_rules=listed)
    table, taken = SampleTable(1, scene.bot), [0, 0]
    for _ in range(3000):
        fight = scene.start()
        fight.fighters[0].actions = 1
        scene.rules.actions["attack"].perform(fight, table, fight.fighters[0], attack_of(key))
        taken = [total + each.taken for total, each in zip(taken, fight.fighters, strict=True)]
    exact = odds(scene)
    for total, side in zip(taken, ("attacker_damage", "target_damage"), strict=True):
        assert total / 3000 == pytest.approx(sum(int(n) * p for n, p in exact[side].items()), abs=0.35)
    assert table.counts["house_rules.Ours"] >= 3000


@pytest.mark.parametrize(
    ("test", "ally", "holds"),
    [
        ("flanking", (4, 2), True),
        ("flanking", (4, 1), False),
        ("outnumbering", (4, 1), True),
        ("outnumbering", (5, 2), False),
        ("not adjacent", (0, 0), False),
        ("in:Mud", (0, 0), True),
        ("other_in:mud", (0, 0), False),
        ("moved", (0, 0), False),
    ],
)
@every_system
def test_a_test_of_position_names_its_rule_in_the_preview(key, test, ally, holds):
    fighters = [fighter("A", "Blue", 2, 2), fighter("B", "Red", 3, 2), fighter("C", "Blue", *ally)]
    mud = [{"name": "Mud", "cells": [[2, 2, 2, 2]]}]
    scene = built(*fighters, system=key, areas=mud, house_rules=[rule("attack", {"advantage": 1}, test)])
    fight = scene.start()
    fight.actor, fight.round, fight.fighters[0].actions = 0, 1, 1
    assert any("Ours" in line for line in menu.preview(fight, attack_of(key)).modifiers) == holds


@pytest.mark.parametrize(
    ("name", "weapon", "row", "x", "holds"),
    [
        ("Awkward long weapons", "long spear", "....", 1, True),
        ("Awkward long weapons", "long spear", "....", 2, False),
        ("Striking past an ally", "long spear", ".a..", 2, True),
        ("Striking past an ally", "long spear", ".=..", 2, False),
        ("Cover", "short bow", ".=..", 3, True),
        ("Cover", "short bow", ".a..", 3, False),
    ],
)
def test_the_ready_made_rules(name, weapon, row, x, holds):
    fighters = [fighter("A", "Blue", 0, 0, main_hand=weapon), fighter("B", "Red", x, 0)]
    fighters += [fighter("C", "Blue", 1, 0)] * ("a" in row)
    scene = built(*fighters, rows=[row.replace("a", ".")], house_rules=ready_made(name))
    assert odds(scene)["target_damage"]["0"] == pytest.approx(1 - 0.25**2 if holds else 0.75)


def test_the_flanking_cells_of_a_large_foe_are_its_far_side():
    fighters = [fighter("A", "Blue", 5, 0), fighter("B", "Red", 3, 2, size=2), fighter("C", "Blue", 2, 2)]
    fight = Script(built(*fighters, house_rules=ready_made("Flanking"))).fight
    assert [fight.board.xy(cell) for cell in house_marks.positional_cells(fight, fight.fighters[0])] == [(5, 2), (5, 3)]


def test_leaving_reach_is_marked_provokes_before_the_step_and_is_limited_in_a_save():
    play = Script(duel(a={"hp": 20}, house_rules=ready_made("Leaving reach provokes")))
    path = (play.cell(2, 1), play.cell(1, 1), play.cell(2, 1), play.cell(1, 0))
    away = Action("move", cell=path[-1], path=path)
    assert [(mark.cell, mark.label) for mark in menu.preview(play.fight, away).marks] == [(path[1], "Provokes B")]
    play.do(away, "Take it", 3, 4)
    assert (play["A"].hp, play.at("A")) == (16, (1, 0))
    assert play.log.index("to (2, 1)") < play.log.index("Leaving reach provokes: a free attack")
    assert load_fight_state(play.session.scene, dump_fight_state(play.fight)).fighters[1].rules_used == (0,)
    assert play.next_round()["B"].rules_used == ()


def test_free_attacks_on_every_miss_end_after_one():
    play = Script(duel(house_rules=[rule("miss", {"free_attack": True})]))
    play.do(ATTACK, "Take it", 20, "Take it", 20)
    assert play.fight.attacks == 2


def test_a_troll_gets_up_once_a_round():
    play = Script(duel(b={"tags": ["troll"]}, house_rules=[rule("down", {"heal": 3}, "tag:troll", per_round=1)]))
    assert play.do(Action(GM_HP, 1, amount=0))["B"].hp == 3
    assert play.do(Action(GM_HP, 1, amount=0)).fight.over


def test_a_written_stunt_inflicts_a_written_condition_for_its_rounds():
    stunts = [{"name": "terrify", "threshold": 2, "then": {"condition": "frightened", "damage": 2}}]
    play = Script(duel(conditions=[FRIGHTENED | {"ends": 2}], stunts=stunts))
    play.do(Action("attack", 1, option="terrify"), "Take it", 3, 1).turn_of("B")
    assert (play["B"].hp, play["B"].move_left) == (7, 5)
    assert "Disfavor: frightened" in menu.preview(play.fight, Action("attack", 0)).modifiers
    assert play.next_round().turn_of("B")["B"].conditions.names() == ("frightened",)
    assert play.end_turn()["B"].conditions.names() == ()


@pytest.mark.parametrize(("roll", "face"), [("ace", 1), ("bullseye", 5)])
def test_a_written_critical_adds_its_damage_and_its_effect(roll, face):
    play = Script(duel(criticals=[{"name": "gash", "roll": roll, "then": {"damage": 3, "condition": "dazed"}}]))
    play.do(ATTACK, "Take it", face, "Gash", 2)
    assert (play["B"].hp, play["B"].conditions.names()) == (5, ("dazed",))


def test_a_written_tactic_maneuver_and_gift():
    a = {"skills": ["edged"], "main_hand": {"class": "edged", "damage": 1, "tactic": "Rend"}}
    assert set(odds(duel("d6", a, tactics=[{"name": "rend", "then": {"damage": 2}}]))["target_damage"]) == {"0", "3"}
    maneuvers = [{"name": "taunt", "defense": "will", "then": {"condition": "frightened"}}]
    a = {"gifts": [{"name": "dread", "intents": [{"condition": "frightened"}]}]}
    for option in ("taunt", "gift1"):
        play = Script(duel("clash", a, conditions=[FRIGHTENED], maneuvers=maneuvers))
        play.do(Action("attack", 1, option=option), "Position", 12, 10)
        assert play["B"].conditions.names() == ("frightened",)


@every_system
def test_a_potion_takes_an_action_and_is_used_up(key):
    play = Script(duel(key, {"items": ["healing potion", "torch"]} | ({} if key == "clash" else {"hp": 12})))
    actions = play.do(Action(GM_HP, 0, amount=1))["A"].actions
    (offer,) = [each for each in menu.offers(play.fight) if each.label.startswith("Use the")]
    play.do(offer.action, 3, 4)
    assert (play["A"].hp, play["A"].actions) == (8, actions - 1)
    assert ("Items", "torch (no effect)") in play.fight.rules.status(play.fight, play["A"]).details
    assert play.refusal(offer.action) == "A has no such item"


@every_system
def test_a_condition_made_up_on_the_spot_is_saved_and_an_action_ends_it(key):
    play = Script(duel(key))
    play.do(Action(GM_MAKE_UP, 0, text=recipe_of(FRIGHTENED | {"ends": "action"})))
    loaded = load_fight_state(play.session.scene, dump_fight_state(play.fight) | {"ground": []})
    assert any("frightened" in line for line in menu.preview(loaded, attack_of(key)).modifiers)
    assert play.refusal(Action(GM_CONDITION, 0, option="frightened")) == ""
    assert play.do(Action(RECOVER, option="frightened"))["A"].conditions.names() == ()
    assert "already" in play.refusal(
        Action(GM_MAKE_UP, 0, text=recipe_of({"name": "Grappled" if key != "d6" else "prone"}))
    )
    assert "out of range" in play.refusal(Action(GM_MAKE_UP, 0, text='{"name": "x", "attack": 99}'))


@pytest.mark.parametrize(
    ("key", "script"),
    [("threshold", ("Take it", 20, 19)), ("d6", ("Defen", 1, 2, 5)), ("clash", ("Damage", 9, 12, 10))],
)
def test_the_gm_sways_one_roll(key, script):
    play = Script(duel(key)).do(Action(GM_ROLL, 0, amount=1))
    assert any("favored by the GM" in line for line in menu.preview(play.fight, attack_of(key)).modifiers)
    assert play.do(attack_of(key), *script)["A"].conditions.names() == ()


# Where the games' own text needed these


def test_both_hands_roll_on_the_worse_hand_and_each_weapon_meets_a_parry():
    a = {"attributes": {"str": 8}, "skills": {"knives": 14}, "main_hand": "dagger"}
    a["off_hand"] = {"name": "longsword", "damaged": True}
    both = Action("attack", 1, option="both_hands")
    play = Script(duel(a=a, b={"main_hand": "broadsword"}))
    assert 1 - dict(menu.preview(play.fight, both).odds.damage)[0] == pytest.approx(0.25**4)  # Skill 5, 3 Disfavor.
    play = Script(duel(a=a, b={"main_hand": "broadsword", "skills": {"swords": 15}}, rules={"both_hands": "main_hand"}))
    assert 1 - dict(menu.preview(play.fight, both).odds.damage)[0] == pytest.approx(0.7)
    assert play["B"].main in play.do(both, "Parry", 7, 12, 8, 8).fight.damaged


def test_an_attack_is_paired_with_a_disarm_or_a_grapple_and_a_stunt_ignores_the_grapple():
    skilled = {"skills": {"brawling": 15}, "hp": 30}
    play = Script(duel(a=skilled, b={"main_hand": "mace"}))
    assert play.do(Action("attack", 1, option="with_disarm"), "Take it", 7, 2, 10, 20, 1, 1)["B"].main == -1
    assert Script(duel(a=skilled)).do(Action("attack", 1, option="with_grapple"), "Take it", 6, 2)["B"].held_by == -1
    play = Script(duel(a=skilled, b=skilled)).do(Action("attack", 1, option="with_grapple"), "Take it", 7, 2, 10, 20)
    assert (play["B"].hp, play["B"].held_by) == (28, 0)
    assert play.turn_of("B").do(Action("attack", 0, option="ignore_grappled"), "Take it", 12, 20, 4)["A"].hp == 26


def test_an_attack_left_over_is_an_attack_of_opportunity_and_the_gm_can_corner():
    tough = {"hp": 20}
    play = Script(duel("d6", tough | {"attacks": 2}, tough)).do(ATTACK, "Defen", 1, 5).turn_of("B")
    play.do(Action("move", cell=play.cell(4, 2)), "Attack of", "No check", "Defen", 5, 1)
    assert (play["B"].hp, play["A"].attacks_left) == (19, 0)
    play = Script(duel("d6", rules={"cornered": "never"}))
    away = Action("move", cell=play.cell(1, 2))
    assert not menu.preview(play.fight, away).marks
    assert menu.preview(play.do(Action(GM_CONDITION, 0, option="cornered", amount=1)).fight, away).marks


@pytest.mark.parametrize("several", [{"more_targets": 1}, {"area_m": 2}])
def test_a_weapon_in_a_clash_strikes_several(several):
    foes = [fighter("B", "Red", 3, 2), fighter("C", "Red", 3, 1)]
    scene = built(fighter("A", "Blue", 2, 2, main_hand={"damage": 4, **several}), *foes, system="clash")
    fight = scene.start()
    fight.actor, fight.round, fight.fighters[0].actions = 0, 1, 2
    aimed = {"cell": fight.fighters[1].cell} if "area_m" in several else {"others": (2,)}
    action = Action("attack", 1, option="main", **aimed)
    assert menu.refusal(fight, action) == ""
    results = []
    for seed in range(40):
        turns.perform(played := fight.copy(), SampleTable(seed, scene.bot), action)
        results.append([each.taken for each in played.fighters])
    assert [0, 4, 4] in results


# Random rules


def random_lists(key, dice):
    def then():
        effects = {"advantage": dice.choice((-2, 1)), "bonus": 2, "damage": "d3", "push_m": 2, "heal": "d4"}
        effects |= {"condition": dice.choice(("c0", "c1")), "disarm": True, "grapple": True, "free_attack": True}
        return dict(dice.sample(list(effects.items()), dice.randint(1, 2))) | {
            "on": dice.choice(("other", "other", "self"))
        }

    def condition(name):
        figures = {"attack": -1, "defense": 1, "attackers": 1, "move": dice.choice((0, 0.5, 2)), "damage": 1}
        figures |= {"acts": False, "reacts": False}
        return {"name": name, "ends": dice.choice(("next_turn", "never", 2))} | dict(
            dice.sample(list(figures.items()), 2)
        )

    lists = {"conditions": [condition("c0"), {"name": "c1", "attack": -1, "ends": "action"}]}
    tests = [*TESTS, "condition:c0", "other_condition:c1"]
    wanted = {"house_rules": 8, "items": 1} | {each.key: 2 for each in rules.system(key).house_terms.lists}
    for name, count in wanted.items():
        while len(lists.get(name, ())) < count:
            entry = {"name": f"{name} {len(lists.get(name, ()))}", "then": then()}
            if name == "house_rules":
                entry["if"] = [dice.choice(("", "not ")) + each for each in dice.sample(tests, dice.randint(0, 1))]
                entry |= {"when": dice.choice(list(MOMENTS))} | dice.choice(({}, {"per_round": 1}))
            elif name == "criticals":
                entry["roll"] = dice.choice(("ace", "bullseye"))
            try:
                lists = clean_lists(key, lists | {name: [*lists.get(name, ()), entry]})
            except InputError:
                continue
    return lists


def scene_with_random_rules(key, dice):
    document = random_scene(key, dice).document | random_lists(key, dice)
    first = dict(document["fighters"][0])
    if key == "d6":
        first |= {"main_hand": {"name": "mace", "tactic": "tactics 0"}, "skills": ["blunt"]}
    elif key == "clash":
        first |= {"main_hand": {"name": "dagger", "more_targets": 1, "area_m": 2}}
    if key != "threshold" or not first.get("ready"):
        first["items"] = ["items 0"]
    return build_scene(document | {"fighters": [first, *document["fighters"][1:]]})


@every_system
def test_random_play_with_random_rules_keeps_the_invariants_and_ends(key):
    for seed in range(6):
        dice = random.Random(seed)
        scene = scene_with_random_rules(key, dice)
        watched = Session(scene, seed)
        watched.step()
        while not watched.finished:
            watched.step()
            check(watched.fight)
            assert len(watched.moments) < 2000, seed
        counted = scene.start()
        turns.play_out(counted, SampleTable(seed), scene.bot)
        assert state(counted) == state(watched.fight), seed

        session = Session(scene, seed, range(len(scene.entries)))
        session.step()
        while not session.finished and len(session.moments) < 120:
            fight, question = session.fight, session.question
            if question:
                session.answer(dice.choice([option for option in question.options if not option.refusal]).value)
                continue
            check(fight)
            action = random_action(fight, scene.bot, dice)
            preview = menu.preview(fight, action)
            if preview.odds and preview.odds.damage:
                assert sum(chance for _, chance in preview.odds.damage) == pytest.approx(1)
            if not menu.refusal(fight, action):
                session.act(action)
