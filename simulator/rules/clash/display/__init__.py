"""`clash` in words: the log, the menu, questions and descriptions."""
