"""One finished deal, while its game may go on: all hands, its review, and another try."""
