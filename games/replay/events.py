class ReviewChanged:
    """Some review has got further, is done, or was given up."""
