"""The default bot and the baseline."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from simulator.fight.actions import GM_CONDITION, MOVE, Action
from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.rules.threshold import terms
from tests.kit import Script, example_documents, scene, wins
from tests.rules.threshold.common import attack, duel, man, stats

BENCHMARK = tomllib.loads((Path(__file__).parents[2] / "cases" / "benchmark.toml").read_text("utf-8"))
KITS = {
    "sword and shield": {"off_hand": "small shield", "ready": ["dagger"]},
    "spear": {"main_hand": "long spear", "ready": ["short sword"]},
    "two blades": {"main_hand": "short sword", "off_hand": "dagger", "ready": ["handaxe"]},
}


def thought(fight):
    return fight.session.scene.bot.act(fight.fight, fight.fight.fighters[fight.fight.actor])


def answer(fight):
    """What the bot answers to the open question."""
    options = fight.question.options
    fight.session.step()
    chosen = [note[2] for note in fight.session.moment.tape if note[0] == "chosen"][-1]
    return next(option.label for option in options if option.value == chosen)


@pytest.mark.parametrize("basic", ["Blue", "Red"])
def test_it_beats_basic_in_a_mirrored_melee(basic):
    fighters = [{**each, "plan": "basic" if each["side"] == basic else "default"} for each in BENCHMARK["fighters"]]
    tally = wins(build_scene({**BENCHMARK, "fighters": fighters}), 120)
    assert tally["Red" if basic == "Blue" else "Blue"] >= 0.6 * 120


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize("hp", [14, 30])
def test_it_beats_basic_in_a_mirrored_duel(kit, hp):
    sheet = {**KITS[kit], **stats(str=13), "armor": 2, "hp": hp}
    tally = wins(scene(man("A", "Blue", 1, 2, **sheet), man("B", "Red", 6, 2, plan="basic", **sheet)), 600)
    assert tally["Blue"] >= 0.6 * 600


def test_over_the_examples_it_uses_every_kind_of_action():
    seen = Counter()
    for document in example_documents("threshold").values():
        built = build_scene(document)
        for seed in range(12):
            session = Session(built, seed)
            session.play_on()
            seen.update(word for moment in session.moments[1:] for word in (moment.action.kind, moment.action.option))
    wanted = {"disarm", "grapple", "take", "two_arrows", "sweep", "exhausted"}
    assert wanted <= set(seen)


def test_it_strikes_with_both_hands_when_only_damage_counts():
    """A foe with no weapon and no skill offers nothing to disarm or hamper."""
    ann = man("Ann", "Blue", 1, 1, main_hand="short sword", off_hand="short sword", hp=200, **stats(str=18))
    ann["skills"] = {"swords": 19}
    post = {"name": "Post", "side": "Red", "at": [2, 1], "hp": 60, "skills": {"brawling": 2, "evade": 2}}
    assert thought(Script(scene(ann, post))).option == "both_hands"


def test_it_counters_when_strong_and_defends_when_frail():
    assert answer(duel({"hp": 8}, {"hp": 60}).begin(attack())).startswith("Counterattack")
    assert answer(duel({"hp": 90}, {"hp": 5}).begin(attack())) in ("Parry", "Evade")
    assert answer(duel({"hp": 90}, {"hp": 5, "skills": {"swords": 6, "evade": 16}}).begin(attack())) == "Evade"


def test_it_evades_out_of_reach():
    assert answer(duel().begin(attack(), "Evade", 5, 6)).startswith("To (3,")


def test_a_spear_steps_back_behind_an_ally_and_strikes():
    fight = Script(
        scene(man("A", "Blue", 3, 1, main_hand="long spear"), man("B", "Red", 4, 2, hp=9), man("C", "Blue", 3, 2))
    )
    fight.do(thought(fight))
    assert fight.at("A")[0] == 2
    assert "past C" in fight.begin(thought(fight)).log


def test_a_spear_stops_at_its_reach():
    fight = duel({"main_hand": "long spear"}, apart=5)
    assert fight.do(thought(fight)).at("A") == (4, 1)


def test_disarmed_it_draws_a_spare_or_fetches_the_weapon():
    disarm = Action(terms.DISARM, 1)
    assert thought(duel({}, {"ready": ["handaxe"]}).do(disarm, 5, 2, 3, 5).turn_of("B")).kind == terms.DRAW
    for plan in ("default", "basic"):
        fight = duel({}, {"plan": plan}).do(disarm, 5, 2, 3, 5).turn_of("B")
        assert fight.do(thought(fight)).do(thought(fight))["B"].main == 1


@pytest.mark.parametrize("plan", ["default", "basic"])
def test_it_stands_up(plan):
    assert thought(duel({"plan": plan}).do(Action(GM_CONDITION, 0, option="prone", amount=1))).kind == terms.STAND


@pytest.mark.parametrize("plan", ["default", "basic"])
@pytest.mark.parametrize("x", [4, 7])
def test_it_opens_a_door_even_with_the_enemy_right_behind(plan, x):
    door = [{"kind": "door", "from": [4, 0], "to": [4, 1]}]
    hold = [{"when": "always", "do": "hold"}]
    built = scene(man("A", "Blue", 0, 0, plan=plan), man("B", "Red", x, 0, plan=hold), rows=["." * 8], segments=door)
    assert wins(built, 20)[None] < 8  # Only when both go down together.


def test_basic_goes_for_the_nearest_by_path_not_by_ruler():
    rows = (".#......", ".#......", ".#......", "........")
    fight = Script(scene(man("A", "Blue", 0, 0, plan="basic"), man("B", "Red", 2, 0), man("C", "Red", 1, 3), rows=rows))
    assert fight.do(thought(fight)).at("A") == (0, 2)
    assert thought(fight).target == 2


def test_basic_never_reacts():
    assert answer(duel({}, {"plan": "basic"}).begin(attack())) == "Take it"


@pytest.mark.parametrize(
    ("order", "kind", "option"),
    [
        ("disarm", "disarm", ""),
        ("grapple", "grapple", ""),
        ("stunt_shove", "attack", "shove"),
        ("attack", "attack", ""),
    ],
)
def test_a_plan_gives_orders_while_its_condition_holds(order, kind, option):
    plan = [{"when": "below_half", "do": "fall_back"}, {"when": "always", "do": order}]
    action = thought(duel({"plan": plan}))
    assert (action.kind, action.option) == (kind, option)
    assert thought(duel({"plan": plan}).do(Action("gm_hp", 0, amount=15))).kind == MOVE


def test_a_plan_picks_the_target():
    plan = [{"when": "always", "do": "target_weakest"}]
    fight = duel({"plan": plan}, {}, man("C", "Red", 4, 3, hp=5))
    assert thought(fight.do(thought(fight))).target == 2
