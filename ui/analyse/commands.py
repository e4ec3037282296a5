"""The menu entries of Analyse mode."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from simulator.analysis.questions import DECIDE
from ui.analyse.exporting import CSV, HTML
from ui.analyse.forms.base import MENU
from ui.mode import Command

if TYPE_CHECKING:
    from ui.analyse.mode import AnalyseMode


def analyse_commands(mode: AnalyseMode) -> list[Command]:
    """All that can be done with the question on show."""
    inquiry, edits, fit = mode.inquiry, mode.workspace.edits, mode.asking.fit

    def is_chosen(key: str) -> bool:
        return mode.inquiry.form.key == key

    def can_export() -> bool:
        return inquiry.shown is not None and not mode.exporter.task.running

    questions = [
        Command(
            f"analyse.ask_{key}",
            MENU,
            each.form.question.title,
            partial(mode.choose, key),
            f"Alt+{n % 10}" if n <= 10 else "",
            None,
            partial(is_chosen, key),
        )
        for n, (key, each) in enumerate(mode.inquiries.items(), 1)
    ]
    export = partial(Command, menu="File/Export", enabled=can_export, section=30)
    return [
        Command("analyse.undo", "Edit", f"Undo {edits.undoText()}".strip(), edits.undo, "Ctrl+Z", edits.canUndo),
        Command(
            "analyse.redo",
            "Edit",
            f"Redo {edits.redoText()}".strip(),
            edits.redo,
            "Ctrl+Y; Ctrl+Shift+Z",
            edits.canRedo,
        ),
        *questions,
        Command("analyse.run", MENU, inquiry.form.question.verb, mode.start, "F5; Ctrl+Return", section=1),
        Command("analyse.cancel", MENU, "Cancel", inquiry.cancel, "Esc; Shift+F5", lambda: inquiry.running, section=1),
        Command("analyse.fit", MENU, fit.text(), fit.toggle, checked=fit.isChecked, section=1),
        *_about_the_study(mode),
        *inquiry.form.commands(),
        *_about_the_result(mode),
        export("analyse.export_csv", label="Result as CSV…", run=partial(mode.export, CSV)),
        export("analyse.export_html", label="Result as an HTML report…", run=partial(mode.export, HTML)),
    ]


def _about_the_study(mode: AnalyseMode) -> list[Command]:
    inquiry, decide = mode.inquiry, mode.asking.decide

    def is_free() -> bool:
        return not inquiry.running

    def rename() -> None:
        mode.asking.studies.setFocus()
        mode.asking.name.selectAll()

    entry, menu = partial(Command, enabled=is_free, section=1), f"{MENU}/Study"
    deciding = Command("analyse.decide", MENU, decide.text(), decide.toggle, checked=decide.isChecked, section=1)
    return [
        *[deciding] * (DECIDE in inquiry.form.question.fields),
        entry("analyse.new_study", menu, "New, as a copy of this one", inquiry.duplicate),
        entry("analyse.rename_study", menu, "Rename", rename),
        entry(
            "analyse.remove_study",
            menu,
            "Remove",
            inquiry.remove,
            enabled=lambda: is_free() and inquiry.name in inquiry.saved(),
        ),
    ]


def _about_the_result(mode: AnalyseMode) -> list[Command]:
    inquiry, entry = mode.inquiry, partial(Command, section=3)
    previous = entry(
        "analyse.previous",
        MENU,
        "Show the previous result",
        lambda: inquiry.show_previous(not inquiry.showing_previous),
        enabled=lambda: inquiry.previous is not None,
        checked=lambda: inquiry.showing_previous,
    )
    if (finding := inquiry.shown) is None:
        return [previous]
    watching = [
        entry(f"analyse.watch_{n}", f"{MENU}/Watch", text, partial(mode.watch, sample))
        for n, (text, sample) in enumerate(inquiry.form.samples(finding.result))
    ]
    deeds = [entry(f"analyse.deed_{n}", MENU, text, run) for n, (text, run) in enumerate(mode.deeds())]
    if plays := inquiry.keepable():
        deeds.append(entry("analyse.keep_plans", MENU, "Keep the fitted plans", partial(inquiry.keep, plays)))
    return [*watching, *deeds, previous]
