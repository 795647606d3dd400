"""Backing a portal up, by hand and daily; restoring it; and moving it to PostgreSQL."""
