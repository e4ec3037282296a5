"""The `threshold` system: d20 roll-under melee."""
