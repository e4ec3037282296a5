"""Forms built from declared fields, which check themselves as they are filled in."""

from ui.forms.checked import CheckedForm
from ui.forms.sheet import SheetEditor

__all__ = ["CheckedForm", "SheetEditor"]
