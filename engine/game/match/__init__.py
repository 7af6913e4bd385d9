"""Flying together, from the game's side."""
