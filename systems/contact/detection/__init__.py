"""Finds the contacts of a step."""
