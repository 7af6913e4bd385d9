"""Computers on board, which stand between the channels and the actuators."""
