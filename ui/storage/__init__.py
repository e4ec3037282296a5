"""Opening, saving, autosaves and recent files."""

from ui.storage.storage import Storage

__all__ = ["Storage"]
