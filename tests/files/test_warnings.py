"""What opens, but cannot have been meant: stranded fighters, doors of no length and doubtful dice."""

import random
from pathlib import Path

import pytest

import simulator
from simulator.board import CLEAR, LOW
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.scenes import load_scene, save_scene
from simulator.files.stranded import stranded_warnings
from simulator.rules import SYSTEM_KEYS
from tests.board import twin
from tests.commands import answer, printed

NARROW = ["...#.....", "...#.....", ".........", "...#....."]
FENCE = ["...=....."] * 4


def document(rows, ogre=(), ann=(), system="threshold", **table):
    fighters = [
        {"name": "Ogre", "side": "Red", "at": [0, 0], **dict(ogre)},
        {"name": "Ann", "side": "Blue", "at": [8, 0], **dict(ann)},
    ]
    return {"system": system, "map": {"rows": rows, **table}, "fighters": fighters}


def stranded(document):
    return [each.split('"')[1] for each in stranded_warnings(build_scene(document)) if each]


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_an_ogre_behind_a_narrow_door(system):
    door = [{"kind": "door", "from": [3, 2], "to": [3, 3]}]
    assert stranded(document(NARROW, {"size": 2}, system=system, segments=door)) == ["Ogre"]
    assert stranded(document(NARROW, system=system, segments=door)) == []
    assert stranded(document(NARROW, {"size": 2}, {"at": [3, 2]}, system)) == []


def test_a_fence_stops_only_those_with_nothing_that_passes_it():
    assert stranded(document(FENCE)) == ["Ogre", "Ann"]
    assert stranded(document(FENCE, {"main_hand": "long spear"})) == ["Ogre", "Ann"]
    assert stranded(document(FENCE, {"main_hand": "long spear"}, {"at": [4, 0]})) == ["Ann"]
    bow = {"name": "bow", "damage": "d6", "range_m": 40}
    assert stranded(document(FENCE, {"main_hand": bow}, {"ready": [bow]})) == []
    assert stranded(document(["...#....."] * 4, {"main_hand": bow})) == ["Ogre", "Ann"]


@pytest.mark.parametrize("seed", range(40))
def test_the_search_agrees_with_trying_every_cell(seed):
    rng = random.Random(seed)
    rows = ["".join(rng.choices(".=#", (12, 2, 5), k=12)) for _ in range(12)]
    segments = [{"kind": s.kind, "from": [s.x1, s.y1], "to": [s.x2, s.y2]} for s in twin.random_map(rng, 12, 9)[1]]
    table = {"rows": rows, "segments": segments}
    board = build_scene({"map": table}).board
    places, taken = [], set()
    for cell in rng.sample(range(144), 144):
        size = rng.choice((1, 2))
        if len(places) < 6 and board.fits(cell, size, board.shut) and taken.isdisjoint(board.footprint(cell, size)):
            places.append((cell, size, rng.choice("AB") if places[1:] else "AB"[len(places)], rng.choice((2, 4, 12))))
            taken.update(board.footprint(cell, size))
    fighters, expected = [], []
    for n, (cell, size, side, reach) in enumerate(places):
        weapon = {"name": "pole", "damage": 1, "reach_m": reach}
        fighters.append({"name": str(n), "side": side, "at": list(board.xy(cell)), "size": size, "main_hand": weapon})
        own = {c for at in board.region_cells(board.region(cell, size), size) for c in board.footprint(at, size)}
        foes = [c for at, big, other, _ in places if other != side for c in board.footprint(at, big)]
        lines = [board.line(a, b, 0) for a in own for b in foes if board.distance(a, b) <= reach]
        if all(line.obstacle > (LOW if reach > 2 else CLEAR) for line in lines):
            expected.append(str(n))
    assert stranded({"map": table, "fighters": fighters}) == expected


def test_nobody_is_stranded_in_the_examples():
    assert not [each for example in shipped.examples() for each in stranded_warnings(example.load()) if each]


def test_the_diagonal_corridor_is_walked():
    scene = load_scene(Path(__file__).with_name("diagonal-corridor.toml"))
    assert not any(stranded_warnings(scene))
    assert simulator.simulate(scene, 2, workers=1)["attacks"]


def test_check_names_the_stranded_and_a_door_of_no_length(tmp_path):
    door = [{"kind": "door", "from": [5, 1.5], "to": [5, 1.5]}]
    save_scene(document(NARROW, {"size": 2}, segments=door), path := tmp_path / "a.toml")
    door, ogre = answer("check", path)["warnings"]
    assert "[5, 1.5] has no length" in door and ogre.startswith('fighters["Ogre"]: can reach no enemy')
    assert ogre in printed("check", path)


@pytest.mark.parametrize("system", SYSTEM_KEYS)
@pytest.mark.parametrize("text", ["2-12", "1d8/1d10", "-10"])
def test_doubtful_dice_open_with_a_warning_and_are_saved_as_written(tmp_path, system, text):
    scene = build_scene(document(NARROW, {"main_hand": {"name": "dagger", "damage": text}}, system=system))
    save_scene(scene.document, path := tmp_path / "a.toml")
    (warning,) = [each for each in load_scene(path).warnings if "which dice" in each]
    assert warning.startswith(f'fighters["Ogre"]: main_hand.damage: "{text}" ')


def test_doubtful_dice_are_found_in_lists_and_settings():
    ready = {"ready": ["dagger", {"name": "axe", "damage": "1-8"}]}
    warnings = build_scene({**document(NARROW, ready), "rules": {"scatter": "1-6"}}).warnings
    assert [each.partition(': "')[0] for each in warnings] == ["rules: scatter", 'fighters["Ogre"]: ready[2].damage']


def test_the_dice_command_says_what_it_read():
    assert "Read as one six-sided die multiplied by 6." in printed("dice", "1d6x6")
    assert "2d6 gives 2 to 12" in printed("dice", "2-12")
