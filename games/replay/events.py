from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MistakesFound:
    """A review is done, and has marked something."""

    review_id: int


class ReviewChanged:
    """Some review has got further, is done, or was given up."""
