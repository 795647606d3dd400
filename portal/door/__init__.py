"""What stands before the pages: it says in plain words why a request cannot be served."""
