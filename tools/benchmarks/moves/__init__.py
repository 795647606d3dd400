"""What a move costs, through real sockets on loopback: `make bench`. docs/figures.md has the method."""
