"""The host of a match, whose simulation rules."""
