"""The largest inputs that Melee Lab accepts. Each is checked before the memory it would need is spent."""

from typing import Final

MAX_MAP_SIDE: Final = 256
MAX_FIGHTERS: Final = 500
MAX_SEGMENTS: Final = 50_000
MAX_FILE_BYTES: Final = 200 * 1000 * 1000
MAX_PICTURE_PIXELS: Final = 150 * 1000 * 1000
MAX_DICE: Final = 1000
MAX_NESTING: Final = 32
MAX_LIST_ENTRIES: Final = 200
"""Of a scene's house rules, and of each of its open lists."""
MAX_CONDITION_ROUNDS: Final = 100
MAX_EFFECT_ROLL: Final = 200
"""The most that the damage or the healing of one effect can come to."""
