"""What only a replay shows: its timeline, its plots and the forces on the strips."""
