import pytest

from simulator.files import shipped
from tests.files.samples import HAND_WRITTEN
from ui.storage import Storage
from ui.workspace import Workspace


class Scripted:
    """Answers each dialog from a list, and records what was asked and told."""

    def __init__(self):
        self.answers, self.asked, self.summaries, self.failures, self.modes = [], [], [], [], []

    def _answer(self, question, *_):
        self.asked.append(question)
        return self.answers.pop(0)

    file_to_open = file_to_save = unsaved = replace = leave = _answer

    def recovery(self, found):
        answer = self._answer(found)
        return found[answer] if isinstance(answer, int) else answer

    def summary(self, heading, lines):
        self.summaries.append((heading, lines))


@pytest.fixture
def launch(qapp):
    """Makes the storage of one more running window."""
    made = []

    def launch():
        storage = Storage(Workspace(shipped.welcome()))
        storage.dialogs = Scripted()
        storage.workspace.failed.connect(storage.dialogs.failures.append)
        storage.workspace.mode_requested.connect(storage.dialogs.modes.append)
        made.append(storage)
        return storage

    yield launch
    for storage in made:
        storage.recovery.finish()
        assert storage.dialogs.answers == []


@pytest.fixture
def bridge(tmp_path):
    (path := tmp_path / "bridge.toml").write_bytes(HAND_WRITTEN.encode())
    return path


@pytest.fixture
def storage(launch, bridge):
    """With the hand-written scene open."""
    storage = launch()
    assert storage.open_path(bridge)
    return storage
