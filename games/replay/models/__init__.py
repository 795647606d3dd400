from .reviews import SeatReview
from .uploads import Upload

__all__ = ["SeatReview", "Upload"]
