"""Behaviour: what happens to components, step by step and frame by frame."""
