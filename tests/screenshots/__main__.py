"""Remake the manual's pictures: `python -m tests.screenshots [FOLDER]`, by default into docs/images."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

USERS = ("solo", "gm", "designer")


def main():
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[2] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    for user in USERS:
        with tempfile.TemporaryDirectory() as home:  # Nobody's settings or library show, or are touched.
            os.environ["MELEELAB_HOME"] = home
            import_module(f"tests.screenshots.{user}").take(folder)
    for path in sorted(folder.glob("*.png")):
        print(f"{path}  {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
