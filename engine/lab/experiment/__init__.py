"""Experiments: one scenario, flown two ways and compared."""
