"""Annotations, layers, coordinates and the other things that a figure for a rulebook needs."""

from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import QRect

from simulator.files.building import build_scene
from tests.kit import fighter, scene
from ui.export.figure import Figure
from ui.export.request import Request

SVG, INKSCAPE = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}"
NOTES = (
    {"text": "Mind <the> gap & co", "at": [5, 0]},
    {"kind": "distance", "at": [0, 4], "to": [3, 4]},
    {"kind": "callout", "at": [6, 3], "text": "A trap", "hidden": True},
    {"kind": "callout", "at": [2, 2], "text": "Stand here"},
)
FRAME = {"kind": "frame", "at": [4, 3], "to": [1, 1]}


def yard(*annotations, name="Orc"):
    built = scene(fighter("Ann", "Blue", 1, 1), fighter(name, "Red", 6, 1))
    return build_scene(built.document | {"annotations": list(annotations)})


def layers(path):
    """The text in each layer of an SVG."""
    groups = ElementTree.parse(path).getroot().findall(f"{SVG}g")
    return {each.get(f"{INKSCAPE}label"): [text.text for text in each.iter(f"{SVG}text")] for each in groups}


def test_an_svg_has_named_layers_and_real_text(render):
    found = layers(render(yard(*NOTES), "a.svg", "--overlay", "reach:Ann")[0])
    assert list(found)[:5] == ["Paper", "Map", "Overlays", "Tokens", "Annotations"]
    assert found["Tokens"] == ["An", "Or"]
    assert found["Annotations"] == ["1", "2", "Mind <the> gap & co", "6 m"]
    assert found["Callouts"] == ["1", "A trap", "2", "Stand here"]


def test_a_players_map_leaves_out_what_is_hidden_and_numbers_the_rest(render):
    out, _ = render(yard(*NOTES), "a.svg", "--players")
    assert layers(out)["Callouts"] == ["1", "Stand here"] and "trap" not in out.read_text()


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_annotations_are_drawn_unless_turned_off(render, name):
    built, drawn = yard({"kind": "ghost", "at": [3, 4]}), []
    built = build_scene(built.document | {"rules": {"max_rounds": 1}})
    for flag in ("--annotations", "--no-annotations"):
        with Image.open(render(built, name, "--bare", "--cell-px", 20, flag)[0]) as image:
            drawn.append(image.convert("L").point(lambda grey: grey // 32))
    assert ImageChops.difference(*drawn).crop((60, 80, 80, 100)).getbbox()


def test_a_frame_crops_a_figure_but_not_the_map_alone(render):
    built = yard(FRAME)
    assert Figure(Request(built, built.start())).area == QRect(1, 1, 4, 3)
    assert Figure(Request(built, built.start(), crop=False)).area is None
    assert render(built, "a.png", "--bare", "--cell-px", 10)[1]["width"] == 80
    assert render(built, "a.png", "--bare", "--crop", "--cell-px", 10)[1]["width"] == 40


def test_cropping_keeps_a_weapon_that_was_knocked_away(qapp):
    built = scene(fighter("Ann", "Blue", 1, 1, main_hand="dagger"), fighter("Orc", "Red", 2, 1), rows=["." * 12] * 6)
    fight, reach = built.start(), built.system.overlays[0]
    fight.ground = ((fight.fighters[0].main, built.board.cell(7, 1)),)
    assert Figure(Request(built, fight, overlays=((reach, 1),), crop=True)).area == QRect(0, 0, 9, 4)


def test_coordinates_appear_when_the_words_name_a_cell(render):
    def numbers(*flags):
        return layers(render(yard(FRAME), "a.svg", *flags)[0]).get("Coordinates")

    assert numbers() is None
    assert numbers("--caption", "Ann moves to (2, 1).") == numbers("--coordinates") == [*"1234", *"123"]
    assert numbers("--caption", "Ann moves to (2, 1).", "--no-coordinates") is None


def test_a_name_that_no_font_has_gets_a_warning(render):
    _, facts = render(yard(name="\U0010fffd"), "a.svg")
    assert len(facts["warnings"]) == 1 and "No font" in facts["warnings"][0]
    assert render(yard(name="Þóra Żuk"), "b.png")[1]["warnings"] == []


def test_two_fighters_reach_differs_in_grey_and_the_legend_names_each(render):
    flags = "--overlay", "reach:Ann", "--overlay", "reach:Orc"
    assert {"Reach of Ann", "Reach of Orc"} <= set(layers(render(yard(), "a.svg", *flags)[0])["Legend"])
    with Image.open(render(yard(), "a.png", *flags, "--bare", "--cell-px", 40)[0]) as image:
        plain, patterned = (image.convert("L").crop((x + 5, 5, x + 35, 35)).getextrema() for x in (40, 240))
    assert plain[0] == plain[1] and patterned[1] - patterned[0] > 80
