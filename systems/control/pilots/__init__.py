"""The autopilot, which moves only the sticks."""
