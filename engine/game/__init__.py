"""The game: flying and watching in a window. `entry.py` has the ways in."""
