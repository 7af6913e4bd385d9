"""Sweeps: many flights or trims, over ranges of values."""
