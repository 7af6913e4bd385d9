"""Fitting a builder's mesh to an aircraft, and cutting it up. Nothing here needs a display."""
