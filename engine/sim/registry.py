"""The scenarios that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Shelf

SCENARIOS = Shelf("scenario", Path(__file__).parents[1] / "scenarios", "scenarios")
