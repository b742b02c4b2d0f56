"""The one thread that owns the game: presses, throws and actions in, the public view out."""
