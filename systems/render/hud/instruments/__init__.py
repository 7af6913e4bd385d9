"""What the HUD shows of a flight. Each instrument reads a frame's readings, and nothing else."""
