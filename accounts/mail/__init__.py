"""Sending mail: the outbox, the server's address, and the console that stands in for a server."""
