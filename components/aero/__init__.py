"""What makes lift and drag."""
