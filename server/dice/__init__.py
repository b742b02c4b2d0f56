"""Turns what is known of real dice into rolls for the rules, or into one question for the players.

It is pure, and knows of a game only the `Dice` that it declares. `resolver` says what the camera's reports
mean at the times when they happened, in `entries` for the log. `position` turns those into rolls.
"""
