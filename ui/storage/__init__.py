"""Opening, saving, autosaves and recent files."""
