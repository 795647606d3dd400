"""The strong player: guesses the hidden cards many times, and plays each of its moves out on every guess."""

from .choosing import choose

__all__ = ["choose"]
