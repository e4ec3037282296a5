"""The shared widgets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextDocumentFragment

from simulator.fight.display import Preview, damage_odds
from ui import theme
from ui.widgets import DamageHistogram, ElidedLabel, OddsView, tip
from ui.widgets.histogram import MOST_BARS, bars_of


def test_a_bar_for_each_amount_with_misses_left_out():
    bars = bars_of([(0, 0.5), (2, 0.25), (4, 0.25)], lethal=4)
    assert [(bar.low, bar.chance, bar.lethal) for bar in bars] == [(2, 0.25, False), (3, 0, False), (4, 0.25, True)]


@given(st.dictionaries(st.integers(1, 400), st.floats(1e-9, 1), min_size=1), st.integers(1, 450))
def test_gathered_bars_keep_the_chance_of_a_hit_and_of_going_down(damage, lethal):
    bars = bars_of(list(damage.items()), lethal)
    assert len(bars) <= MOST_BARS + 1
    assert sum(bar.chance for bar in bars) == pytest.approx(sum(damage.values()))
    down = sum(chance for amount, chance in damage.items() if amount >= lethal)
    assert sum(bar.chance for bar in bars if bar.lethal) == pytest.approx(down)


def test_only_the_lethal_part_is_coloured(qtbot):
    histogram = DamageHistogram()
    qtbot.addWidget(histogram)
    histogram.resize(44, 38)
    histogram.set_damage([(1, 0.5), (2, 0.5)], lethal=2)
    image = histogram.grab().toImage()
    assert (image.pixelColor(11, 15), image.pixelColor(33, 15)) == (theme.current().muted, theme.current().danger)


def test_damage_back_shows_only_where_there_is_some(qtbot):
    view = OddsView(Preview(damage_odds({0: 0.5, 3: 0.5}, 3, {0: 0.75, 2: 0.25}, 9), ("Disfavor: off hand",)))
    qtbot.addWidget(view)
    assert not view.damage_back.isHidden() and "Hit back 25.0%" in view.figures.text().replace("\xa0", " ")
    view.set_preview(Preview(damage_odds({3: 1.0}, 3)))
    assert view.damage_back.isHidden() and view.modifiers.isHidden()


def test_a_tooltip_reads_as_it_was_written(qapp):
    text = "<b>A & B</b> <img src=x>"
    assert QTextDocumentFragment.fromHtml(tip(text)).toPlainText() == text


def test_an_elided_label_asks_for_no_width(qtbot):
    label = ElidedLabel("W" * 100)
    qtbot.addWidget(label)
    assert label.minimumSizeHint().width() == 0 < label.sizeHint().width()
