import csv
import io
import json
import threading
from html.parser import HTMLParser

import pytest

from simulator import analysis
from simulator.analysis.export import csv_of
from simulator.analysis.report import html_of
from simulator.analysis.report.markup import colour, dot
from simulator.fight.session import Session
from simulator.files.building import build_scene
from tests.analysis.kit import brawler, duel
from tests.kit import scene

NAME = '=1+1<img src="x">&'


def hostile():
    document = duel({"hp": 6}, {"hp": 6}, evade_m=4).document
    first, second = document["fighters"]
    first = first | {"name": NAME, "side": NAME, "main_hand": first["main_hand"] | {"name": NAME}}
    return build_scene(document | {"name": NAME, "fighters": [first, second]})


def played():
    session = Session(hostile())
    session.play_on()
    return session


STUDIES = {
    "run": lambda: analysis.Run(hostile(), 20),
    "chance": lambda: analysis.WinChance(played(), 20, moment=1),
    "timeline": lambda: analysis.Timeline(played(), 5),
    "compare": lambda: analysis.compare_builds(
        [hostile()] * 2, NAME, [analysis.changed_build(hostile(), NAME, NAME, {"hp": hp}) for hp in (3, 9)], (), 10
    ),
    "next-point": lambda: analysis.NextPoint(hostile(), NAME, 2),
    "stand": lambda: analysis.Stand(hostile(), NAME, None, 3),
    "sweep": lambda: analysis.Sweep(hostile(), f"{NAME}.hp", (), 5),
    "rulings": lambda: analysis.Rulings(analysis.Run(hostile(), 3)),
    "gauntlet": lambda: analysis.Gauntlet([hostile()] * 2, True, 10),
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("kind", STUDIES)
def test_every_result_exports_with_users_text_kept_as_text(kind):
    result = STUDIES[kind]().run(1)
    assert result.kind == kind
    page = Page(html_of(result))
    assert not page.links
    assert not {"img", "script", "link"} & set(page.tags)
    assert page.tags.count("svg") == len(result.charts) + len(result.heats) + 1
    for text in (result.title, result.verdict, NAME, "seed 0", "changed from 2 m"):
        assert text in page.text
    cells = [cell for row in csv.reader(io.StringIO(csv_of(result))) for cell in row]
    assert any(NAME in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)


@pytest.mark.parametrize("kind", STUDIES)
def test_a_study_cancelled_before_its_first_fight_still_describes_itself(kind):
    cancel = threading.Event()
    cancel.set()
    result = STUDIES[kind]().run(1, cancel)
    assert (result.fights, result.verdict, result.charts) == (0, "No fights have finished yet.", ())
    assert json.loads(json.dumps(result.data, allow_nan=False))["complete"] is False
    assert result.verdict in csv_of(result)
    assert result.verdict in html_of(result)


def test_csv_holds_numbers_with_their_intervals():
    result = analysis.Run(duel(), 50).run(1)
    rows = list(csv.reader(io.StringIO(csv_of(result))))
    head, blue = rows[rows.index(["Sides"]) + 1 :][:2]
    assert head[:4] == ["Side", "Wins", "Wins low", "Wins high"]
    win = result.data["sides"]["Blue"]["win"]
    assert list(map(float, blue[1:4])) == [win["rate"], *win["interval"]]


def test_a_map_picture_is_embedded():
    page = Page(html_of(analysis.Run(duel(), 5).run(1), lambda scene: b"PNG"))
    assert page.links == ["data:image/png;base64,UE5H"] * 2


def test_a_side_named_red_is_red_even_when_listed_first():
    built = scene(brawler("Bob", "Red", 2), brawler("Ann", "Blue", 1))
    run, chance = analysis.Run(built, 5).run(1), analysis.WinChance(Session(built), 5).run(1)
    for result in (run, chance):
        assert [point.figure.look for point in result.charts[0].series[0].points] == [1, 0, -1]
    assert [series.look for series in analysis.Timeline(Session(built), 5).run(1).charts[0].series] == [1, 0]
    page = html_of(run)
    assert page.count(f"{dot(1)}Bob") == 2 and f"{dot(0)}Bob" not in page
    assert f'class="token {colour(1)}"><title>Bob' in page
