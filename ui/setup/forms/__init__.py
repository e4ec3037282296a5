"""Forms built from declared fields, which check themselves as they are filled in."""

from ui.setup.forms.checked import CheckedForm
from ui.setup.forms.sheet import SheetEditor

__all__ = ["CheckedForm", "SheetEditor"]
