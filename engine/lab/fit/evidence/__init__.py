"""What a log gives a fit: its motion, its controls and its stretches."""
