"""What is to be exported, as the dialog and the command both describe it."""

from __future__ import annotations

import attrs
from PySide6.QtCore import QLocale

from simulator.fight.display import Event
from simulator.fight.scene import Scene
from simulator.fight.session import Moment
from simulator.fight.state import Fight
from simulator.fight.system import Overlay
from simulator.schema import Data
from ui.board.marks import MarkSet
from ui.theme import DARK, PRINT, Theme

THEMES = {"print": PRINT, "dark": DARK}
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4), "a3": (297.0, 420.0)}
"""Width and height in millimetres."""


def usual_paper() -> str:
    """The key of the paper that is used where the user lives."""
    return "letter" if QLocale().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada) else "a4"


@attrs.frozen(eq=False)
class Request:
    """One export."""

    scene: Scene
    fight: Fight
    """The position to draw."""
    format: str = "png"
    """png, svg, pdf or dd2vtt for the position; gif, webp or md for the `moments`; html for either."""
    moments: tuple[Moment, ...] = ()
    overlays: tuple[tuple[Overlay, int], ...] = ()
    """Each with the fighter that it is drawn for."""
    other: int | None = None
    layers: tuple[MarkSet, ...] = ()
    """Further marks. They are left off a player's map, as they may betray a hidden fighter."""
    events: tuple[Event, ...] = ()
    """Those that led to the position. Their lines and cells are drawn."""
    lesson: Data | None = None
    """One of the scene's lessons, in place of the position: a strip, an animation or a page."""
    columns: int = 0
    """The panels in each row of a strip; 0 picks a number."""
    players: bool = False
    """Hidden fighters are left out."""
    secret_rooms: bool = False
    """Whether the players' map keeps the rooms behind secret doors, as for a tabletop that has its own fog."""
    stat_blocks: bool = False
    """A GM's page, which is a PDF."""
    cell_px: int | None = None
    """None picks a size to suit the map."""
    crop: bool | None = None
    """A still shows only its crop frame, or else the action. None crops to a frame alone, and never a bare map."""
    annotations: tuple[Data, ...] | None = None
    """None stands for the scene's own."""
    coordinates: bool | None = None
    """Columns and rows are numbered. None numbers them if the words name a cell, as an animation's do."""
    bare: bool = False
    legend: bool = True
    scale: bool = True
    title: str | None = None
    """None stands for the scene's name."""
    caption: str | None = None
    """None stands for a line that says whose overlays are drawn."""
    paper: str = ""
    """A key of `PAPERS`. Without one, a PDF figure's page is the size of the figure."""
    theme: Theme = PRINT
    tile_mm: float | None = None
    """Makes a PDF a battle mat, with cells this wide."""
    cells: tuple[int, int, int, int] | None = None
    """The left, top, right and bottom cells of a mat that is not the whole map."""
    tokens: bool = True
    """Whether a mat has the fighters on it."""
