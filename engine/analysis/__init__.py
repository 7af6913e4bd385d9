"""What a builder wants to know about a design before flying it."""
