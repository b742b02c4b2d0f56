"""Renders dice and trains the face check on them. Not part of the installed product."""
