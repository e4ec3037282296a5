"""Analyse mode: questions about a scene, answered by many fights."""
