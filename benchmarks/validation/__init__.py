"""Checks of the physics against outside data. docs/validation.md has the results."""
