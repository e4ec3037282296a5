"""Rewrites the outputs of every playthrough from its inputs."""

import sys

from tests.playthroughs import FILES
from tests.playthroughs.replay import STUCK, replay

stuck = False
for path in FILES:
    recorded = path.read_text("utf-8")
    played = replay(recorded)
    if played != recorded:
        path.write_text(played, "utf-8", newline="\n")
        print(f"Rewrote {path}")
    if f"\n{STUCK}" in played:
        stuck = True
        print(f"Mend the inputs at {STUCK} in {path}")
sys.exit(stuck)
