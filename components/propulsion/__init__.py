"""What makes thrust, and what feeds it."""
