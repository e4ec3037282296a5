"""The questions that Set up asks. None of them blocks: each acts once it is accepted."""

from ui.setup.dialogs.maps import NewSceneDialog, ResizeDialog
from ui.setup.dialogs.picture import picture_dialog
from ui.setup.dialogs.selection import ask_side, ask_token, save_selection

__all__ = ["NewSceneDialog", "ResizeDialog", "ask_side", "ask_token", "picture_dialog", "save_selection"]
