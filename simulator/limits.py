"""The largest inputs that Melee Lab accepts. Each is checked before the memory it would need is spent."""

from typing import Final

MAX_MAP_SIDE: Final = 256
MAX_FIGHTERS: Final = 500
MAX_SEGMENTS: Final = 50_000
MAX_FILE_BYTES: Final = 200 * 1000 * 1000
MAX_PICTURE_PIXELS: Final = 150 * 1000 * 1000
MAX_DICE: Final = 1000
MAX_NESTING: Final = 32
