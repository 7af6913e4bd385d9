"""Bringing in the files that builders already have."""
