"""Scene files as text: scanning and parsing them, writing them afresh, and revising them in place."""
