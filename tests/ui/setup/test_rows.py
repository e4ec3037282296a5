"""The model behind Set up's lists."""

from PySide6.QtCore import Qt

from ui.models.rows import Line, RowsModel
from ui.setup.panels.rows import RowsView


def test_the_model_keeps_qts_contract_as_it_grows_changes_and_shrinks(qtmodeltester):
    model = RowsModel()
    qtmodeltester.check(model)
    for names in ("ab", "acde", "x", ""):
        model.show_lines([Line(name) for name in names])
        assert [model.index(row).data() for row in range(model.rowCount())] == list(names)


def test_keys_skip_headings_and_the_selection_outlasts_an_update(qtbot):
    view = RowsView("Library")
    qtbot.addWidget(view)
    view.rows.show_lines([Line("Wolf"), Line("People", heading=True), Line("Guard")])
    view.setCurrentIndex(view.rows.index(0))
    qtbot.keyClick(view, Qt.Key.Key_Down)
    view.rows.show_lines([Line("Wolf"), Line("People", heading=True), Line("Veteran"), Line("Thug")])
    assert [index.data() for index in view.selectedIndexes()] == ["Veteran"]
