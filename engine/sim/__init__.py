"""The simulation, and what sets it up, paces it and reads it."""
