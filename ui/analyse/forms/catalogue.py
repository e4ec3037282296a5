"""The questions whose forms have controls or buttons of their own. Any other gets the plain `Form`."""

from __future__ import annotations

from simulator.analysis.questions import QUESTIONS
from ui.analyse.forms.balance import BalanceForm
from ui.analyse.forms.base import Form
from ui.analyse.forms.compare import CompareForm
from ui.analyse.forms.gauntlet import GauntletForm
from ui.analyse.forms.matrix import MatrixForm
from ui.analyse.forms.optimise import OptimiseForm
from ui.analyse.forms.run import RunForm
from ui.analyse.forms.stand import StandForm
from ui.analyse.forms.sweep import SweepForm
from ui.workspace import Workspace

FORMS: dict[str, type[Form]] = {
    "builds": CompareForm,
    "optimise": OptimiseForm,
    "balance": BalanceForm,
    "matrix": MatrixForm,
    "stand": StandForm,
    "run": RunForm,
    "sweep": SweepForm,
    "gauntlet": GauntletForm,
}


def make_forms(workspace: Workspace) -> list[Form]:
    """One for each question."""
    return [FORMS.get(key, Form)(workspace, question) for key, question in QUESTIONS.items()]
