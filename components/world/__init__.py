"""The field, what stands on it, and its weather."""
