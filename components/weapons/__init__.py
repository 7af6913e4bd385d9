"""What an aircraft fires or drops."""
