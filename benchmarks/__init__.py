"""Measurements of speed and accuracy. Run them as `uv run -m benchmarks.NAME`."""
