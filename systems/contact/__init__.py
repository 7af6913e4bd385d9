"""The ground, what touches it, and what breaks."""
