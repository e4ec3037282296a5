"""The bots, in every system."""
