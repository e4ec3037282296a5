"""The choices that the rules put to fighters and to the GM. Each is about a `Blow` unless it says otherwise."""

from __future__ import annotations

from typing import Final

GUARD: Final = "guard"
"""How the target meets it: one of the guards in `blows`."""
TACTIC: Final = "tactic"
"""1 for the weapon's tactic in place of damage."""
REACT: Final = "react"
"""About a `Reaction`: 1 to use it."""
OPPORTUNITY: Final = "opportunity"
"""1 to make this attack of opportunity."""
PICK_EFFECT: Final = "pick_effect"
"""Which of the part's effects the attacker picks."""
BREAK_AWAY: Final = "break_away"
"""For the GM: the target of the check that avoids this attack of opportunity; 0 for no check."""
PERIL: Final = "peril"
"""For the GM: 1 if the vital shot is a fatal peril."""
DURATION: Final = "duration"
"""For the GM: how long its effect lasts, or ANOTHER_EFFECT."""
OTHER_EFFECT: Final = "other_effect"
"""For the GM: the effect that it has instead; 0 for none."""

ANOTHER_EFFECT: Final = 3
