"""The scenarios that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Shelf

SCENARIOS = Shelf("scenario", Path(__file__).with_name("scenarios"), "scenarios")
