"""Lessons and challenges: their format, their judge and their instructor. No display is needed."""
