"""The keyboard and the controllers, and the channels and commands that they give."""
