"""What a flight, a replay and a match all write over the picture."""
