import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextCursor, QTextDocument

from ui.shell.guides import GuidePage

ROOT = Path(__file__).parents[3]
NAMES = ("for-players", "for-gms", "for-designers")


def opened(window, name):
    window.action(f"help.{name}").trigger()
    return window.findChild(GuidePage)


def click_link(qtbot, page, words):
    cursor = page.text.document().find(words, 0, QTextDocument.FindFlag.FindCaseSensitively)
    while not cursor.charFormat().isAnchor():
        assert not cursor.isNull()
        cursor = page.text.document().find(words, cursor)
    cursor.setPosition(cursor.selectionStart(), QTextCursor.MoveMode.MoveAnchor)
    page.text.setTextCursor(cursor)
    page.text.ensureCursorVisible()
    spot = page.text.cursorRect(cursor).center() + QPoint(6, 0)
    qtbot.mouseClick(page.text.viewport(), Qt.MouseButton.LeftButton, pos=spot)


@pytest.mark.parametrize("name", NAMES)
def test_a_walk_through_shows_its_pictures_within_the_page(qtbot, window, name):
    page, source = opened(window, name), (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    assert page.isVisible() and not page.isModal() and f"# {page.windowTitle()}\n" in source
    pictures = re.findall(r"!\[.*\]\((.*)\)", source)
    assert len(pictures) >= 3
    for width in (900, 500):
        page.resize(width, 600)
        qtbot.wait(1)
        assert page.text.horizontalScrollBar().maximum() == 0
        for each in pictures:
            shown = page.text.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(each))
            assert 300 < shown.width() < page.text.viewport().width()


def test_a_link_leads_to_its_heading_and_back_returns(qtbot, window):
    page = opened(window, "for-designers")
    title, bar = page.windowTitle(), page.text.verticalScrollBar()
    assert not page.back.isEnabled()
    click_link(qtbot, page, "meleelab render")
    assert page.text.cursorForPosition(QPoint(30, 10)).block().text() == "Options of meleelab render"
    qtbot.mouseClick(page.back, Qt.MouseButton.LeftButton)
    assert page.windowTitle() == title and bar.value() > bar.maximum() / 2 and not page.back.isEnabled()


def test_a_link_may_lead_to_a_systems_rules_or_nowhere(window):
    page = opened(window, "for-gms")
    page.text.anchorClicked.emit(QUrl("../resources/systems/d6/manual.md"))
    assert "ruling" in page.text.toPlainText().lower()
    page.text.anchorClicked.emit(QUrl("gone.md"))
    assert page.windowTitle() == "Page not found" and page.back.isEnabled()


def test_an_installed_wheel_finds_them(tmp_path):
    pytest.importorskip("hatchling")
    env = {**os.environ, "MELEELAB_COMPILE": "0"}
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, env=env, check=True, capture_output=True, timeout=120)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = "from ui.shell.guides import docs_folder; print(docs_folder())"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path / "site", capture_output=True, text=True, timeout=60
    )
    folder = Path(done.stdout.strip())
    assert folder.samefile(tmp_path / "site" / "resources" / "docs"), done.stderr
    assert all((folder / f"{name}.md").is_file() for name in NAMES) and (folder / "images" / "gm-page.png").is_file()
