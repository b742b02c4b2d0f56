"""Solves games, once and in the background, for hints, reviews and computer players."""

from server.coach.solutions import Solutions

__all__ = ["Solutions"]
