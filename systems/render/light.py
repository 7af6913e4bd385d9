"""Where the sun is."""

from components.base.vectors import Vec, unit

SUN = unit(Vec(-0.52, -0.36, -0.80))
"""Toward it: high in the south-west, so that a shadow stays near its aircraft."""
