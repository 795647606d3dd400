"""Finding a game: the live list, the form for a new table, and quick match."""
