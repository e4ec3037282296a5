"""The panels around the board in Set up."""
