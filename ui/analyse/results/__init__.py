"""Views of a `Result`. They know its shape, and nothing of the study behind it."""
