"""What is read off an aircraft."""
