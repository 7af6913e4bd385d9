"""Motors, propellers, packs, servos, wheels and cameras, and fitting one to an aircraft."""
