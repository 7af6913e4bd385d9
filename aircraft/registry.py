"""The aircraft and the airfoils that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Shelf

AIRCRAFT = Shelf("aircraft", Path(__file__).with_name("bundles"), "aircraft")
AIRFOILS = Shelf("airfoil", Path(__file__).with_name("airfoils"), "airfoils")
