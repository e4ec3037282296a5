"""Data that ships with Melee Lab: catalogues, example scenes, manual pages, icons and a font."""
