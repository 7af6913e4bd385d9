"""The aircraft that can be asked for by name."""

from pathlib import Path

from components.base.folders import Shelf

AIRCRAFT = Shelf("aircraft", Path(__file__).with_name("bundles"), "aircraft")
