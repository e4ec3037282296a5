"""The kinds of action, the topics of questions and their fixed answers."""

from typing import Final

ATTACK: Final = "attack"
"""A Clash with `target` for the aim `option`. A Gift may add `others`, or the `cell` at the centre of its area."""
CHARGE: Final = "charge"
"""A move along `path`, and then an attack as part of it."""
SECOND: Final = "two_weapons"
"""An attack for Damage that costs the Response."""
FINISH: Final = "finish"
"""A blow at a `target` who is down."""
WARD: Final = "ward"
"""Put the ward of the Gift `option` on `target`."""
RECOVER: Final = "recover"
"""End the condition `option`: floored, dazed or blinded."""
ESCAPE: Final = "escape"
RELEASE: Final = "release"
READY: Final = "ready"
"""Take `item`, from the pack or the ground, in the hand `option`."""
AREA: Final = "area"
"""The `text` of an attack that must have a `cell`."""

AIM: Final = "aim"
"""About a `Threat`; the answer is an aim's code."""
GUARD: Final = "guard"
"""About a `Threat`; the answer is what to Test with."""
WHERE: Final = "position"
"""About the rest of an interrupted path; the answer is a cell, or GO_ON."""
INTERRUPT: Final = "interrupt"
"""About the fighter who is moving; the answer is an aim's code, or PASS."""
MERCY: Final = "knockout"
"""About the fighter who has been removed; the answer is SPARE or SLAY."""

GO_ON: Final = -2
PASS: Final = -2
SLAY: Final = 0
SPARE: Final = 1
