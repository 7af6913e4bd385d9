"""Playing a recording back. It needs no display, and plain playing needs no physics."""
