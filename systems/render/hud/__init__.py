"""What is drawn over a flight or a replay."""
