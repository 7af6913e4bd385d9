"""Starts Propwash from a checkout: `uv run main.py`."""

from engine.cli import main

if __name__ == "__main__":
    main()
