"""Puzzles on the portal: answering, ratings, and one's own mistakes. See docs/daily.md."""
