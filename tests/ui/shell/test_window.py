"""The main window: modes, menus, messages, help and what it remembers."""

import subprocess
import sys
import warnings
from collections import Counter

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QWidget

from simulator.fight.session import Session
from simulator.files.building import build_scene
from simulator.files.scenes import save_scene
from simulator.rules import SYSTEM_KEYS
from tests.ui.driver import CTRL, Driver, example
from ui import theme
from ui.main_window import MainWindow
from ui.mode import Command
from ui.shell.faults import FaultHandler
from ui.shell.help import Page
from ui.shell.menus import Menus, keys_of
from ui.storage.dialogs import Answer
from ui.storage.folders import data_folder


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    with warnings.catch_warnings(action="ignore"):  # Newer Qt deprecates the only constructor that older Qt has.
        QApplication.sendEvent(window, QDragEnterEvent(QPoint(50, 50), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(50, 50), *rest))
    QApplication.processEvents()


def test_modes_share_the_board_and_a_fight_outlasts_a_visit(window):
    user = Driver(window)
    user.key("1")
    session, log = user.session, user.log
    user.click(window.header.modes["setup"])
    assert window.mode_key == "setup" and "fight.end_turn" not in window.menus.actions
    assert not [layer for layer in window.board.layers if layer.startswith("fight")]
    user.key("3", CTRL)
    assert window.header.modes["analyse"].isChecked() and not user.mode.prompt.isVisible()
    user.key("2", CTRL)
    assert user.session is session and user.log == log and window.board.fight is session.fight


@pytest.mark.parametrize("system", SYSTEM_KEYS)
def test_no_two_commands_share_a_key_or_a_shortcut(open_window, system):
    window = open_window(example(f"{system}/01"))
    for mode in ("fight", "setup", "analyse"):
        window.set_mode(mode)
        commands = window._commands()
        names = [each.key for each in commands] + [keys.toString() for each in commands for keys in keys_of(each)]
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_menus_are_laid_out_from_commands(qtbot):
    host, ran = QMainWindow(), []
    qtbot.addWidget(host)
    commands = [
        Command("help", "Help", "Help", bool),
        Command("late", "File", "Late", bool, section=2),
        Command("own", "Fight", "Tom & Jerry", lambda: ran.append(1), enabled=lambda: not ran),
        Command("deep", "File/Export", "Deep", bool, section=1),
    ]
    menus = Menus(host, lambda: commands)
    menus.refresh()
    bar = host.menuBar().actions()
    assert [each.text() for each in bar] == ["&File", "F&ight", "&Help"]
    assert [each.text() for each in bar[0].menu().actions()] == ["Export", "", "Late"]
    action = menus.actions["own"]
    action.trigger()
    assert ran == [1] and not action.isEnabled() and action.text() == "Tom && Jerry"


def test_a_dropped_scene_opens_and_a_broken_one_leaves_a_banner(window, tmp_path):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    save_scene(example("d6/01").document, good)
    bad.write_text("name = ")
    drop(window, good)
    assert window.header.facts.text().startswith("d6 · round 1")
    opened = window.workspace.scene
    drop(window, bad)
    assert window.banner.isVisible() and "bad.toml" in window.banner.label.text() and window.workspace.scene is opened
    Driver(window).click(window.banner.dismiss)
    assert not window.banner.isVisible()


def test_closing_asks_about_a_fight_that_was_played(window):
    Driver(window).key("1")
    window.storage.dialogs.unsaved = lambda _: Answer.CANCEL
    assert not window.close() and window.isVisible()


def test_theme_and_panel_sizes_are_remembered(open_window):
    first = open_window()
    first.action("theme.light").trigger()
    assert not theme.current().dark
    assert first.grab().toImage().pixelColor(2, first.height() - 2) == theme.LIGHT.panel
    first.panels.moveSplitter(300, 1)
    first.close()
    theme.apply(QApplication.instance(), "dark")
    second = open_window()
    assert not theme.current().dark and second.panels.sizes()[0] == 300
    second.action("reset_layout").trigger()
    second.action("theme.dark").trigger()
    assert second.panels.sizes()[0] < 300
    assert second.grab().toImage().pixelColor(2, second.height() - 2) == theme.DARK.panel


@pytest.mark.parametrize(
    ("key", "words"),
    [*((f"help.{key}", "ruling") for key in SYSTEM_KEYS), ("help.keys", "end turn"), ("help.about", "lgpl")],
)
def test_help_pages(window, key, words):
    window.action(key).trigger()
    page = window.findChild(Page)
    assert page.isVisible() and not page.isModal() and words in page.text.toPlainText().lower()
    page.close()


def test_an_unexpected_error_is_shown_logged_and_autosaved(window):
    Driver(window).key("1")
    handler, error = FaultHandler(window), ZeroDivisionError("<b>oops</b>")
    for _ in range(3):
        handler(type(error), error, None)
    assert "<b>oops</b>" in window.banner.label.text() and "errors.log" in window.banner.label.text()
    assert window.banner.label.text().endswith("Your work has been autosaved.")
    assert (data_folder() / "errors.log").read_text().count("ZeroDivisionError") == 1
    assert list((data_folder() / "autosaves").rglob("*.json"))


def test_long_names_with_markup_stay_text_and_fit_a_small_window(open_window):
    name = "<h1>Sir & Co</h1> " + "W" * 22
    document = example("threshold/02").document
    fighters = [{**each, "name": f"{name}{n}", "side": f"{name}{n}"} for n, each in enumerate(document["fighters"])]
    kept = {key: value for key, value in document.items() if key != "players"}
    user = Driver(open_window(build_scene({**kept, "name": name, "description": name * 9, "fighters": fighters})))
    user.key("g")
    user.play_everyone()
    for stage in (lambda: None, lambda: user.key("b"), user.play_out):
        stage()
        assert (user.window.width(), user.window.height()) == (1280, 720)
        shown = [each for each in user.window.findChildren(QWidget) if each.isVisible()]
        named = [each for each in shown if isinstance(each, QLabel) and "<h1>" in each.text().lower()]
        assert named and all(each.textFormat() == Qt.TextFormat.PlainText for each in named)
        assert all(each.visibleRegion().boundingRect().width() in (0, each.width()) for each in named)
        assert not [each.toolTip() for each in shown if "<h1>" in each.toolTip()]
    roster_tip = user.mode.side_panel.roster.index(0).data(Qt.ItemDataRole.ToolTipRole)
    assert name in QTextDocumentFragment.fromHtml(roster_tip).toPlainText()


def test_the_app_starts_on_a_file_without_importing_what_it_does_not_need(tmp_path):
    path = tmp_path / "scene.toml"
    save_scene(example("threshold/02").document, path)
    script = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ui import app

def report():
    window = next(each for each in QApplication.topLevelWidgets() if each.isVisible())
    heavy = ("PIL", "ui.setup", "ui.analyse", "ui.export.figure", "simulator.rules.clash")
    print(window.workspace.path.name, [name for name in heavy if name in sys.modules])
    window.close()

qt = QApplication([])
QTimer.singleShot(0, lambda: QTimer.singleShot(0, report))
sys.exit(app.run(app.make_window(), Path(sys.argv[1])))
"""
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.strip()) == (0, "scene.toml []"), done.stderr


def test_the_first_window_fits_a_small_screen_with_its_frame(qtbot):
    qtbot.addWidget(window := MainWindow())
    room = window.screen().availableGeometry()
    assert window.height() < room.height() - 30 and room.width() < 1440
    window.present()
    assert window.isMaximized()


def test_ctrl_s_saves_the_fight_that_is_on_show(window, tmp_path):
    user, asked = Driver(window), []
    window.storage.dialogs.file_to_save = lambda title, path, _: asked.append(title) or tmp_path / path.name
    for _ in range(2):
        user.key("n")
        assert "*" in window.windowTitle()
        user.key("s", CTRL)
        assert "*" not in window.windowTitle()
        window.workspace.track_fight(window.workspace.session, True)
    assert asked == ["Save fight"] and (tmp_path / "the-gatehouse.fight.json").exists()
    user.key("1", CTRL)
    user.key("s", CTRL)
    assert asked[1:] == ["Save scene"] and window.toast.text() == "Saved the-gatehouse.toml, without the fight so far"


def test_the_cell_cursor_starts_afresh_in_another_scene(window):
    user = Driver(window)
    user.key("1", CTRL)
    cells = []
    for _ in range(2):
        window.workspace.open(window.workspace.scene)
        assert window.board.hovered == -1
        user.key(Qt.Key.Key_Left)
        cells.append(window.board.hovered)
    assert cells[0] == cells[1] >= 0


def test_a_long_seed_leaves_the_title_its_room(window):
    window.workspace.offer_fight(Session(window.workspace.scene, 10**30))
    assert "seed" not in window.header.facts.text() and window.header.facts.toolTip() == f"Seed {10**30}"


def test_undo_reaches_the_fight_from_the_box_that_changed_it(window):
    user = Driver(window)
    user.menu("fight.gm_hp")
    user.type("5")
    user.key(Qt.Key.Key_Return)
    assert user["Pike"].hp == 5
    user.key("z", CTRL)
    assert user["Pike"].hp == 16
