"""The bot of `clash`."""
