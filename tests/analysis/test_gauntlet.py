import pytest

from simulator.analysis import Gauntlet, Run
from simulator.analysis.results import Sample
from simulator.errors import InputError
from tests.analysis.kit import ROOM, brawler, duel, finished, row, smallest_example, sudden_death, within
from tests.kit import fighter, scene


def test_stages_are_played_on_their_own_dice():
    result = Gauntlet([duel({"skill": 14})] * 3, fights=2000).run(1)
    assert within(result.headlines[0].figure, sudden_death(14, 10) ** 3)
    first, second, _ = result.data["stages"]
    assert (
        second["reached"] == first["win"]["rate"] * 2000 == Run(duel({"skill": 14}), 2000).run(1).data["wins"]["Blue"]
    )


def test_wounds_carry_over_unless_the_party_rests():
    stages = [duel({"hp": 8}, {"hp": 5})] * 2
    tired, rested = (Gauntlet(stages, rest, 600).run(1) for rest in (False, True))
    first, second = (row(rested, "stages", f"{n}. {name}") for n, name in ((1, "Untitled"), (2, "Untitled (2)")))
    assert within(second["Wins if reached"], first["Wins if reached"].value, 2.5)
    assert tired.data["cleared"]["interval"][1] < rested.data["cleared"]["interval"][0]
    sample = tired.sample("2/loss")
    before = finished(Sample("", "", sample.index, sample.batch, 0))
    assert sample.session().fight.fighters[0].hp == before.fighters[0].hp


def test_a_damaged_weapon_is_carried_over_and_a_rest_may_repair_it():
    blade = {"name": "reed", "skill": "swords", "damage": "d6", "durability": 4}
    sheet = {"hp": 60, "skills": {"swords": 17, "crafts": 10}, "main_hand": blade, "plan": [{"do": "parry"}]}
    built = scene(fighter("Ann", "Blue", 1, 1, **sheet), brawler("Bob", "Red", 2, hp=6), rows=ROOM)
    tired, rested = (Gauntlet([built] * 2, rest, 60).batches[0] for rest in (False, True))
    ends = [finished(Sample("", "", index, tired)) for index in range(60)]
    damaged = [index for index, fight in enumerate(ends) if 0 in fight.damaged]
    assert len(damaged) > 3
    assert all(0 in Sample("", "", index, tired, 1).session().fight.damaged for index in damaged)
    after_rest = [Sample("", "", index, rested, 1).session() for index in damaged]
    assert {0 in session.fight.damaged for session in after_rest} == {False, True}
    assert all("reed" in session.events()[0].text for session in after_rest), "the repair roll is in the log"


@pytest.mark.parametrize("rest", [False, True])
def test_every_stage_replays_as_it_was_counted(example, rest):
    side = max(example.sides, key=Run(example, 6).run(1).data["wins"].get)
    study = Gauntlet([example] * 3, rest, 6, side=side)
    going = list(range(6))
    for number, stage in enumerate(study.run(1).data["stages"]):
        assert stage["reached"] == len(going)
        ends = {index: finished(Sample("", "", index, study.batches[0], number)) for index in going}
        if ends:
            id = [entry.name for entry in example.entries].index(stage["party"][0]["name"])
            assert stage["party"][0]["taken"] == sum(fight.fighters[id].taken for fight in ends.values()) / len(ends)
        going = [index for index, fight in ends.items() if fight.winner == example.sides.index(side)]
        assert stage["through"]["rate"] == len(going) / 6


def test_the_party_is_matched_by_name_and_keeps_its_first_sheets():
    first = scene(brawler("Ann", "Blue", 1, hp=40), brawler("Cy", "Blue", 0), brawler("Bob", "Red", 2), rows=ROOM)
    second = scene(brawler("Rat", "Pests", 0), brawler("ANN", "Heroes", 1, hp=2), rows=ROOM)
    result = Gauntlet([first, second], fights=10).run(1)
    assert result.warnings == (
        "Stage 2 has other sheets for ANN; those of stage 1 are used.",
        "Stage 2 has no place for Cy, who will start near ANN.",
    )
    cy = result.sample("2/win").session().scene.document["fighters"][2]
    assert (cy["name"], cy["side"], abs(cy["at"][0] - 1) + abs(cy["at"][1] - 1)) == ("Cy", "Heroes", 1)
    assert [each["name"] for each in result.data["stages"][1]["party"]] == ["ANN", "Cy"]
    assert result.sample("2/win").session().fight.fighters[1].max_hp == 40


def test_among_strangers_the_party_takes_the_place_of_the_players():
    first = scene(brawler("Ann", "Blue", 1, hp=40), brawler("Rat", "Blue", 0), brawler("Bob", "Red", 2), rows=ROOM)
    second = scene(brawler("Zed", "Heroes", 6, 3), brawler("Rat 1", "Pests", 0))
    result = Gauntlet([first, second], fights=5).run(1)
    ann, rat, foe = result.sample("2/win").session().scene.document["fighters"]
    assert (foe["name"], ann["name"], ann["side"], ann["at"], rat["name"]) == ("Rat 1", "Ann", "Blue", [6, 3], "Rat")
    assert abs(rat["at"][0] - 6) + abs(rat["at"][1] - 3) == 1
    assert result.warnings == ("In stage 2, the party takes the place of Heroes, as none of its names is there.",)
    rivals = scene(brawler("Zed", "Heroes", 6, 3), brawler("Rat 1", "blue", 0))
    assert Gauntlet([first, rivals]).stages[1].sides == ("Heroes", "blue")


def test_stages_that_do_not_fit_are_refused():
    party = scene(brawler("Ann", "Blue", 1), brawler("Bob", "Blue", 2), brawler("Cy", "Red", 3))
    with pytest.raises(InputError, match=r"b\.toml: stage 2, Untitled: .* on different sides"):
        Gauntlet([party, duel()], files=["a.toml", "b.toml"])
    with pytest.raises(InputError, match="is a clash scene"):
        Gauntlet([duel(), smallest_example("clash")])
    with pytest.raises(InputError, match="from 2"):
        Gauntlet([duel()])
