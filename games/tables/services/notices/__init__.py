"""The handlers that call people to a table: while it is `gathering`, and while it is `playing`."""
