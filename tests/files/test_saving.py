"""Saving scenes: tidy when new, and with the comments kept when not."""

import copy
import os
import re
import tomllib

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from simulator.errors import InputError
from simulator.files import shipped
from simulator.files.documents import clean_document
from simulator.files.reading import NewerFormat
from simulator.files.scenes import layout_of, load_scene, save_scene
from simulator.files.toml.parsing import parse
from simulator.files.toml.revising import revised
from simulator.files.writing import csv_text, write_atomically
from tests.files.samples import HAND_WRITTEN, embedded, png

PICTURE = {"x": 0, "y": 0, "width": 6, "height": 3, "data": embedded(png(80, 80, noisy=True))}
DEE = {"name": "Dee", "side": "Red", "at": [5, 2], "skills": {"axes": 9}}
EDITS = {
    "rename": lambda scene: scene["fighters"][0].update(name="Anna"),
    "move": lambda scene: scene["fighters"][0].update(at=[1, 0]),
    "new key": lambda scene: scene["fighters"][-1].update(armor=2, skills={"swords": 13, "long bows": 7}),
    "weapon": lambda scene: scene["fighters"][0].update(main_hand={"damage": "d4", "traits": ["subtle"]}),
    "named weapon": lambda scene: scene["fighters"][0].update(main_hand="long spear"),
    "attribute": lambda scene: scene["fighters"][0].update(attributes={"str": 15, "con": 9}),
    "no skills": lambda scene: [fighter.pop("skills", None) for fighter in scene["fighters"]],
    "plan": lambda scene: scene["fighters"][0].update(plan=[{"when": "hurt", "do": "hold"}]),
    "token": lambda scene: scene["fighters"][0].update(picture=PICTURE["data"]),
    "add": lambda scene: scene["fighters"].append({**DEE, "name": f"Dee {len(str(scene))}"}),
    "remove": lambda scene: len(scene["fighters"]) > 1 and scene["fighters"].pop(0),
    "reverse": lambda scene: scene["fighters"].reverse(),
    "paint": lambda scene: scene["map"]["rows"].__setitem__(1, "..##~."),
    "grow": lambda scene: scene["map"]["rows"].append("......"),
    "segment": lambda scene: scene["map"].setdefault("segments", []).insert(0, {"from": [1, 1], "to": [1, 2]}),
    "no segments": lambda scene: scene["map"].pop("segments", None),
    "picture": lambda scene: scene["map"].update(picture={**PICTURE, "x": len(scene["fighters"])}),
    "no picture": lambda scene: scene["map"].pop("picture", None),
    "rule": lambda scene: scene.setdefault("rules", {}).update(evade_m=4),
    "no rules": lambda scene: scene.pop("rules", None),
    "head": lambda scene: scene.update(description='Two\n"lines"', name="Bridge"),
}
LAYOUTS = {
    "plain": HAND_WRITTEN,
    "upper": re.sub(r"\w+(?= =)|^\[+[\w.]+", lambda found: found[0].upper(), HAND_WRITTEN, flags=re.MULTILINE),
    "sections": """\
description = '''
# not a comment

[nor] a header'''
[[fighters]]
name = "Ann"
side = "Blue"
at = "0, 0"
off_hand = "none"
attributes.strength = 14
attributes.agl = 11
[[fighters.plan]]
do = "hold"
[[fighters.plan]]
do = "attack"
[fighters.main_hand]
damage = "d8"
[map]
rows = '''
......
..#=~.
......
'''
[[map.segments]]
from = [5, 0]
to = [5, 1]
[[fighters]]
name = "Cur"
side = "Red"
at = [4, 2]""",
    "inline": """\
map.rows = ["......", "..#=~.", "......"]
map.segments = [{to = [5, 1], from = [5, 0]}]
rules = {evade_m = 3}
fighters = [
  {name = "Ann", side = "Blue", at = [0, 0], skills = {axes = 8}},  # first
  {name = "Cur", side = "Red", at = [4, 2]},
]
""",
}


def resaved(write, edit, text=HAND_WRITTEN):
    path = write(text)
    document = copy.deepcopy(load_scene(path).document)
    edit(document)
    save_scene(document, path)
    assert load_scene(path).document == clean_document(document)
    return path.read_bytes().decode()


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_an_unchanged_scene_keeps_its_text(write, text):
    assert resaved(write, lambda scene: None, text).rstrip() == text.rstrip()


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        ("rename", '"Ann"', '"Anna"'),
        ("move", "[0, 0]", "[1, 0]"),
        ("paint", "..#=~.", "..##~."),
        ("grow", "# south bank\n", '# south bank\n  "......",\n'),
        ("rule", "# house rule\n", "# house rule\nevade_m = 4\n"),
        ("segment", "  # the toll", '  { kind = "wall", from = [1, 1], to = [1, 2] },\n  # the toll'),
    ],
)
def test_an_edit_changes_only_its_own_line(write, edit, old, new):
    assert resaved(write, EDITS[edit]) == HAND_WRITTEN.replace(old, new)


def test_spellings_and_line_ends_stay(write):
    text = LAYOUTS["upper"].replace("1.5", '"1,5 m"').replace("\n", "\r\n")
    assert resaved(write, EDITS["move"], text) == text.replace("[0, 0]", "[1, 0]")


def test_comments_move_with_their_fighter(write):
    text = resaved(write, EDITS["reverse"])
    order = ['"Cur"  # bites', "# Bo follows", '"Bo"', "# armor = 6", "# trained", "# Ann leads", '"Ann"', "# The end"]
    assert sorted(order, key=text.index) == order
    assert sorted(filter(None, text.split("\n"))) == sorted(filter(None, HAND_WRITTEN.split("\n")))


def test_a_removed_fighter_takes_only_its_own_comments(write):
    start, end = HAND_WRITTEN.index("# Ann leads"), HAND_WRITTEN.index("# Bo follows")
    assert resaved(write, EDITS["remove"]) == HAND_WRITTEN[:start] + HAND_WRITTEN[end:]
    text = resaved(write, lambda scene: scene["fighters"].pop())
    assert "# ---- The foes ----" in text and "bites" not in text


def test_an_added_fighter_follows_the_last(write):
    added = '[[fighters]]\nname = "Dee"\nside = "Red"\nat = [5, 2]\nskills = { axes = 9 }\n\n# The end'
    assert resaved(write, lambda scene: scene["fighters"].append(DEE)) == HAND_WRITTEN.replace("# The end", added)


def test_fighters_can_all_go_and_come_back(write):
    emptied = resaved(write, lambda scene: scene["fighters"].clear())
    assert resaved(write, lambda scene: scene["fighters"].append(DEE), emptied).count("# house rule\n\n[map]") == 1


@settings(max_examples=50)
@given(st.sampled_from(list(LAYOUTS)), st.lists(st.lists(st.sampled_from(list(EDITS)), max_size=3), max_size=3))
def test_any_edits_keep_any_layout(layout, saves):
    """A fresh layout would bring the comment to the top, and tidy the odd spacing before it."""
    text = "players   = ''  # mine\n" + LAYOUTS[layout]
    for edits in saves:
        document = clean_document(parse(text))
        for name in edits:
            EDITS[name](document)
        assume(len({each["name"] for each in document["fighters"]}) == len(document["fighters"]))
        document = clean_document(document)
        text = revised(text, document)
        assert text.startswith("players   = ''  # mine\n")
        assert clean_document(tomllib.loads(text)) == document


def test_the_comments_of_a_broken_file_are_kept(write):
    path = write(HAND_WRITTEN.replace("[map]", "[map"))
    save_scene(tomllib.loads(HAND_WRITTEN), path)
    assert load_scene(path).document == tomllib.loads(HAND_WRITTEN)
    assert "# Ann leads\n" in path.read_text("utf-8")


def test_save_as_follows_the_source(write):
    source, target = write(HAND_WRITTEN), write("# someone else's\n", "other.toml")
    save_scene(load_scene(source).document, target, layout_of(source))
    assert target.read_bytes() == source.read_bytes()


@pytest.mark.parametrize("line", ['picture = "art.png"', 'picture = { file = "art.png", x = 1 }'])
def test_a_saved_scene_carries_the_picture_that_it_named(write, line):
    art = write(png(), "art.png")
    text = resaved(write, lambda scene: art.unlink(), HAND_WRITTEN.replace("cell_m = 1.5", line))
    assert embedded(png()) in text and "at = [0, 0]  # on the left" in text


def test_a_new_file_is_tidy(tmp_path):
    board = {"picture": PICTURE, "rows": ["..", ".."], "segments": [{"from": [0, 1.0], "to": [0.5, 1]}]}
    save_scene({"map": board, "fighters": [{**DEE, "at": [0, 0]}], "name": "New"}, tmp_path / "new.toml")
    assert (tmp_path / "new.toml").read_text("utf-8") == (
        'format = 2\nname = "New"\nsystem = "threshold"\n\n[map]\nrows = [\n  "..",\n  "..",\n]\n'
        'segments = [\n  { kind = "wall", from = [0, 1], to = [0.5, 1] },\n]\n\n'
        '[[fighters]]\nname = "Dee"\nside = "Red"\nat = [0, 0]\nskills = { axes = 9 }\n\n'
        f'[map.picture]\nx = 0\ny = 0\nwidth = 6\nheight = 3\ndata = "{PICTURE["data"]}"\n'
    )


@pytest.mark.parametrize("example", shipped.examples(), ids=lambda example: example.key)
def test_an_example_survives_a_save(tmp_path, example):
    document = example.load().document
    save_scene(document, tmp_path / "saved.toml")
    assert tomllib.loads((tmp_path / "saved.toml").read_text("utf-8")) == document


@pytest.mark.parametrize("newer", [b"format = 3\nnew = 1\n", "FORMAT=3".encode("utf-16"), b'{"format": 3}'])
def test_a_newer_file_is_never_overwritten(write, newer):
    with pytest.raises(NewerFormat):
        save_scene(tomllib.loads(HAND_WRITTEN), path := write(newer), "")
    assert path.read_bytes() == newer


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_and_nothing_else(write, monkeypatch, step):
    def full(*_):
        raise OSError(28, "No space left on device")

    path = write(HAND_WRITTEN)
    monkeypatch.setattr(os, step, full)
    with pytest.raises(InputError, match=r"scene\.toml: cannot be written: no space left"):
        save_scene({"map": {"rows": ["."]}}, path)
    assert [each.read_text("utf-8") for each in path.parent.iterdir()] == [HAND_WRITTEN]


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_save_keeps_a_link_and_the_mode(write, tmp_path):
    (real := write("old")).chmod(0o640)
    (tmp_path / "link").symlink_to(real)
    write_atomically(tmp_path / "link", b"new")
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o640)


def test_csv_text_guards_formulas_but_not_numbers():
    assert csv_text([["=A1", "+1", "@x", " -2", -2, 1.5, None, "a,b"]]) == "'=A1,'+1,'@x,' -2,-2,1.5,,\"a,b\"\r\n"
