"""What the bots of every system share: plans, and ways of getting about."""
