"""The scenarios that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Registry

SCENARIOS = Registry("scenario", Path(__file__).parents[1] / "scenarios", "scenarios")
