"""What a club plays: its seasons, its weekly meeting, and its pages. See docs/clubs.md."""
