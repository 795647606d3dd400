"""The table's pages and forms."""
