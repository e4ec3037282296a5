"""The scales and the layout of charts."""

from pytest import approx

from simulator.analysis import CHANGE, RATE, Chart, Figure, Point, Series
from simulator.analysis.chart_layout import Tone, lay_out, scale
from simulator.wording import two_lines


def test_a_scale_spans_zero_and_every_interval():
    assert scale([Figure("", 0.5, RATE, 0.4, 0.61)], RATE, 4) == [
        (n * 0.2, text) for n, text in enumerate(("0", "20%", "40%", "60%", "80%"))
    ]
    assert [text for _, text in scale([Figure("", -0.03, CHANGE, -0.07, 0.02)], CHANGE, 2)] == ["−10", "−5", "0", "+5"]


def test_a_difference_of_exactly_nothing_still_has_a_scale():
    assert [text for _, text in scale([Figure("", 0.0, CHANGE, 0.0, 0.0)], CHANGE, 2)] == ["0", "+0.5", "+1"]


def measure(text):
    return 6 * len(text)


def chart(kind, *series, unit=RATE):
    """Each interval reaches 0.1 to either side of its value."""
    made = [
        Series(
            f"S{n}", tuple(Point(f"Row {x}", x, Figure("9%", v, unit, v - 0.1, v + 0.1)) for x, v in enumerate(each))
        )
        for n, each in enumerate(series)
    ]
    return Chart("key", "Title", kind, unit, tuple(made))


def ticks(layout, coordinate):
    return {text.text: text.at[coordinate] for text in layout.texts if text.role == "tick"}


def test_bars_and_whiskers_end_at_the_ticks_of_their_values():
    layout = lay_out(chart("bars", [0.4, 0.7]), measure, 400)
    at = ticks(layout, 0)
    left, top, width, height = layout.bars[0].box
    assert (left, left + width) == approx((at["0"], at["40%"]))
    assert layout.spots[0].at == approx((at["40%"], top + height / 2))
    assert (layout.whiskers[3].start[0], layout.whiskers[3].end[0]) == approx((at["60%"], at["80%"]))


def test_columns_stand_on_zero_and_labels_that_would_touch_are_left_out():
    layout = lay_out(chart("columns", [0.2] * 30), measure, 300)
    _, top, _, height = layout.bars[0].box
    assert (top, top + height) == approx((ticks(layout, 1)["20%"], ticks(layout, 1)["0"]))
    # 242 pixels hold 30.2 columns of 8.01, and "Row 10" needs 36 and a gap of 6.
    assert [text for text in ticks(layout, 0) if "Row" in text] == [f"Row {n}" for n in (0, 5, 10, 16, 22, 28)]


def test_a_line_of_rates_has_the_whole_scale_and_a_band_round_its_intervals():
    layout = lay_out(chart("line", [0.15, 0.4]), measure, 300)
    at = ticks(layout, 1)
    assert "100%" in at
    assert [y for _, y in layout.curves[0].band[:2]] == approx([at["25%"], at["50%"]])


def test_the_scale_makes_room_for_the_previous_result():
    layout = lay_out(chart("bars", [0.2]), measure, 400, before=chart("bars", [0.8]))
    assert layout.earlier == [approx((ticks(layout, 0)["80%"], layout.spots[0].at[1]))]


def test_differences_are_coloured_by_their_verdict_unless_the_colours_name_series():
    alone = lay_out(chart("bars", [0.2, -0.2, 0.05], unit=CHANGE), measure, 400)
    assert [bar.tone.kind for bar in alone.bars] == ["gain", "loss", "plain"]
    several = lay_out(chart("bars", [0.2], [0.2], unit=CHANGE), measure, 400)
    assert [bar.tone for bar in several.bars] == [Tone("series", 0), Tone("series", 1)]


def test_a_long_label_is_broken_and_then_loses_its_middle():
    assert two_lines("Sir Ada of the Northern Watch", len, 7) == "Sir Ada\nof …tch"
