"""Learning what a device's axes and buttons are by watching them move."""
