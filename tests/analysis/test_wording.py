import re

from simulator.analysis import Gauntlet, Rulings, Run, Stand, Sweep, Timeline, WinChance, compare_scenes
from simulator.fight.session import Session
from tests.analysis.kit import ROOM, brawler
from tests.kit import scene


def test_no_sentence_takes_a_sides_name_for_a_singular():
    built = scene(brawler("Ann", "Guards", 1, skill=18), brawler("Bob", "Raiders", 2, skill=3), rows=ROOM)
    played = Session(built)
    played.play_on()
    studies = (
        Run(built, 30),
        Rulings(Run(built, 30)),
        Stand(built, "Ann", None, 5),
        Sweep(built, "Ann.skills.swords", [2, 18], 30),
        Gauntlet([built] * 2, fights=10),
        compare_scenes([built] * 2, fights=5),
        WinChance(played, 10, moment=0),
        Timeline(played, 5),
    )
    for result in (study.run(1) for study in studies):
        texts = [result.title, result.verdict, *result.warnings, *(each.label for each in result.headlines)]
        texts += [sample.label for sample in result.every_sample().values()]
        texts += [column for table in result.tables for column in table.columns]
        texts += [point.label for chart in result.charts for series in chart.series for point in series.points]
        if result.kind != "timeline":  # The window shows the others' tables, whose heads have no room for a name.
            assert not [column for table in result.tables for column in table.columns if "Guards" in column]
        assert any("Guards" in text for text in texts)
        assert not [text for text in texts if re.search(r"(?<!of )(Guards|Raiders) (wins|is|gets|beats|stays)", text)]
