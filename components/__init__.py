"""What an entity can have, and the table rows that hold its state."""
