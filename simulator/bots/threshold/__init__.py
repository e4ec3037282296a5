"""The bot of `threshold`."""
