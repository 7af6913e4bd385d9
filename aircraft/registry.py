"""The aircraft and the airfoils that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Registry

AIRCRAFT = Registry("aircraft", Path(__file__).with_name("bundles"), "aircraft")
AIRFOILS = Registry("airfoil", Path(__file__).with_name("airfoils"), "airfoils")
