"""The components and processors that make a flight a lesson or a challenge."""
