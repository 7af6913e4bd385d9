"""The pilot's hands: devices, and the channels and commands that they give."""
