"""What a lesson or a challenge adds to a live flight. It needs no display."""
