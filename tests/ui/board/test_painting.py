import base64
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageQt
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from simulator.fight import afflictions, items
from simulator.fight.display import Event, Mark
from simulator.files.building import build_scene
from tests.kit import fighter, scene
from tests.ui.board.hands import color_at, middle, move, patch
from ui import theme
from ui.board.hover import describe
from ui.board.key import Entry, lay_out
from ui.board.labels import short_labels
from ui.board.marks import heat_color
from ui.board.tokens import paint_badge

STYLES = "reach past threat evade scatter charge area target main provoke move dash heat select".split()  # noqa: SIM905


def picture(color, format="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (40, 40), color).save(file, format)
    return base64.b64encode(file.getvalue()).decode()


def test_terrain_follows_the_theme(qapp, board):
    assert [color_at(board, x + 0.5, 7.5) for x in (0, 1, 4)] == [theme.DARK.wall, theme.DARK.wood, theme.DARK.floor]
    assert patch(board, 2, 7) != patch(board, 4, 7)
    theme.apply(qapp, "light")
    assert color_at(board, 4.5, 7.5) == theme.LIGHT.floor
    theme.apply(qapp, "dark")


def test_a_door_is_drawn_as_the_fight_has_it(board, yard):
    assert color_at(board, 6.6, 7.04) == theme.DARK.door
    fight = yard.start()
    fight.shut = 0
    board.set_fight(fight)
    assert color_at(board, 6.6, 7.05) == theme.DARK.floor


def test_every_style_differs_from_every_other_in_greys(board):
    looks = {patch(board, 6, 4)}
    for style in STYLES:
        board.set_marks("test", [Mark(style, 4 * 12 + 6, "1", 1.0)])
        looks.add(patch(board, 6, 4))
    for style in ("line", "blocked"):
        board.set_marks("test", [Mark(style, 4 * 12 + 5, to=4 * 12 + 6)])
        looks.add(patch(board, 6, 4))
    assert len(looks) == 1 + len(STYLES) + 2


def test_a_cached_layer_looks_like_the_same_marks_drawn_afresh(board):
    board.set_scene(scene(rows=["." * 24] * 16))
    marks = [Mark("threat", cell, str(cell % 3 + 1), cell % 3 + 1.0) for cell in range(300)]
    board.set_marks("whole", marks)
    cached = ImageQt.fromqpixmap(board.grab())
    board.set_marks("whole", [])
    for part in range(3):
        board.set_marks(f"part {part}", marks[part::3])
    difference = ImageChops.difference(cached, ImageQt.fromqpixmap(board.grab())).convert("L")
    assert difference.getextrema()[1] <= 3


def test_each_state_of_a_token_shows(board, yard):
    board.overlays.set_on("reach", False)
    changes = [
        lambda fight, me: None,
        lambda fight, me: setattr(me, "hp", 2),
        lambda fight, me: setattr(fight, "actor", 0),
        lambda fight, me: afflictions.give(fight, me, yard.rules.conditions["prone"]),
        lambda fight, me: fight.set_down(me),
        lambda fight, me: (fight.set_down(me), setattr(me, "dead", True)),
        lambda fight, me: items.drop(fight, me, me.main, me.cell),
    ]
    looks = set()
    for change in changes:
        fight = yard.start()
        change(fight, fight.fighters[0])
        board.set_fight(fight)
        looks.add(patch(board, 2, 2))
    board.set_fight(yard.start())
    board.set_selection([0])
    looks.add(patch(board, 2, 2))
    assert len(looks) == len(changes) + 1


def test_sides_differ_without_their_colours(qapp):
    one_colour = theme.Theme(
        **{**{f.name: getattr(theme.DARK, f.name) for f in theme.Theme.__attrs_attrs__}, "sides": (QColor("red"),)}
    )
    looks = set()
    for side in range(20):
        image = QImage(32, 32, QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            paint_badge(painter, QRectF(2, 2, 28, 28), side, one_colour)
        looks.add(bytes(image.constBits()))
    assert len(looks) == 20


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_pictures_lie_where_the_scene_says_and_under_walls(board, format):
    green = picture((0, 255, 0), format)
    table = {"rows": ["..#..."] * 3 + ["......"], "picture": {"data": green, "x": 1, "y": -1, "width": 3, "height": 3}}
    board.set_scene(build_scene({"map": table, "fighters": [fighter("A", "Blue", 5, 3, picture=green)]}))
    assert color_at(board, 1.5, 0.5).green() > 180 > 100 > color_at(board, 2.5, 0.5).green()
    assert color_at(board, 0.5, 0.5) == color_at(board, 1.5, 2.5) == theme.DARK.floor
    assert color_at(board, 1.5, -0.3) == theme.DARK.backdrop
    assert color_at(board, 5.5, 3.4).green() > 240


def test_a_damaged_picture_is_left_out(board):
    broken = picture("red")[:72]
    table = {"rows": ["...."], "picture": {"data": broken}}
    board.set_scene(build_scene({"map": table, "fighters": [fighter("A", "Blue", 3, 0, picture=broken)]}))
    assert color_at(board, 0.5, 0.5) == theme.DARK.floor
    assert color_at(board, 3.28, 0.45) == theme.DARK.side_color(0)


@pytest.mark.parametrize("colors", [theme.DARK, theme.LIGHT])
def test_more_heat_is_further_from_the_floor_in_greys(colors):
    shades = [colors.floor, *(heat_color(colors, n / 20) for n in range(21))]
    floor, *greys = (0.3 * c.red() + 0.59 * c.green() + 0.11 * c.blue() for c in shades)
    assert greys == sorted(set(greys), reverse=not colors.dark) and abs(greys[0] - floor) < 25


def test_a_dropped_weapons_name_covers_no_token(board):
    crowd = [fighter("Ann", "Blue", 3, 3, main_hand="long spear"), fighter("Bo", "Red", 3, 4)]
    built = scene(*crowd, fighter("Cy", "Red", 4, 3), fighter("Di", "Red", 2, 3), rows=["." * 8] * 8)
    board.set_scene(built)
    before = [patch(board, 3, 4), patch(board, 2, 3), patch(board, 3, 2)]
    fight = built.start()
    fight.ground = [(fight.fighters[0].main, 3 * 8 + 3)]
    board.set_fight(fight)
    assert [patch(board, 3, 4), patch(board, 2, 3)] == before[:2] and patch(board, 3, 2) != before[2]


def test_a_legend_entry_that_is_too_wide_takes_more_lines(qapp):
    long, short = Entry("reach", "Where fighters fall, per 100 fights"), Entry("reach", "Reach")
    first, second = lay_out([long, short], 160)
    assert first.height() > second.height() and second.top() == first.bottom()


def test_hover_text_has_the_fighter_the_weapon_and_the_note(board, yard):
    fight = yard.start()
    items.drop(fight, fight.fighters[0], fight.fighters[0].main, 32)
    board.set_fight(fight)
    board.set_marks("test", [Mark("evade", 32, note="Reached by <b>Pike</b>")])
    move(board, middle(board, 8, 2))
    parts = describe(board.position, board.layers.values(), board.hovered).split("  ·  ")
    hp = fight.fighters[2].hp
    assert parts == ["8, 2", f"Raider ({hp}/{hp})", "On the ground: long spear", "Reached by <b>Pike</b>"]


def walk(board, yard):
    fight = yard.start()
    fight.place(fight.fighters[2], 35)
    board.set_fight(fight, [Event("move", "", 2, cells=(32, 33, 34, 35)), Event("damage", "", 0, amount=3)])


def test_a_move_is_animated_and_a_click_skips_it(qtbot, board, yard):
    red = theme.DARK.side_color(1)
    walk(board, yard)
    assert board.animating
    assert (color_at(board, 8.3, 2.25), color_at(board, 11.3, 2.25)) == (red, theme.DARK.floor)
    with qtbot.waitSignal(board.animation_finished):
        qtbot.mouseClick(board, Qt.MouseButton.LeftButton, pos=QPoint(3, 3))
        assert (color_at(board, 8.3, 2.25), color_at(board, 11.3, 2.25)) == (theme.DARK.floor, red)
    assert not board.animating


def test_without_animation_the_end_shows_at_once_and_is_still_announced(qtbot, board, yard):
    board.set_animated(False)
    with qtbot.waitSignal(board.animation_finished):
        walk(board, yard)
        assert color_at(board, 11.3, 2.25) == theme.DARK.side_color(1)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (("Pike", "Shield", "Raider 1", "Raider 12"), ("Pi", "Sh", "R1", "R12")),
        (("Raider 1", "Rogue 2"), ("Ra1", "Ro2")),
        (("Pike", "Pip", "Black Knight"), ("Pik", "Pip", "BK")),
        (("7", "?!", "李雷"), ("7", "?!", "李雷")),
    ],
)
def test_labels(names, labels):
    assert short_labels(names) == labels


@given(st.lists(st.text("aAb 1_·", min_size=1, max_size=4) | st.text(min_size=1), max_size=40, unique_by=str.casefold))
def test_labels_are_short_and_never_shared(names):
    labels = short_labels(tuple(names))
    assert len({label.casefold() for label in labels}) == len(names)
    assert all(0 < len(label) <= 7 for label in labels)


@pytest.mark.parametrize("ratio", [1.25, 1.5, 2.0])
def test_tiles_leave_no_seams_wherever_the_board_lies_on_a_scaled_screen(board, ratio):
    board.devicePixelRatioF = lambda: ratio
    table = {"rows": ["." * 4] * 4, "picture": {"data": picture("white"), "width": 4, "height": 4}}
    board.set_scene(build_scene({"map": table}))
    board.zoom(3)
    for offset in range(4):
        image = QImage(700, 500, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        board.render(image, QPoint(offset, offset))
        assert ImageQt.fromqimage(image).convert("L").crop((20, 20, 680, 480)).getextrema()[0] > 190


def test_a_door_shows_over_an_outline_that_runs_along_it(board):
    board.set_marks("test", [Mark("reach", 6 * 12 + 6)])
    assert color_at(board, 6.6, 6.99) == color_at(board, 6.6, 7.02) != theme.DARK.accent
    assert color_at(board, 6.6, 6.0) == theme.DARK.accent


@pytest.mark.parametrize("style", ["heat", "threat"])
def test_a_token_hides_no_figure(board, style):
    def look(x, label):
        """How many pixels of the cell change with the label."""
        patches = []
        for text in (label, "7"):
            board.set_marks("test", [Mark(style, 2 * 12 + x, text, 1.0)])
            patches.append(patch(board, x, 2))
        return sum(a != b for a, b in zip(*patches, strict=True))

    assert look(8, "4") > 0.7 * look(10, "4") > 0  # Raider stands on the first.


def test_everyone_on_a_cell_is_drawn_and_named(board, yard):
    fight, looks = yard.start(), []
    for fallen in fight.fighters[:2]:
        fight.set_down(fallen)
        fallen.cell = fight.fighters[2].cell
        board.set_fight(fight)
        looks.append(patch(board, 8, 2))
    assert looks[0] != looks[1]
    assert describe(board.position, [], 2 * 12 + 8).count("down") == 2


@pytest.mark.parametrize(("area", "kinds"), [((1, 6, 5, 2), ["rough", "low"]), ((3, 6, 4, 2), ["door"])])
def test_a_part_of_the_map_knows_its_own_terrain(board, area, kinds):
    """The door runs from x = 6 to 7, so the first part meets only its tip."""
    assert board.terrain.kinds(1, QRect(*area)) == kinds


def test_no_count_covers_the_letters_of_a_large_token(board):
    board.set_scene(scene(fighter("Ogre", "Red", 4, 2, size=2), rows=["." * 12] * 8))
    spots = [(4.2, 2.75), (5.2, 2.75), (5.2, 3.75)]
    before = [color_at(board, *spot) for spot in spots]
    board.set_marks("test", [Mark("threat", int(y) * 12 + int(x), "1", 1.0) for x, y in spots])
    assert [color_at(board, *spot) == was for spot, was in zip(spots, before, strict=True)] == [False, True, False]
