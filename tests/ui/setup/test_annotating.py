"""Drawing and editing annotations, by mouse and by keyboard."""

from tests.ui.setup.conftest import SHIFT, Key
from ui.setup.edits import maps


def notes(user):
    return user.document.get("annotations", [])


def draw(user, kind, start, end=None):
    if user.setup.tools.key != "annotate":
        user.tool("annotate")
    user.click(user.setup.toolbar.annotating.kinds[kind])
    user.drag(start, end)


def test_text_is_placed_typed_moved_and_undone(user):
    assert not user.setup.toolbar.annotating.isVisible()
    draw(user, "text", (4, 4))
    user.type("Hold <b>")
    user.key(Key.Key_Return)
    assert notes(user) == [{"kind": "text", "at": [4, 4], "text": "Hold <b>"}]
    user.drag((4, 4), (6, 5))
    assert notes(user)[0]["at"] == [6, 5]
    user.undo()
    assert notes(user)[0]["at"] == [4, 4]
    user.undo()
    user.undo()
    assert notes(user) == [] and user.board.annotations is None and user.edits.isClean()


def test_an_arrow_moves_by_an_end_or_whole_and_never_off_the_map(user):
    draw(user, "arrow", (2, 2), (6, 2))
    user.drag((6, 2), (6, 4))
    user.drag((4, 3), (5, 3))
    assert notes(user) == [{"kind": "arrow", "at": [3, 2], "to": [7, 4]}]
    user.drag((5, 3), (9, 3))
    assert notes(user)[0]["to"] == [7, 4]


def test_a_ghost_takes_after_the_fighter_that_is_dragged(user):
    draw(user, "ghost", "Orc", (5, 2))
    assert notes(user) == [{"kind": "ghost", "at": [5, 2], "text": "Or", "look": "Red"}]
    assert user.fighters["Orc"]["at"] == [7, 1]
    user.click(user.setup.toolbar.annotating.secret)
    assert notes(user)[0]["hidden"]


def test_a_new_frame_replaces_the_old(user):
    draw(user, "frame", (0, 0), (3, 3))
    draw(user, "frame", (5, 4), (2, 1))
    assert notes(user) == [{"kind": "frame", "at": [5, 4], "to": [2, 1]}]


def test_it_all_works_from_the_keyboard_and_delete_spares_the_selected_fighter(user):
    user.click_cell("Ann")
    user.key(Key.Key_D, SHIFT)
    user.drag_by_keys(Key.Key_Right, Key.Key_Right)
    assert notes(user) == [{"kind": "distance", "at": [1, 1], "to": [3, 1]}]
    user.drag_by_keys(Key.Key_Down)
    user.key(Key.Key_F2)
    user.type("a step")
    user.key(Key.Key_Return)
    assert notes(user) == [{"kind": "distance", "at": [1, 1], "to": [3, 2], "text": "a step"}]
    user.key(Key.Key_Delete)
    assert notes(user) == [] and user.selected == ["Ann"]


def test_words_being_typed_stay_with_their_annotation_when_another_is_clicked(user):
    draw(user, "callout", (3, 3))
    user.type("first")
    draw(user, "callout", (5, 3))
    user.type("second")
    user.click_cell((3, 3))
    assert [each["text"] for each in notes(user)] == ["first", "second"]
    assert user.setup.toolbar.annotating.words.text() == "first"


def test_they_keep_their_place_when_the_map_grows_to_the_left(user):
    draw(user, "arrow", (2, 2), (6, 2))
    assert maps.resized(user.document, 13, 6, (2, 0))["annotations"] == [{"kind": "arrow", "at": [5, 2], "to": [9, 2]}]
