"""Motors, propellers, packs, servos, wheels and cameras, and fitting one to an aircraft."""

from aircraft.catalogue.items import CATALOGUE_FORMAT, KINDS, Catalogue, Item, load_catalogue
from aircraft.catalogue.swapping import kinds_for, swap

__all__ = ["CATALOGUE_FORMAT", "KINDS", "Catalogue", "Item", "kinds_for", "load_catalogue", "swap"]
