"""Rigid bodies: their masses, their motion and the air that they meet."""
