"""Saved fights."""

import json
import random

import pytest

from simulator import rules
from simulator.errors import InputError
from simulator.fight import menu
from simulator.fight.actions import GM_HP, Action
from simulator.fight.display import DiceRequest, Question
from simulator.fight.session import Session
from simulator.fight.state import FIGHT_FIELDS
from simulator.files import shipped
from simulator.files.fights import dump_fight_state, load_fight, load_fight_state, save_fight
from simulator.files.opening import FileKind, kind_of
from simulator.files.reading import NewerFormat
from tests.kit import fighter, scene


def seen(moment):
    """All that a person can see of a moment, without the code that saves it."""
    fight = moment.fight
    fighters = [(each.cell, each.hp, each.down, each.main, fight.rules.status(fight, each)) for each in fight.fighters]
    state = [getattr(fight, name) for name in FIGHT_FIELDS]
    return state, fighters, sorted(fight.occupant), moment.events, moment.tape, moment.paused, moment.human


def played(built, steps, humans=(), typed=False, seed=3):
    session = Session(built, seed, humans)
    session.typed = typed
    for _ in range(steps):
        session.step()
    return session


def first_example(key):
    return next(each for each in shipped.examples() if each.system == key).load()


@pytest.mark.parametrize("example", shipped.examples(), ids=lambda example: example.key)
def test_every_moment_comes_back_and_plays_on_the_same(tmp_path, example):
    built = example.load()
    session = played(built, 120, humans=[0])
    session.seek(len(session.moments) // 2)
    save_fight(session, tmp_path / "saved.json")
    loaded = load_fight(tmp_path / "saved.json")
    assert (loaded.index, loaded.humans, loaded.scene.document) == (session.index, {0}, built.document)
    assert [seen(each) for each in loaded.moments] == [seen(each) for each in session.moments]
    loaded.branch()
    while len(loaded.moments) < len(session.moments) and loaded.step():
        assert seen(loaded.moment) == seen(session.moments[loaded.index])
    assert len(loaded.moments) == len(session.moments)


@pytest.mark.parametrize("waits_for", [Question, DiceRequest])
@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_a_fight_saved_in_mid_attack_reopens_on_its_question(tmp_path, key, waits_for):
    built = first_example(key)
    session = played(built, 0, range(len(built.entries)), typed=waits_for is DiceRequest)
    while not (isinstance(session.question, waits_for) and session.fight.round):
        assert session.step()
    save_fight(session, tmp_path / "saved.json")
    loaded = load_fight(tmp_path / "saved.json")
    assert (loaded.question, loaded.typed) == (session.question, session.typed)
    for _ in range(30):
        assert loaded.step() == session.step()
    assert loaded.events() == session.events()


def test_only_changes_are_stored(tmp_path):
    session = Session(scene(fighter("A", "Blue", 0, 0), fighter("B", "Red", 5, 0)))
    session.act(Action(GM_HP, target=1, amount=4))
    save_fight(session, tmp_path / "saved.json")
    moment = json.loads((tmp_path / "saved.json").read_text("utf-8"))["moments"][1]
    assert moment["action"] == {"kind": "gm_hp", "target": 1, "amount": 4}
    assert moment["state"] == {"fighters": {"1": {"hp": 4}}}


def test_missing_keys_keep_their_defaults_and_unknown_ones_are_passed_over():
    built = scene(fighter("A", "Blue", 0, 0, hp=9), fighter("B", "Red", 5, 0, hp=7))
    fight = load_fight_state(built, {"round": 2, "gone": 1, "fighters": {"0": {"cell": 3, "gone": 1}}})
    assert (fight.round, [each.hp for each in fight.fighters], sorted(fight.occupant)) == (2, [9, 7], [3, 5])


def test_doors_are_stored_by_number():
    doors = [{"kind": "door", "from": [x, 0], "to": [x, 1], "open": x == 2} for x in (1, 2, 3)]
    built = scene(fighter("A", "Blue", 0, 0), segments=doors)
    assert dump_fight_state(built.start())["shut_doors"] == [0, 2]
    assert load_fight_state(built, {"shut_doors": [1]}).shut == 0b010


@pytest.mark.parametrize(
    ("state", "field"),
    [
        ({"actor": 2}, "actor"),
        ({"order": [0, "1"]}, "order"),
        ({"dice_used": 10**12}, "dice_used"),
        ({"shut_doors": [0]}, "shut_doors"),
        ({"fighters": {"0": {"conditions": [{"name": "blinded", "ends": "never"}]}}}, "fighters.0.conditions"),
        ({"ground": [[0]]}, "ground"),
        ({"fighters": {"2": {}}}, "fighters"),
        ({"fighters": {"0": {"cell": 40}}}, "fighters.0.cell"),
        ({"fighters": {"0": {"hp": "9"}}}, "fighters.0.hp"),
        ({"fighters": {"0": {"down": None}}}, "fighters.0.down"),
    ],
)
def test_a_damaged_state_names_its_field(state, field):
    with pytest.raises(InputError) as caught:
        load_fight_state(scene(fighter("A", "Blue", 0, 0), fighter("B", "Red", 5, 0)), state)
    assert caught.value.field == field


def places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from places(each)


@pytest.mark.parametrize("key", rules.SYSTEM_KEYS)
def test_a_damaged_file_is_refused_or_else_plays(tmp_path, key):
    path, chance, refused = tmp_path / "saved.json", random.Random(1), 0
    save_fight(played(first_example(key), 8, humans=[0]), path)
    text = path.read_text("utf-8")
    for _ in range(60):
        data = json.loads(text)
        holder, place = chance.choice(list(places(data["moments"])))
        holder[place] = chance.choice([None, -7, 0, 999, 10**30, 1.5, "x", [], [999], [[1]], {}, True])
        path.write_text(json.dumps(data))
        try:
            session = load_fight(path)
        except InputError as error:
            assert error.file == str(path) and error.field.startswith("moments[")
            refused += 1
            continue
        for _ in range(10):
            seen(session.moment)
            menu.offers(session.settled)
            session.step()
    assert 20 < refused < 60


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": 1, "kind": "melee', "cut short"), ("[" * 10**5, "nested deeper"), ("{}", "neither a saved fight")],
    ids=["cut", "deep", "other"],
)
def test_other_json_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        load_fight(write(text, "saved.json"))


def test_a_newer_fight_is_neither_read_nor_overwritten(write):
    path = write(newer := '{"format": 3, "kind": "meleelab-fight"}', "saved.json")
    with pytest.raises(NewerFormat):
        load_fight(path)
    with pytest.raises(NewerFormat):
        save_fight(Session(shipped.welcome()), path)
    assert path.read_text() == newer


def test_a_fight_pasted_from_a_chat_opens_without_its_code_fence(tmp_path):
    session, path = played(first_example("threshold"), 5), tmp_path / "pasted.txt"
    save_fight(session, path)
    path.write_bytes(b"```json\r\n" + path.read_bytes() + b"```\r\n")
    assert kind_of(path) is FileKind.FIGHT
    assert [seen(each) for each in load_fight(path).moments] == [seen(each) for each in session.moments]
