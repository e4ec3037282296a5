"""What every rule system shares: state, actions, tables, turns, paths and history."""
