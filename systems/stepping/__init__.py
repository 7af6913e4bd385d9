"""Runs the schedule's stages, and integrates the motion."""
