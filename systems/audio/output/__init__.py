"""Mixing the voices, for a sound device or a video."""
