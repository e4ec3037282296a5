"""Reading and writing: scenes, saved fights, rosters and maps."""
