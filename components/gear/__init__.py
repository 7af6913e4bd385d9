"""What an aircraft stands on."""
