"""From sticks to surfaces."""
