"""Experiments and sweeps: the same flight or trim, with something changed."""
