"""The samples, all of which are computed at the start."""
