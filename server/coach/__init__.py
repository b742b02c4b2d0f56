"""Exact advice for Yacht: the play that gives one player the highest average total."""

from server.coach.advice import Coach, Option, coach_for

__all__ = ["Coach", "Option", "coach_for"]
