"""The `d6` system: an attack check against a defense check. Its manual is resources/systems/d6/manual.md."""
