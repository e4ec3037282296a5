import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from simulator.fight.actions import Action
from simulator.fight.display import DiceRequest
from simulator.fight.session import Session
from simulator.files import shipped
from simulator.files.building import build_scene
from simulator.files.fights import save_fight
from ui.export.beats import beats
from ui.export.movie import FightMovie
from ui.export.request import Request

NASTY = "</script><img src=x> $title & co"
FRAME = {"kind": "frame", "at": [0, 0], "to": [3, 1]}
SCENE = {
    "name": "Yard",
    "map": {"rows": ["." * 8] * 4},
    "fighters": [
        {"name": "Ann <b>", "side": "Blue", "at": [0, 0]},
        {"name": "Bo", "side": "Red", "at": [1, 0]},
        {"name": "Lurker", "side": "Red", "at": [3, 1], "hidden": True},
    ],
    "lessons": [
        {
            "name": NASTY,
            "steps": [
                {"title": NASTY, "text": NASTY, "annotations": [{"at": [2, 2], "text": NASTY}]},
                {
                    "title": "The Lurker",
                    "text": "Lurker waits.",
                    "overlays": ["reach:Lurker"],
                    "annotations": [{"at": [1, 1], "text": "Trapdoor", "hidden": True}, FRAME],
                },
            ],
        },
        {"name": "Other", "steps": [{"text": "Only one."}]},
    ],
}


def played(scene, action, *inputs):
    """The first fighter's action, with these dice and answers."""
    sessions = (Session(scene, seed, range(len(scene.entries))) for seed in range(99))
    session = next(each for each in sessions if each.step() and each.fight.actor == 0)
    session.typed = True
    session.act(action)
    for each in inputs:
        session.give_dice([each]) if isinstance(session.question, DiceRequest) else session.answer(each)
    return session


def shown(session, **options):
    """The styles of mark in each held frame of the animation, and its caption."""
    movie, seen = FightMovie(Request(session.scene, session.fight, "gif", tuple(session.moments), **options)), []
    movie._frame = lambda position, layers, caption, animation=None: (
        animation or seen.append(({mark.style for each in layers for mark in each.marks}, " ".join(caption), layers))
    )
    list(movie.frames())
    return seen


def test_a_page_is_the_first_lesson_with_its_text_as_text(render):
    out, facts = render(build_scene(SCENE), "a.html")
    page = out.read_text(encoding="utf-8")
    assert facts["steps"] == page.count("<section>") == 2
    assert "<img" not in page and "<b>" not in page and page.count("</script>") == 1
    assert "<p>&lt;/script&gt;&lt;img src=x&gt; $title &amp; co</p>" in page
    assert set(re.findall(r'href="(.)', page)) == {"#"} and "Lurker" in page and "Trapdoor" in page
    assert "Only one." in render(build_scene(SCENE), "a.html", "--lesson", "other")[0].read_text(encoding="utf-8")
    assert render(build_scene(SCENE | {"lessons": []}), "a.html")[1]["steps"] == 1


@pytest.mark.parametrize("name", ["a.html", "a.svg"])
def test_the_players_see_nothing_hidden(render, name):
    text = render(build_scene(SCENE), name, "--players", "--lesson", NASTY)[0].read_text(encoding="utf-8")
    assert "Someone waits." in text and not re.search("Lurker|>Lu<|Trapdoor|>Reach", text)


def test_nor_where_a_hidden_fighter_went_nor_the_scene_s_description(render):
    move = {"kind": "move", "who": "Lurker", "path": [[4, 1], [3, 1]]}
    lessons = [{"name": "One", "steps": [{"text": "Lurker moves to (3, 1).", "events": [move]}]}]
    for changes in ({"lessons": lessons}, {"lessons": [], "description": "A trap at (3, 1)."}):
        page, _ = render(build_scene(SCENE | changes), "a.html", "--players")
        assert "(3, 1)" not in page.read_text(encoding="utf-8")


def test_a_saved_fight_is_a_page_with_every_sentence(render, tmp_path):
    session = Session(build_scene(SCENE | {"rules": {"max_rounds": 2}}), 1)
    session.play_on()
    save_fight(session, path := tmp_path / "a.fight.json")
    page = render(path, "a.html")[0].read_text(encoding="utf-8")
    assert page.count("<p>") == len(session.events())
    assert "Lurker" not in render(path, "a.html", "--players")[0].read_text(encoding="utf-8")


def test_a_strip_and_an_animation_of_steps_that_are_cropped_differently(render):
    scene = build_scene(SCENE)
    wide, tall = (render(scene, "a.png", "--lesson", NASTY, "--columns", n)[1] for n in (2, 1))
    assert wide["width"] == 2 * tall["width"] - 12  # The two panels share one gap.
    root = ElementTree.parse(render(scene, "a.svg", "--lesson", NASTY)[0]).getroot()
    assert [each.get("id") for each in root if each.get("id", "").startswith("Step")] == ["Step-1", "Step-2"]
    with Image.open(render(scene, "a.gif", "--lesson", NASTY)[0]) as movie:
        assert (movie.n_frames, movie.width) == (2, tall["width"] - 24)


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.html", ["--lesson", "Othre"], 'unknown lesson "Othre"'),
        ("a.md", ["--lesson", "Other"], "needs a page"),
        ("a.pdf", ["--lesson", "Other", "--gm-page"], "cannot go with --lesson"),
        ("a.png", ["--columns", "2"], "is for a strip"),
    ],
)
def test_flags_that_do_not_suit_a_lesson(render, name, flags, cause):
    assert cause in render(build_scene(SCENE), name, *flags, status=2)


def test_the_arrow_stays_and_evade_cells_appear_round_the_cell_that_is_left(qapp):
    scene = shipped.lessons()[1].load()
    session = played(scene, Action("attack", 1), "evade", 20, 2)
    session.answer(session.question.options[1].value)
    frames = shown(session)
    attack = next(n for n, (_, caption, _) in enumerate(frames) if "Scout attacks" in caption)
    assert [styles for styles, _, _ in frames[:attack]] == [set()] * attack and frames[attack][0] == {"line"}
    styles, caption, layers = frames[-1]
    assert styles == {"line", "evade"} and "slips away" in caption
    assert {scene.board.xy(cell) for cell in layers[-1].cells("evade")} == {
        (x, y) for x in (4, 5, 6) for y in (1, 2, 3)
    } - {(4, 2), (5, 2)}


def test_scatter_cells_appear_before_the_weapon_flies(qapp):
    scene = shipped.lessons()[2].load()
    sessions = (Session(scene, seed, (0, 1)) for seed in range(99))
    for session in sessions:
        if session.step() and session.fight.actor == 0:
            session.act(Action("disarm", 1))
            if session.fight.ground:
                break
    waiting, landed = list(beats(session.moments))[-2:]
    assert not waiting.fight.ground and landed.events[0].kind == "flight"
    assert [styles for styles, caption, _ in shown(session) if "is disarmed" in caption] == [{"line", "scatter"}]


def test_an_animation_keeps_to_the_crop_frame(render):
    scene = build_scene(SCENE | {"annotations": [FRAME], "rules": {"max_rounds": 1}})
    sizes = [render(scene, "a.gif", "--bare", "--cell-px", 10, flag)[1] for flag in ("--crop", "--no-crop")]
    assert [(each["width"], each["height"]) for each in sizes] == [(40, 20), (80, 40)]


@pytest.mark.parametrize("kind", ["disarm", "grapple"])
def test_a_large_fighter_s_contest_is_drawn_from_its_nearest_cell(kind):
    fighters = [
        {"name": "Ogre", "side": "Red", "at": [0, 0], "size": 2, "main_hand": "broadsword"},
        {"name": "Bo", "side": "Blue", "at": [2, 2], "main_hand": "broadsword"},
    ]
    session = played(build_scene({"map": SCENE["map"], "fighters": fighters}), Action(kind, 1))
    (blow,) = [each for each in session.events() if each.kind == "attack"]
    assert [session.scene.board.xy(cell) for cell in blow.cells] == [(1, 1), (2, 2)]
