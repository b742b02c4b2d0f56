"""Presses in, cues out."""
