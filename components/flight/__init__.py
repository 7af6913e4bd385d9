"""How a flight starts, and what is known of it as it goes."""
