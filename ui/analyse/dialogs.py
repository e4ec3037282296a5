"""The file dialogs of Analyse mode, apart so that tests can replace them."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def ask_scenes(parent: QWidget, folder: Path) -> list[Path]:
    """Scene files to add to a list; none if the user backs out."""
    names, _ = QFileDialog.getOpenFileNames(parent, "Add scenes", str(folder), "Scenes (*.toml);;All files (*)")
    return [Path(name) for name in names]


def ask_table(parent: QWidget, folder: Path) -> Path | None:
    """A spreadsheet of weapons."""
    kinds = "Tables (*.csv *.tsv *.txt *.xlsx *.ods);;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, "Import a table of weapons", str(folder), kinds)
    return Path(name) if name else None


def ask_target(parent: QWidget, suggested: Path, kind: str) -> Path | None:
    """Where to write a file of the suggested one's type."""
    dialog = QFileDialog(parent, f"Export as {kind}", str(suggested), f"{kind} (*{suggested.suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggested.suffix[1:])
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
