"""The Encounter tab of Set up: groups, areas, goals, staging, and a rough estimate of difficulty."""
