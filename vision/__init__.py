"""Frames in, throws out."""
