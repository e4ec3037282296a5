import attrs
import pytest

from simulator import engine_build
from simulator.analysis import Run
from simulator.analysis.batch import Arm
from simulator.bots.decisions import Decision
from simulator.bots.distance import distance
from simulator.bots.expert import Expert, best_pick
from simulator.bots.rollouts import LaneTable, Rollouts
from simulator.dice import parse
from simulator.fight import menu, turns
from simulator.fight.actions import END_TURN, MOVE, Action
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.rules import SYSTEM_KEYS
from tests.analysis.kit import duel, sudden_death
from tests.kit import Script, fighter, scene

plain_only = pytest.mark.skipif(engine_build() == "compiled", reason="compiled code cannot be patched or subclassed")
STEPS = 2000
SKILLED = {"threshold": {"skills": {"brawling": 15}}, "d6": {"main_hand": "longsword", "hp": 4}}


def brawl(system, **first):
    sheet = {"main_hand": {"name": "sword", "damage": "4d8"}} | SKILLED.get(system, {})
    return scene(fighter("Ann", "Blue", 1, 1, **sheet, **first), fighter("Bob", "Red", 3, 1, **sheet), system=system)


def quick(built):
    built.bot.steps = STEPS
    return built


def outcome(fight):
    return fight.winner, fight.round, fight.attacks, [(each.hp, each.cell) for each in fight.fighters]


class Idler:
    """Ann never acts in the first round."""

    def __init__(self, bot):
        self.bot = bot

    def act(self, fight, me):
        return END_TURN if (me.id, fight.round) == (0, 1) else self.bot.act(fight, me)

    def answer(self, choice):
        return self.bot.answer(choice)

    def without_search(self):
        return self


@plain_only
def test_it_overrules_a_clear_mistake_and_keeps_a_sound_choice():
    script = Script(duel({"skill": 14}, {"skill": 14}))
    bot = script.session.scene.bot
    assert best_pick(Decision(Idler(bot), script.fight), STEPS).kind == "attack"
    sound = Decision(bot, script.fight)
    assert best_pick(sound, STEPS) is sound.usual


@plain_only
def test_the_distance_of_an_idle_bot_is_what_its_lost_turn_is_worth():
    built = duel({"skill": 14}, {"skill": 14})
    found = distance(built.rules, Idler(built.bot), 0, 24, pairs=40, steps=1500)
    later = sudden_death(14, 14)
    # Ann has her first turn if she is first, or if Bob misses. A hit then wins, and otherwise the later rounds decide.
    worth = 0.5 * 0.7 * (1 - 0.3 * later) + 0.5 * 0.3 * 0.7 * (1 - later)
    assert found.mean() == pytest.approx(worth, abs=3 * found.error())
    assert found.mean() > 3 * found.error()


def test_rollouts_take_nothing_from_the_dice_to_come():
    script = Script(duel({"skill": 10}, {"skill": 10}))
    other = script.fight.copy()
    other.seed, other.draws = 987, 55
    one, two = (Rollouts(Decision(script.session.scene.bot, fight)) for fight in (script.fight, other))
    ends = [[outcome(each.finish(END_TURN, number)) for number in range(20)] for each in (one, two)]
    assert ends[0] == ends[1]
    assert len({end[0] for end in ends[0]}) == 2


def test_a_fighter_keeps_its_dice_whatever_the_others_roll():
    table, d20 = LaneTable(2), parse("d20")
    table.deal(5)
    alone = [table.roll(d20, 0, "") for _ in range(2000)]
    table.deal(5)
    mixed = [(table.roll(d20, 1, ""), table.draw(7), table.roll(d20, 0, "")) for _ in range(2000)]
    assert [own for _, _, own in mixed] == alone
    assert sum(alone) / 2000 == pytest.approx(10.5, abs=0.4)
    assert sum(own == other for other, _, own in mixed) == pytest.approx(100, abs=35)


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_a_counted_fight_replays_exactly_with_legal_actions(system):
    built = quick(brawl(system, plan="expert"))
    assert isinstance(built.bot, Expert)
    for seed in range(2):
        fight, session, paused = built.start(seed), Session(built, seed), Session(built, seed)
        turns.play_out(fight, SampleTable(seed), built.bot)
        paused.searches_elsewhere = True
        session.play_on()
        paused.play_on()
        assert outcome(fight) == outcome(session.fight) == outcome(paused.fight)
        assert not any(moment.paused for moment in session.moments)
        for before, after in zip(session.moments, session.moments[1:], strict=False):
            assert menu.refusal(before.fight, after.action) == ""


def test_a_batch_plays_the_expert(monkeypatch):
    monkeypatch.setattr("simulator.bots.expert._MOST", 100)
    built = brawl("threshold", plan="expert")
    run = Run(built, 1, 3).with_fit("none")
    session = run.fight(0).session(played=True)
    assert session.scene.bot.searches_for(0)
    assert run.run(1).data["attacks"] == session.moments[-1].fight.attacks


@plain_only
def test_an_expert_is_fitted_without_searching_and_then_searches_on_top_of_the_fit(fitting, monkeypatch):
    built, plans = brawl("threshold", plan="expert"), []
    monkeypatch.setattr(Expert, "pick", lambda self, decision: plans.append(decision.who.plan) or decision.usual)
    updates = []
    result = Run(built, 60, 3).run(1, on_update=lambda each: updates.append((each.fitting, len(plans))))
    assert result.fit_fights > 100 and len(plans) >= 40
    assert {searches for is_fitting, searches in updates if is_fitting} == {0}
    lines = (("always", "turn", "attack"),)
    fitted = Arm(built.document, 0, fitted=(lines, ())).scene()
    assert fitted.bot.searches_for(0) and not fitted.bot.searches_for(1)
    assert fitted.entries[0].plan.lines == lines


@plain_only
def test_the_budget_is_counted_in_steps(monkeypatch):
    script, made = Script(brawl("threshold")), []
    monkeypatch.setattr("simulator.bots.expert.Rollouts", lambda decision: made.append(Rollouts(decision)) or made[0])
    best_pick(Decision(script.session.scene.bot, script.fight), STEPS)
    assert STEPS / 2 < made[0].steps < STEPS * 1.1


def test_a_clash_defender_never_sees_the_aim():
    sheet = {"main_hand": {"name": "sword", "damage": "d8"}}
    built = scene(fighter("Ann", "Blue", 1, 1, **sheet), fighter("Bob", "Red", 2, 1, **sheet), system="clash")
    fight = Script(built).fight
    attacks = [each.action for each in menu.offers(fight, 1) if each.action.kind == "attack" and not each.refusal]
    assert len(attacks) > 2
    seen = []
    for attack in attacks:
        decision = Decision(built.bot, fight, attack)
        assert decision.who.name == "Bob"
        rollouts = Rollouts(decision)
        seen.append([outcome(rollouts.finish(pick, number)) for pick in decision.picks()[:3] for number in range(12)])
        guessed = {attrs.astuple(step.action) for step in decision.steps}
        assert guessed == {attrs.astuple(each) for each in attacks}
    assert all(each == seen[0] for each in seen)


def test_a_mover_never_sees_the_aim_that_interrupts_it():
    sword, axe = ({"name": name, "damage": damage} for name, damage in (("sword", "d2"), ("axe", "9d8")))
    bob = fighter("Bob", "Red", 2, 1, main_hand=sword, off_hand=axe)
    built = scene(fighter("Ann", "Blue", 1, 1, main_hand=sword), bob, system="clash")
    fight = Script(built).fight
    away = menu.with_path(fight, Action(MOVE, cell=built.board.cell(1, 4)))
    interrupt = Decision(built.bot, fight, away).choice
    aims = [(("chosen", interrupt.topic, aim.key),) for aim in interrupt.weapons]
    assert len(aims) == 2
    rollouts = [Rollouts(Decision(built.bot, fight, away, tape)) for tape in aims]
    ends = [[outcome(each.finish("position", number)) for number in range(20)] for each in rollouts]
    assert ends[0] == ends[1]
