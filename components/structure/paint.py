"""Colours."""

from components.base.component import Component
from components.base.definition import Colour


class Paint(Component, key="paint", listed="last"):
    """A part's colours. Those left out come from the default livery."""

    top: Colour | None = None
    """Such as `#d8332a`."""
    bottom: Colour | None = None
    """The underside."""
    accent: Colour | None = None
    """Wing tips, control surfaces, the nose and the spinner."""
