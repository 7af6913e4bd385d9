"""The list of keys for an aircraft: those that every one has, and those for its own parts."""

from aircraft.bundle import Bundle
from components.propulsion.governor import Governor
from components.propulsion.tilt import Tilt
from components.propulsion.turbofan import Turbofan
from systems.input.keys import CHANNEL_LEGENDS, FLIGHT_LEGEND, PART_LEGENDS
from systems.render.hud.instruments.lamps import equipment_of
from systems.render.picture import Legend

_TRANSITION = ("{AUX1}", "cruise, hover")
_SPARE = ("aux1", "aux2", "aux3", "aux4")
_FLYING_ROWS = 5  # the sticks and the throttle's cut come first


def legend_for(bundle: Bundle) -> Legend:
    parts = [part for entity in bundle.entities for part in (entity, entity.get(Turbofan))]
    own = [row for key, row in PART_LEGENDS.items() if any(getattr(p, key, None) for p in parts)]
    own += [_TRANSITION] * any(tilt.mix.aux1 for tilt in bundle.having(Tilt))
    levers = [governor.lever.mix for governor in bundle.having(Governor) if governor.lever]
    own += [(f"{{{aux.upper()}}}", "rpm") for aux in _SPARE if any(getattr(m, aux) for m in levers)]
    channels = equipment_of(each for part in bundle.entities for each in part.components()).channels
    own += [row for channel, row in CHANNEL_LEGENDS.items() if channel in channels]
    return (*FLIGHT_LEGEND[:_FLYING_ROWS], *own, *FLIGHT_LEGEND[_FLYING_ROWS:])
