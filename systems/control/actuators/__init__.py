"""From the pilot's channels to the servos' angles."""
