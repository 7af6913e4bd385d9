"""A live flight. It needs no display."""
