"""The aircraft and the airfoils that can be asked for by name."""

from pathlib import Path

from aircraft.naca import is_naca
from components.base.storage.folders import Registry


class _Airfoils(Registry):
    def has_bundled(self, name: str) -> bool:
        """A NACA four-digit section has no file."""
        return is_naca(name) or super().has_bundled(name)


AIRCRAFT = Registry("aircraft", Path(__file__).with_name("bundles"), "aircraft")
AIRFOILS = _Airfoils("airfoil", Path(__file__).with_name("airfoils"), "airfoils")
