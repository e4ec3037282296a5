"""The bot of `d6`."""
