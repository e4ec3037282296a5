"""Every system, on random maps with random settings, played by bots and by people who click at random."""

import random
import tomllib
from importlib.resources import files

import attrs
import pytest

from simulator import rules
from simulator.board import DIAGONALS
from simulator.bots import plans
from simulator.errors import InputError
from simulator.fight import actions, menu, turns
from simulator.fight.actions import Action
from simulator.fight.display import DiceRequest
from simulator.fight.fighter import WAITING
from simulator.fight.paths import Search
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable
from simulator.files.building import build_scene, orders_of
from simulator.files.fight_states import dump_fight_state
from simulator.schema import Kind
from tests.kit import example_documents

pytestmark = pytest.mark.parametrize("key", rules.SYSTEM_KEYS)


def random_scene(key, dice):
    system = rules.system(key)
    stock = tomllib.loads(files("resources").joinpath("systems", key, "fighters.toml").read_text("utf-8"))["fighters"]
    width, height = dice.randint(5, 11), dice.randint(4, 9)
    rows = ["".join(dice.choices(".~=#", (24, 3, 1, 2), k=width)) for _ in range(height)]
    x = dice.randint(2, width - 2)
    segments = [
        {"kind": dice.choice(("wall", "wall", "low", "door", "door")), "from": [x, y], "to": [x, y + 1]}
        for y in range(height * dice.randint(0, 1))
    ]
    board = {
        "rows": rows,
        "segments": segments,
        "cell_m": dice.choice((2, 2, 1.5, 1)),
        "diagonal": dice.choice(DIAGONALS),
    }
    settings = {}
    for field in system.settings:
        if field.kind in (Kind.CHOICE, Kind.BOOL) and dice.random() < 0.3:
            settings[field.key] = dice.choice(field.choices or (True, False))
    document = {"system": key, "rules": {**settings, "max_rounds": 12}, "map": board, "fighters": []}
    sides, count = dice.choice((2, 2, 3)), dice.randint(2, 6)
    while len(document["fighters"]) < count:
        number = len(document["fighters"])
        line = {"when": dice.choice(list(plans.CONDITIONS)), "do": dice.choice(orders_of(system)).key}
        if line["do"] in plans.WEAPON_ORDERS:
            line["weapon"] = dice.choice(list(system.catalogues[0].load()))
        fighter = {
            **dice.choice(stock),
            "name": f"F{number} {{x}}",
            "side": f"S{number % sides}",
            "at": [dice.randrange(width), dice.randrange(height)],
            "plan": dice.choice(("default", "default", "basic", [line], [{**line, "when": "always"}])),
        }
        try:
            build_scene({**document, "fighters": [*document["fighters"], fighter]})
        except InputError as error:
            assert error.field.endswith(".at")
        else:
            document["fighters"].append(fighter)
    return build_scene(document)


def state(fight):
    return {key: value for key, value in dump_fight_state(fight).items() if key not in ("dice_used", "seed")}


def check(fight):
    board, covered = fight.board, {}
    for each in fight.fighters:
        assert 0 <= each.hp <= each.max_hp
        assert each.down or not each.dead
        assert each.move_left >= 0 and each.actions >= 0
        if not (each.down or each.away):
            assert board.fits(each.cell, each.size, fight.shut)
            for cell in board.footprint(each.cell, each.size):
                assert covered.setdefault(cell, each) is each
    assert covered == fight.occupant
    held = [item for each in fight.fighters for item in (each.main, each.off) if item >= 0]
    items = held + [item for item, _ in fight.ground]
    assert len(items) == len(set(items))
    assert all(board.fits(cell, 1, 0) for _, cell in fight.ground)
    standing = {each.side for each in fight.fighters if not each.down and each.away in ("", WAITING)}
    if not fight.over:
        assert len(standing) > 1 and not fight.fighters[fight.actor].down
    elif fight.winner >= 0:
        assert standing == {fight.winner} or (fight.rules.encounter.goals and fight.winner in standing)
    else:
        assert fight.reason and len(standing) != 1


def random_action(fight, bot, dice):
    me = fight.fighters[fight.actor]
    if dice.random() < 0.04:
        other = dice.choice(fight.fighters)
        return dice.choice(
            (
                Action(actions.GM_HP, other.id, amount=dice.randint(0, other.max_hp)),
                Action(actions.GM_PLACE, other.id, dice.randrange(len(fight.board.terrain))),
                Action(
                    actions.GM_CONDITION, other.id, option=dice.choice(fight.rules.system.given_conditions), amount=1
                ),
            )
        )
    if dice.random() < 0.25:
        return Action(actions.MOVE, cell=dice.choice(list(Search(fight, me, fight.rules.allowance(me)[1]).costs)))
    if dice.random() < 0.3:
        return bot.act(fight, me)
    offer = dice.choice([offer for offer in menu.offers(fight, dice.choice(fight.foes(me)).id) if not offer.refusal])
    action = offer.action
    if offer.aim == "cell":
        action = attrs.evolve(action, cell=dice.choice(fight.foes(me)).cell)
    if offer.amount_label:
        action = attrs.evolve(action, amount=dice.randint(0, offer.amount_most))
    return action


def test_bots_act_legally_and_a_watched_fight_matches_a_counted_one(key):
    built = [build_scene(document) for document in example_documents(key).values()]
    for seed, scene in enumerate(built + [random_scene(key, random.Random(n)) for n in range(60)]):
        session = Session(scene, seed)
        session.step()
        while not session.finished:
            fight = session.fight
            action = scene.bot.act(fight, fight.fighters[fight.actor])
            assert menu.refusal(fight, action) == "", (seed, attrs.asdict(action))
            session.step()
            check(session.fight)
            assert len(session.moments) < 4000
        counted = scene.start()
        turns.play_out(counted, SampleTable(seed), scene.bot)
        assert state(counted) == state(session.fight)
        assert session.events()[-1].kind == "end"


def test_random_people_never_break_the_fight_and_looking_changes_nothing(key):
    for seed in range(25):
        dice = random.Random(1000 + seed)
        scene = random_scene(key, dice)
        session = Session(scene, seed, range(len(scene.entries)))
        session.step()
        published = []
        while not session.finished and len(session.moments) < 150:
            fight, question = session.fight, session.question
            published.append((fight, state(fight)))
            session.typed = dice.random() < 0.2
            if isinstance(question, DiceRequest):
                session.give_dice([dice.randint(1, sides) for sides in question.sides])
            elif question:
                session.answer(dice.choice([option for option in question.options if not option.refusal]).value)
            else:
                check(fight)
                action, other = random_action(fight, scene.bot, dice), dice.choice(fight.fighters)
                preview = menu.preview(fight, action)
                if preview.odds and preview.odds.damage:
                    assert sum(chance for _, chance in preview.odds.damage) == pytest.approx(1)
                assert scene.rules.status(fight, other).gear
                scene.rules.overlay(fight, dice.choice(scene.system.overlays).key, other)
                if not menu.refusal(fight, action):
                    session.act(action)
        assert len(published) > 1 or session.finished
        assert all(state(fight) == before for fight, before in published)
