"""The `clash` system: both sides choose an aim unseen, and an opposed Test decides whose aim happens."""
