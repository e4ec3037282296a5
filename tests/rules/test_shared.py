"""What the systems share works in each of them: conditions, effects, triggers, and being out of the fight."""

import attrs
import pytest

from simulator import rules
from simulator.cache import Budget, Cache
from simulator.dice import parse
from simulator.fight import effects, menu, triggers, turns
from simulator.fight.actions import END_TURN, GM_CONDITION, MOVE, Action
from simulator.fight.checks import ATTACK_ROLL, DEFENSE_ROLL, Modifier
from simulator.fight.conditions import NEXT_TURN, Condition
from simulator.fight.effects import Effects
from simulator.fight.fighter import fields_of
from simulator.fight.records import Records
from simulator.fight.tables import SampleTable
from simulator.files.fight_states import FIGHTER, dump_fight_state, load_fight_state
from simulator.schema import complete
from tests.kit import Script, fighter, scene

each_system = pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
SHEETS = {
    "threshold": {"hp": 30, "skills": {"swords": 12}, "main_hand": "broadsword"},
    "d6": {"hp": 30, "main_hand": "mace"},
    "clash": {"level": 5, "main_hand": "sword"},
}
DEFENDING = {"threshold": {"reaction": "parry"}, "d6": {}, "clash": {}}


def duel(key, *others):
    return scene(
        fighter("A", "Blue", 1, 1, **SHEETS[key]), fighter("B", "Red", 2, 1, **SHEETS[key]), *others, system=key
    )


@pytest.fixture
def declare(monkeypatch, key):
    """Add one entry to a system's conditions, and nothing else."""

    def add(**entry):
        system = rules.system(key)
        extended = attrs.evolve(system, conditions=(*system.conditions, Condition("cursed", "no luck", **entry)))
        monkeypatch.setattr(rules, "system", lambda _: extended)
        return duel(key)

    return add


def curse(who):
    return Action(GM_CONDITION, who, option="cursed", amount=1)


def miss_chance(built, fight):
    flags = complete(built.system.odds_flags, DEFENDING[built.system.key])
    fight = fight.copy()
    return built.system.odds(fight, *fight.fighters[:2], flags)["target_damage"]["0"]


def attack_modifiers(fight):
    offer = next(each for each in menu.offers(fight, 1) if each.action.kind == "attack" and not each.refusal)
    return " ".join(menu.preview(fight, offer.action).modifiers)


@each_system
@pytest.mark.parametrize(
    ("entry", "bearer", "misses_more"),
    [
        ({"advantage": {ATTACK_ROLL: -1}}, 0, True),
        ({"bonus": {ATTACK_ROLL: 2}}, 0, False),
        ({"attackers": {ATTACK_ROLL: 1}}, 1, False),
        ({"advantage": {DEFENSE_ROLL: 1}}, 1, True),
    ],
)
def test_a_new_condition_changes_the_odds_and_is_named(declare, entry, bearer, misses_more):
    built = declare(**entry)
    script = Script(built)
    before = miss_chance(built, script.fight)
    after = miss_chance(built, script.do(curse(bearer)).fight)
    assert abs(after - before) > 0.01 and (after > before) is misses_more
    assert built.rules.status(script.fight, script.fight.fighters[bearer]).conditions == ("cursed",)
    assert "cursed" in attack_modifiers(script.fight) or DEFENSE_ROLL in entry.get("advantage", {})


@each_system
def test_a_new_condition_hurts_takes_a_turn_ends_and_is_saved(declare):
    built = declare(acts=False, damage=parse("2"), ends=NEXT_TURN)
    script = Script(built).do(curse(1))
    assert load_fight_state(built, dump_fight_state(script.fight)).fighters[1].conditions.names() == ("cursed",)
    script.end_turn()
    assert (script["B"].max_hp - script["B"].hp, script["B"].taken, script["B"].conditions.any) == (2, 2, False)
    assert "B is cursed, and loses the turn." in script.log and "B is no longer cursed." in script.log


@each_system
def test_a_new_condition_slows_or_stops(declare):
    def farthest(script):
        return script.fight.rules.allowance(script.turn_of("B")["B"])[0]

    built = declare(move=0.5)
    assert farthest(Script(built).do(curse(1))) == farthest(Script(built)) / 2 > 0


@each_system
def test_a_condition_that_stops_movement_is_the_reason(declare):
    assert Script(declare(move=0)).do(curse(0)).refusal(Action(MOVE, cell=0)) == "A is cursed"


@each_system
def test_an_unknown_condition_or_action_is_an_error(key):
    built = duel(key)
    script = Script(built)
    assert script.refusal(curse(0)) == 'There is no condition "cursed" in this system'
    assert script.refusal(Action("juggle")) == 'There is no action "juggle" in this system'
    for action in (curse(0), Action("juggle")):
        with pytest.raises(KeyError):
            turns.perform(script.fight.copy(), SampleTable(0, built.bot), action)


@each_system
def test_every_effect_works(key):
    built = duel(key)

    def after(**effect):
        fight = Script(built).fight.copy()
        effects.apply(fight, SampleTable(1, built.bot), Effects(**effect), *fight.fighters)
        return fight

    assert built.board.xy(after(push_m=4.0).fighters[1].cell) == (4, 1)
    disarmed = after(disarm=True)
    assert (disarmed.fighters[1].main, [item for item, _ in disarmed.ground]) == (-1, [1])
    held = after(grapple=True).fighters[1]
    assert (held.held_by, held.conditions.moves) == (0, False)
    assert after(free_attack=True).attacks >= 1


@each_system
def test_rules_attach_at_each_trigger(key):
    built, seen = (
        scene(fighter("A", "Blue", 0, 1, **SHEETS[key]), fighter("B", "Red", 7, 1, **SHEETS[key]), system=key),
        [],
    )
    for trigger in range(triggers.COUNT):
        built.rules.attach(trigger, lambda fight, table, me, other, trigger=trigger: seen.append(trigger))
    downs = 0
    for seed in range(10):
        fight = built.start()
        turns.play_out(fight, SampleTable(seed), built.bot)
        downs += sum(each.down for each in fight.fighters)
    assert seen.count(triggers.DOWN) == downs > 0
    usual = (triggers.ROUND_START, triggers.TURN_START, triggers.TURN_END, triggers.ACTED, triggers.STEP)
    assert {*usual, triggers.HIT, triggers.MISS, triggers.HURT} <= set(seen)


@each_system
def test_a_rule_attached_to_rolls_counts_as_the_same_condition_would(declare):
    cursed = declare(advantage={ATTACK_ROLL: -1})
    expected = miss_chance(cursed, Script(cursed).do(curse(0)).fight)
    cursed.rules.roll_rules.append(
        lambda fight, roll, me, other, means: (Modifier("fog", -1),) if roll == ATTACK_ROLL and me.id == 0 else ()
    )
    fight = Script(cursed).fight
    assert miss_chance(cursed, fight) == pytest.approx(expected)
    assert "fog" in attack_modifiers(fight)


@each_system
def test_a_fighter_can_be_out_of_the_fight_without_being_down(key):
    built = duel(key)
    fight, table = Script(built).fight.copy(), SampleTable(0, built.bot)
    fight.set_in_fight(fight.fighters[1], False)
    assert list(fight.occupant.values()) == [fight.fighters[0]] and not fight.foes(fight.fighters[0])
    turns.perform(fight, table, END_TURN)
    records = Records(2, 2, True)
    records.note(fight, 0, {})
    assert (fight.winner, fight.fighters[1].down, records.wipes[1].times) == (0, False, 0)


@each_system
def test_every_plain_field_of_a_fighter_is_saved_or_follows_from_what_is(key):
    built = duel(key)
    me = built.start().fighters[0]
    names, read = fields_of(me)
    saved = {field.attribute for field in FIGHTER + built.system.saves.fields}
    plain = {name for name, value in zip(names, read(me), strict=True) if type(value) in (bool, int, float, str, tuple)}
    derived = {"id", "name", "side", "size", "reach", "mode", "afflictions"}
    assert plain - saved == derived


def test_caches_that_share_a_budget_are_emptied_together():
    budget = Budget(3)
    one, other = Cache(budget), Cache(budget)
    assert (one.put("a", 1), other.put("b", 2, size=2), one.get("a")) == (1, 2, 1)
    other.put("c", 3)
    assert (one.get("a"), other.get("b"), other.get("c")) == (None, None, 3)
