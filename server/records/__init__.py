"""What can be learned from the stored games.

Everything here is made from a game's `Account`, which holds no hidden throw.
"""
