"""Channels, servos, and the computers that fly an aircraft."""
