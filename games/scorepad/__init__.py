"""A scoresheet for a game with real cards."""
