"""Where the data that ships with Melee Lab is."""

from pathlib import Path

RESOURCES = Path(__file__).parents[1] / "resources"
"""It lies beside this package in a clone, a wheel and a bundle. Importing it could find a user's `resources.py`."""
