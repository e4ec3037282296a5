"""The points in a fight at which a condition can end or a rule can be attached. Each belongs to one fighter."""

from typing import Final

ROUND_START: Final = 0
TURN_START: Final = 1
TURN_END: Final = 2
ACTED: Final = 3
"""It has spent its action, or lost it to a condition."""
STEP: Final = 4
"""It has come to a new cell, on foot or otherwise."""
HIT: Final = 5
"""Its blow has landed on the other fighter. CRITICAL follows if the system calls the blow one."""
CRITICAL: Final = 6
MISS: Final = 7
"""Its blow has failed, or been stopped."""
HURT: Final = 8
"""It has taken damage, from the other fighter if there is one."""
DOWN: Final = 9
HEALED: Final = 10
"""It is back at full HP."""
OVERRULED: Final = 11
"""The GM has changed its HP, its cell or a condition."""
LEFT: Final = 12
"""It is out of the fight without being down."""
ROLLED: Final = 13
"""It has made a check. Only conditions end here."""
LEAVES_REACH: Final = 14
"""The other fighter, an enemy, is about to walk out of its melee reach."""

COUNT: Final = 15
NEVER: Final = -1
"""In place of a trigger, for something that none brings about."""
