"""Item models of a fight."""
