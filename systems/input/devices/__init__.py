"""Whatever has axes and buttons, and how each kind is read."""
