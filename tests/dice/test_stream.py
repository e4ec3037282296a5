"""The seeded dice."""

from collections import Counter

import pytest

from simulator.dice import parse
from simulator.fight.tables import SampleTable


def faces(table, sides, count):
    return [table.die(sides) for _ in range(count)]


def test_a_seed_keeps_its_dice_from_release_to_release():
    # `printf 7 | openssl dgst -shake128 -xoflen 12`
    hashed = bytes.fromhex("f99079a8eac6f051fac4e62b")
    assert faces(SampleTable(7), 20, 8) == [byte % 20 + 1 for byte in hashed if byte < 240][:8]


@pytest.mark.parametrize("sides", [2, 6, 7, 20, 100, 239, 241, 500])
def test_every_face_is_as_likely(sides):
    seen = Counter(faces(SampleTable(1), sides, 60 * sides))
    assert sorted(seen) == list(range(1, sides + 1))
    chi_squared, freedom = sum((count - 60) ** 2 / 60 for count in seen.values()), sides - 1
    assert chi_squared < freedom + 5 * (2 * freedom) ** 0.5


@pytest.mark.parametrize("text", ["d20", "3d6+2", "16d8", "17d8", "2d7", "4d6kh3", "d6!"])
def test_a_whole_roll_reads_the_stream_as_its_single_dice_do(text):
    roll, whole, single = parse(text), SampleTable(3), SampleTable(3)
    assert [whole.roll(roll, 0, "") for _ in range(500)] == [roll.roll(single) for _ in range(500)]


def test_a_stream_can_be_taken_up_anywhere():
    table, later = SampleTable(5), SampleTable()
    faces(table, 7, 3000)
    later.reseed(5, table.used)
    assert faces(later, 20, 900) == faces(table, 20, 900)
