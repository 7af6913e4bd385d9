"""Checks of a log against what a flight can be. Each mends what it can, or warns."""
