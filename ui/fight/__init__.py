"""Fight mode: play a scene against bots, or watch them play it."""
