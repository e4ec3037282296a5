"""A hand-written scene, and pictures, for the file tests."""

import base64
import io
import random
import struct
import zlib

from PIL import Image

HAND_WRITTEN = """\
# Session 4: the bridge
format = 1
name = "Café bridge"   # working title
system = "threshold"

[rules]
reach_past = false  # house rule

[map]
cell_m = 1.5
rows = [
  "......",  # north bank
  "..#=~.",
  "......",  # south bank
]
segments = [
  # the toll gate
  { kind = "door", from = [5, 0], to = [5, 1], open = true },  # left ajar
  { kind = "wall", from = [0.5, 3], to = [2, 3] },
]

# ---- The party ----

# Ann leads
[[fighters]]
name = "Ann"
side = "Blue"
at = [0, 0]  # on the left
attributes = { str = 14, agl = 11 }
main_hand = { name = "Pole", skill = "spears", damage = "d8", reach_m = 4, hands = 2 }

# Bo follows
[[fighters]]
name = "Bo"
side = "Blue"
at = [0, 2]
# armor = 6

[fighters.skills]
swords = 12  # trained

# ---- The foes ----

[[fighters]]
name = "Cur"  # bites
side = "Red"
at = [4, 2]

# The end
"""


def png(width=8, height=8, noisy=False):
    out = io.BytesIO()
    pixels = random.Random(1).randbytes(width * height) if noisy else bytes(width * height)
    Image.frombytes("L", (width, height), pixels).save(out, "PNG")
    return out.getvalue()


def embedded(data):
    return base64.b64encode(data).decode()


def png_claiming(width, height):
    """A small file whose header gives this size."""
    data = png()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
