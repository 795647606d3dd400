"""How a person likes to play: the service that changes it, its form and its page."""
