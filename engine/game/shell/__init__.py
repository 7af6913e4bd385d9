"""What every screen stands on: the window's loop, the settings, and recovery from errors."""
