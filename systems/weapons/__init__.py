"""Guns, their rounds, and stores."""
