"""The Melee Lab engine."""
