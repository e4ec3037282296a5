import io

import pytest
from PIL import Image, ImageDraw, ImageSequence
from PySide6.QtGui import QImageReader, QTextDocument

from simulator.fight.display import Event
from simulator.fight.session import Session
from simulator.files.fights import save_fight
from tests.kit import fighter
from tests.ui.export.scenes import HOSTILE, LURKER, PIKE, RAIDER, hall
from ui.export.log import escaped
from ui.export.reels import GifReel, WebpReel
from ui.export.secrecy import Secrecy


def played(scene, seed=1):
    session = Session(scene, seed)
    session.play_on()
    return session


def as_read(markdown):
    document = QTextDocument()
    document.setMarkdown(markdown)
    return document.toPlainText()


@pytest.mark.parametrize("kind", [GifReel, WebpReel])
def test_a_reel_plays_back_the_frames_it_was_given(kind):
    frames = []
    for x in (3, 8, 8, 21):
        frames.append(Image.new("RGB", (31, 17), "white"))
        ImageDraw.Draw(frames[-1]).rectangle((x, 5, x + 6, 11), (200, 30, x))
    reel = kind(31, 17)
    for n, frame in enumerate(frames, 1):
        reel.add(frame, 100 * n)
    movie = Image.open(io.BytesIO(reel.finish()))
    read = [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in ImageSequence.Iterator(movie)]
    assert read == [(frame.tobytes(), 100 * n) for n, frame in enumerate(frames, 1)]
    assert movie.info["loop"] == 0


@pytest.mark.parametrize("name", ["fight.gif", "fight.webp"])
def test_an_animation_goes_from_the_start_to_the_end(render, name):
    session = played(hall(), 3)
    out, facts = render(hall(), name, "--seed", 3, "--bare", "--cell-px", 30)
    movie = Image.open(out)
    assert movie.size == (210, 150)
    assert movie.n_frames == facts["frames"] == QImageReader(str(out)).imageCount() > 10
    for frame, fight in ((0, session.moments[0].fight), (movie.n_frames - 1, session.fight)):
        movie.seek(frame)
        pixels, xy = movie.convert("L"), fight.board.xy
        drawn = {(x, y) for x in range(6) for y in range(5) if pixels.getpixel((30 * x + 15, 30 * y + 7)) < 250}
        assert drawn == {xy(each.cell) for each in fight.fighters}


def test_captions_change_with_the_log(render):
    movie = Image.open(render(hall(), "fight.gif", "--cell-px", 20)[0])
    foot = (0, movie.height - 85, movie.width, movie.height)
    captions = {frame.convert("L").crop(foot).tobytes() for frame in ImageSequence.Iterator(movie)}
    assert len(captions) > 3


def test_a_saved_fight_is_drawn_where_it_was_left(render, tmp_path):
    session = played(hall())
    save_fight(session, tmp_path / "end.json")
    session.seek(0)
    save_fight(session, tmp_path / "start.json")
    start, end, scene = (
        render(s, "a.png")[0].read_bytes() for s in (tmp_path / "start.json", tmp_path / "end.json", hall())
    )
    assert start == scene != end
    assert "A win for" in render(tmp_path / "start.json", "log.md")[0].read_text("utf-8")


def test_the_log_has_every_sentence_in_order_and_as_written(render):
    scene = hall(PIKE | {"name": HOSTILE}, RAIDER | {"name": "1. Raider"}, name="# A <hall>")
    text = render(scene, "log.md")[0].read_text("utf-8")
    rest = as_read(text)
    assert rest.startswith("# A <hall>") and "\n## Round 1\n" in text
    for event in played(scene).events():
        assert event.text in rest
        rest = rest[rest.index(event.text) + len(event.text) :]
    assert HOSTILE in rest


@pytest.mark.parametrize(
    "text", ["- a", "+ a", "12. a", "3) a", "a_b_ *c* `d`", "![a](b)", "&amp;", "a\\", "~~a~~", "1.5 m."]
)
def test_markdown_shows_text_as_it_is(qapp, text):
    assert as_read(escaped(text)) == text


def test_the_players_log_names_nobody_hidden(render):
    scene = hall(PIKE, RAIDER, LURKER)
    assert "Lurker" in render(scene, "all.md")[0].read_text("utf-8")
    told = render(scene, "told.md", "--players")[0].read_text("utf-8")
    assert "Lurker" not in told and "omeone" in told


def test_secrecy_drops_what_the_hidden_do_alone_and_spares_longer_names():
    scene = hall(fighter("Guard", "A", 0, 0, hidden=True), fighter("Guard captain", "B", 1, 0))
    events = [
        Event("move", "Guard moves.", 0, cells=(0, 7)),
        Event("attack", "Guard captain attacks Guard.", 1, 0, (1, 0)),
    ]
    assert Secrecy(scene.start(), True).events(events) == [Event("attack", "Guard captain attacks someone.", 1, 0)]
    assert Secrecy(scene.start(), False).events(events) == events


def test_a_players_animation_never_draws_the_hidden(render):
    lurker = LURKER | {"at": [0, 4], "side": "Third"}

    def shows_green(*flags):
        out, _ = render(
            hall(PIKE, RAIDER, lurker | {"hidden": bool(flags)}), "a.webp", "--cell-px", 16, "--bare", *flags
        )
        frames = ImageSequence.Iterator(Image.open(out))
        return any(
            g - r > 15 and g - b > 5 for frame in frames for _, (r, g, b) in frame.convert("RGB").getcolors(9999)
        )

    assert shows_green() and not shows_green("--players")


def test_one_side_alone_cannot_be_animated(render):
    assert "two sides" in render(hall(PIKE), "a.gif", status=2)
