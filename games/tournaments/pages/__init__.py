"""What the pages show, each read in a fixed number of queries."""
