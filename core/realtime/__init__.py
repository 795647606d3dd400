"""A page's one socket, and the topics that it serves."""
