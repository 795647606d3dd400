"""`thousand arena`: whole games between computer players and outside programs. See docs/bots.md."""
