"""Measures an aircraft that is held still, and trims and launches it."""
