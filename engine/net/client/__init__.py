"""A pilot's end of a match, which predicts its own aircraft and interpolates the others."""
