"""Backing an embedded portal up, restoring it, and moving it to PostgreSQL."""
