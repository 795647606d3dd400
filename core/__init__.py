"""What every app stands on, and knows nothing of cards or accounts."""
