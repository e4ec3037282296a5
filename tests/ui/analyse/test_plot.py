"""The scales of charts."""

from simulator.analysis import CHANGE, RATE, Figure
from ui.analyse.results.plot import scale


def test_a_scale_spans_zero_and_every_interval():
    assert scale([Figure("", 0.5, RATE, 0.4, 0.61)], RATE, 4) == [
        (n * 0.2, text) for n, text in enumerate(("0", "20%", "40%", "60%", "80%"))
    ]
    assert [text for _, text in scale([Figure("", -0.03, CHANGE, -0.07, 0.02)], CHANGE, 2)] == ["−10", "−5", "0", "+5"]


def test_a_difference_of_exactly_nothing_still_has_a_scale():
    assert [text for _, text in scale([Figure("", 0.0, CHANGE, 0.0, 0.0)], CHANGE, 2)] == ["0", "+0.5", "+1"]
