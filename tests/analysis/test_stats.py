from math import comb, log, sqrt

import pytest

from simulator.analysis import figures, stats


@pytest.mark.parametrize(("hits", "count"), [(1, 10), (50, 100), (999, 1000)])
def test_wilson_ends_are_where_the_score_test_just_rejects(hits, count):
    for end in stats.wilson(hits, count):
        assert abs(hits / count - end) / sqrt(end * (1 - end) / count) == pytest.approx(1.959964)


@pytest.mark.parametrize("truth", [0.02, 0.1, 0.3, 0.5, 0.97])
def test_wilson_covers_about_95_percent(truth):
    covering = [hits for hits in range(201) if stats.wilson(hits, 200)[0] <= truth <= stats.wilson(hits, 200)[1]]
    assert 0.93 < sum(comb(200, k) * truth**k * (1 - truth) ** (200 - k) for k in covering) < 0.97


@pytest.mark.parametrize(("gained", "lost", "count"), [(12, 5, 100), (3, 0, 40), (0, 7, 50), (20, 20, 45)])
def test_paired_ends_agree_with_a_searched_likelihood(gained, lost, count):
    for end in stats.paired(gained, lost, count):
        least, most = max(0, -end), (1 - end) / 2
        tries = [least + (most - least) * step / 20000 for step in range(1, 20000)]
        same = count - gained - lost
        loss = max(tries, key=lambda q: gained * log(q + end) + lost * log(q) + same * log(1 - 2 * q - end))
        score = (gained - lost - count * end) / sqrt(count * (2 * loss + end * (1 - end)))
        assert abs(score) == pytest.approx(1.96, abs=0.005)


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.03, 0.0), (0.02, 0.02), (0.95, 0.0)])
def test_paired_intervals_cover_even_near_the_ends(gain, loss):
    count, covered = 60, 0
    for gained in range(count + 1):
        for lost in range(count + 1 - gained):
            ways = comb(count, gained) * comb(count - gained, lost)
            chance = ways * gain**gained * loss**lost * (1 - gain - loss) ** (count - gained - lost)
            if chance > 1e-7:
                low, high = stats.paired(gained, lost, count)
                covered += chance * (low <= gain - loss <= high)
    assert 0.93 < covered < 0.999


def test_no_difference_seen_is_not_no_difference():
    assert stats.paired(0, 0, 1000) == pytest.approx((-3.8415 / 1003.8415, 3.8415 / 1003.8415), rel=1e-4)


def test_an_unpaired_interval_combines_the_two_wilson_intervals():
    # 56 of 70 has 0.6918 to 0.8770, and 48 of 80 has 0.4905 to 0.7004.
    expected = (0.2 - sqrt(0.1082**2 + 0.1004**2), 0.2 + sqrt(0.0770**2 + 0.1095**2))
    assert stats.unpaired(56, 70, 48, 80) == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize(
    ("hits", "count", "text"),
    [
        (0, 1000, "under 0.4%"),
        (1000, 1000, "over 99.6%"),
        (0, 100_000, "under 0.004%"),
        (9996, 10_000, "99.96%"),
        (1, 100_000, "0.001%"),
        (1, 3, "33.3%"),
    ],
)
def test_a_sampled_rate_never_reads_as_certain(hits, count, text):
    assert figures.rate(hits, count).text == text


def test_a_rate_at_either_end_is_set_against_another_with_its_count():
    assert [figures.stated(figures.rate(hits, 20)) for hits in (0, 19, 20)] == [
        "under 16.2% (0 of 20)",
        "95.0%",
        "over 83.8% (all 20)",
    ]


def test_a_cell_claims_no_more_than_was_seen():
    shares = (0, 0.005, 0.5, 0.995, 1)
    assert [figures.cell_rate(share) for share in shares] == ["none", "<1%", "50%", ">99%", "all"]
