from collections import Counter
from functools import cache
from itertools import product

import pytest

from simulator.analysis import DONE, Run
from simulator.errors import InputError
from simulator.fight import turns
from simulator.fight.session import Session
from simulator.fight.tables import SampleTable, fight_seed
from tests.analysis.kit import ROOM, brawler, count, duel, finished, row, sudden_death, walled_off, within
from tests.kit import fighter, scene


def blow(skill, sides, armor):
    """The chance of each damage from a `basic` attack, worked out from the rule page."""
    damage, die = Counter(), range(1, sides + 1)
    for face in range(1, 21):
        if face == skill:
            amounts = [first + second for first, second in product(die, die)]
        else:
            amounts = die if face == 1 or armor < face < skill else [0]
        for amount in amounts:
            damage[amount] += 1 / 20 / len(amounts)
    return damage


def markov_win_chance(by_blue, by_red, blue_hp, red_hp):
    @cache
    def chance(blue, red):
        total = 0.0
        for (dealt, p), (taken, q) in product(by_blue.items(), by_red.items()):
            if dealt >= red:
                total += p * q * (0.5 if taken >= blue else 1)  # If both blows would tell, the first one wins.
            elif taken < blue and (dealt or taken):
                total += p * q * chance(blue - taken, red - dealt)
        return total / (1 - by_blue[0] * by_red[0])

    return chance(blue_hp, red_hp)


def test_a_basic_duel_matches_a_markov_chain():
    built = duel({"skill": 14, "hp": 9, "armor": 1}, {"skill": 11, "hp": 10, "armor": 4, "damage": "d8"})
    truth = markov_win_chance(blow(14, 6, armor=4), blow(11, 8, armor=1), 9, 10)
    wins = Run(built, 6000, seed=1).run(1).headlines[0].figure
    assert within(wins, truth, 1.5)
    assert wins.high - wins.low < 0.026


def test_overkill_is_told_apart_from_the_hp_really_taken():
    result = Run(duel({"skill": 19, "damage": 58, "hp": 5}, {"damage": 0}), 50).run(1)
    ann, bob = result.data["fighters"]
    assert (ann["hp_removed"], bob["hp_removed"], bob["overkill"]) == (1, 0, 0)
    assert ann["dealt"] >= 58 and ann["overkill"] == pytest.approx(ann["dealt"] - 1)
    shown = row(result, "fighters", "Ann")
    assert (shown["HP removed"].text, shown["Overkill"].value) == ("1.0", ann["overkill"])


def test_a_mirror_match_is_even_whichever_side_is_listed_first():
    sheet = {"hp": 10, "skills": {"swords": 13, "shields": 12}, "main_hand": "broadsword", "off_hand": "small shield"}
    pair = [fighter("Ann", "Blue", 1, 2, **sheet), fighter("Bob", "Red", 6, 2, **sheet)]
    for listed in (pair, pair[::-1]):
        wins = Run(scene(*listed), 2000, seed=2).run(1).data["wins"]
        assert abs(wins["Blue"] - wins["Red"]) < 3 * sum(wins.values()) ** 0.5


def test_intervals_cover_a_known_truth_about_95_times_in_100():
    built, truth = duel({"skill": 14}, {"skill": 8}), sudden_death(14, 8)
    figures = [Run(built, 40, seed).run(1).headlines[0].figure for seed in range(600)]
    assert 0.91 < sum(figure.low <= truth <= figure.high for figure in figures) / 600 < 0.985


def test_every_number_is_that_of_the_same_fights_stepped_in_a_session(example):
    sessions = [Session(example, fight_seed(5, index)) for index in range(12)]
    for session in sessions:
        session.play_on()
    fights, data = [session.fight for session in sessions], Run(example, 12, seed=5).run(1).data
    assert data["wins"] == {side: count(fights)[side] for side in example.sides}
    assert (data["fights"], data["draws"]) == (12, count(fights)[None])
    assert data["attacks"] == sum(fight.attacks for fight in fights)
    assert data["rounds"]["fights"] == Counter(str(fight.round) for fight in fights)
    for id, found in enumerate(data["fighters"]):
        ends = [fight.fighters[id] for fight in fights]
        assert [found["down"]["rate"], found["dead"]["rate"], found["dealt"], found["taken"]] == [
            sum(getattr(end, key) for end in ends) / 12 for key in ("down", "dead", "dealt", "taken")
        ]
    fallen = Counter(example.board.xy(each.cell) for fight in fights for each in fight.fighters if each.down)
    assert {tuple(fall["cell"]): fall["count"] for fall in data["falls"]} == fallen
    for side, name in enumerate(example.sides):
        teams = [[each for each in fight.fighters if each.side == side] for fight in fights]
        assert data["sides"][name]["wipe"]["rate"] == sum(all(each.down for each in team) for team in teams) / 12
        assert data["sides"][name]["death"]["rate"] == sum(any(each.dead for each in team) for team in teams) / 12
    table = SampleTable()
    for index in range(12):
        table.reseed(fight_seed(5, index))
        turns.play_out(example.start(), table, example.bot)
    assert {key: rule["count"] for key, rule in data["rules"].items() if rule["count"]} == table.counts


def test_each_sample_fight_is_what_it_says(example):
    result = Run(example, 12, seed=3, side=example.sides[0]).run(1)
    names, checked = [entry.name for entry in example.entries], set()
    samples = result.every_sample()
    fights = {index: finished(sample) for index, sample in {each.index: each for each in samples.values()}.items()}
    for key, sample in samples.items():
        (kind, _, subject), fight = key.partition(":"), fights[sample.index]
        side = example.sides.index(subject) if subject in example.sides else 0
        team = [each for each in fight.fighters if each.side == side]
        named = fight.fighters[names.index(subject) if subject in names else 0]
        fallen = ["{},{}".format(*example.board.xy(each.cell)) for each in fight.fighters if each.down]
        facts = {
            "win": fight.winner == side,
            "how": subject == f"{example.sides[fight.winner]}:{fight.reason}",
            "loss": fight.winner != side,
            "draw": fight.winner < 0,
            "wipe": all(each.down for each in team),
            "death": any(each.dead for each in team),
            "down": named.down,
            "dead": named.dead,
            "fall": subject in fallen,
            "rounds": subject == str(fight.round),
        }
        if kind in facts:
            assert facts[kind], key
            checked.add(kind)
    assert checked >= {"win", "wipe", "down", "fall", "rounds"}


def test_the_typical_fight_has_the_commonest_outcome_and_its_median_length():
    study = Run(duel({"skill": 6, "hp": 5}, {"skill": 12, "hp": 9}), 41)
    lengths = sorted(fight.round for fight in (finished(study.fight(n)) for n in range(41)) if fight.winner == 1)
    typical = finished(study.run(1).sample("Typical"))
    assert (typical.winner, typical.round) == (1, lengths[(len(lengths) - 1) // 2])


def test_a_fight_that_nobody_can_win_is_a_draw_with_its_reason():
    result = Run(walled_off(), 1000).run(1)
    assert result.data["draw"]["reasons"] == {"no side can reach or hurt another": 1000}
    assert "no side can reach or hurt another" in result.verdict
    assert row(result, "sides", "Blue")["Wins"].text == "under 0.4%"
    assert finished(result.sample("draw")).winner == -1
    with pytest.raises(InputError, match='there was no "wipe"'):
        result.sample("wipe")


def test_a_run_to_a_precision_stops_at_the_first_checkpoint_that_has_it():
    built = duel({"skill": 17}, {"skill": 3})
    result = Run(built, precision=0.02).run(1)
    figure, before = result.headlines[0].figure, Run(built, result.fights - 100).run(1).headlines[0].figure
    assert result.status == DONE
    assert figure.high - figure.low <= 0.04 < before.high - before.low
    assert "short of the ±2.0%" in Run(built, 200, precision=0.02).run(1).warnings[0]


def test_with_three_sides_a_loss_to_anyone_is_a_loss():
    built = scene(brawler("Ann", "Blue", 1), brawler("Bob", "Red", 2), brawler("Cy", "Green", 2, 0), rows=ROOM)
    result = Run(built, 300, side="green").run(1)
    assert result.data["side"] == "Green"
    assert result.data["sides"]["Green"]["wipe"]["rate"] == (300 - result.data["wins"]["Green"]) / 300


@pytest.mark.parametrize(
    ("given", "field"),
    [
        ({"fights": 0}, "fights"),
        ({"fights": 1.5}, "fights"),
        ({"seed": 10**30}, "seed"),
        ({"precision": 0.0}, "precision"),
        ({"precision": float("nan")}, "precision"),
        ({"side": "Bleu"}, "side"),
    ],
)
def test_bad_input_names_its_field(given, field):
    with pytest.raises(InputError) as caught:
        Run(duel(), **given)
    assert caught.value.field == field


def test_one_side_is_no_fight():
    with pytest.raises(InputError, match="two sides"):
        Run(scene(brawler("Ann", "Blue", 1)))
