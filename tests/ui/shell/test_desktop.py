"""What the window takes from the desktop: the names of keys, and files from the Finder."""

import pytest
from PySide6.QtCore import QTimer, QTranslator
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from simulator.files.scenes import save_scene
from tests.ui.driver import Driver, example
from ui import app
from ui.setup.menus import fighter_menu
from ui.shell.help import Page
from ui.widgets import native_keys


class OtherKeyboard(QTranslator):
    """Qt asks a translator for the native names of keys, except on a Mac."""

    def isEmpty(self):
        return False

    def translate(self, context, text, *_):
        return {"Ctrl": "Strg", "Shift": "Umschalt", "Del": "Entf"}.get(text, text)


@pytest.fixture
def other_keyboard(qapp):
    qapp.installTranslator(keyboard := OtherKeyboard())
    yield
    qapp.removeTranslator(keyboard)


@pytest.mark.skipif("sys.platform == 'darwin'", reason="a Mac's symbols are not translated")
def test_shortcuts_are_spelled_as_the_desktop_does(other_keyboard, open_window):
    written = "Ctrl+Shift+R, Ctrl+=, Ctrl+-, Ctrl+arrows, Shift+click, Delete (Del), Ctrl-C"
    assert native_keys(written) == "Strg+Umschalt+R, Strg+=, Strg+-, Strg+arrows, Umschalt+click, Delete (Entf), Ctrl-C"
    user = Driver(window := open_window())
    user.menu("fight.typed")
    user.key("1")
    for mode in ("analyse", "setup"):
        user.click(window.header.modes[mode])
    user.menu("setup.select_all")
    user.menu("help.for-gms")
    texts = [each.toolTip() + each.accessibleName() for each in window.findChildren(QWidget)]
    texts += [each.text() for each in fighter_menu(window.mode.scene_editor, window).actions()]
    texts += [window.findChild(Page).text.toPlainText()]
    assert [text for text in texts if "Ctrl+" in text] == [] and sum("Strg+" in text for text in texts) > 10


def test_a_file_from_the_finder_opens_once_no_question_is_up(window, qtbot, tmp_path, monkeypatch):
    save_scene(example("d6/01").document, path := tmp_path / "sent.toml")

    def event_loop():
        (question := QDialog(window)).open()
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))
        qtbot.wait(20)
        assert window.workspace.path is None
        QTimer.singleShot(0, question.reject)
        qtbot.waitUntil(lambda: window.workspace.path == path)
        return 0

    monkeypatch.setattr(QApplication, "exec", event_loop)
    assert app.run(window) == 0 and window.windowTitle().startswith("sent.toml – ")
