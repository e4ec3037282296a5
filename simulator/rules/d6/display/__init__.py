"""How `d6` is put to people: its log, menu, previews, questions and stat blocks."""
