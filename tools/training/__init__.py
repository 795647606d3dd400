"""The scripts that fit the hard player's numbers. docs/bots.md says how to run them."""
