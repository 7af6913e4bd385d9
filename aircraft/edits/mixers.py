"""Mixer templates. Which surface does what, and with which sign, follows from where it is."""

import math
from collections.abc import Callable
from typing import NamedTuple

from aircraft.assembly import Placed
from aircraft.edits.balance import centre_of_gravity_m
from aircraft.edits.geometry import main_wing
from aircraft.edits.values import Json, assembled, entity_of, with_entity, without
from components.base.errors import InputError, suggest
from components.base.math.vectors import Vec, cross
from components.propulsion.motor import Motor

type Gains = dict[str, float]

_STICKS = ("roll", "pitch", "yaw")
_LEANING = math.sin(math.radians(20))  # a tail with this much dihedral steers both ways
_SHARED = 0.7  # of the travel, for each of two sticks on one surface
_DROOP = 0.5
_THRUST_YAW = 0.3
_AILERON_SPAN = 0.4, 0.95
_LEAST_SPAN = 0.1


class _Panel(NamedTuple):
    id: str
    is_wing: bool
    signs: Gains
    """The sticks that it can serve, and the sign that each needs."""


class _Rig:
    """An aircraft whose mixes are being changed."""

    def __init__(self, data: Json) -> None:
        self.data = data
        self._parts = [placed for placed in assembled(data)[1] if not placed.is_twin]
        wing, cg_m = {placed.entity.id for placed in main_wing(data)}, centre_of_gravity_m(data)
        panels = [_panel(p, p.entity.id in wing, cg_m) for p in self._parts if p.panel]
        self.wings = [panel for panel in panels if panel.is_wing]
        self.tails = [panel for panel in panels if not panel.is_wing]

    def controls(self, panel: _Panel) -> list[Json]:
        return list(entity_of(self.data, panel.id)["surface"].get("controls", []))

    def put(self, panel: _Panel, controls: list[Json]) -> None:
        entity = entity_of(self.data, panel.id)
        surface = without(entity["surface"], "controls")
        surface |= {"controls": controls} if controls else {}
        self.data = with_entity(self.data, entity | {"surface": surface})

    def steer(self, panel: _Panel, sticks: Gains, extra: Gains | None = None) -> None:
        """Gives the sticks to its controls that had one, or else to its outermost, or a new one."""
        gains = {stick: gain * panel.signs[stick] for stick, gain in sticks.items()} | (extra or {})
        controls = self.controls(panel)
        chosen = [control for control in controls if _steers(control)]
        if not chosen and gains:
            if all(map(_only_goes_down, controls)):
                controls.append(_new_control(panel, controls))
            chosen = [max((c for c in controls if not _only_goes_down(c)), key=_outer_end)]
        dropped = (*_STICKS, "flaps", "airbrake") if panel.is_wing else _STICKS
        mixed = (
            control | {"mix": without(control["mix"], *dropped) | gains}
            if control in chosen
            else control
            for control in controls
        )
        self.put(panel, [control for control in mixed if control["mix"]])

    def ailerons(self, sticks: Gains, extra: Gains | None = None) -> None:
        """On the panels that steer now, or else on the outermost."""
        chosen = [panel for panel in self.wings if any(map(_steers, self.controls(panel)))]
        inner = {placed.entity.continues for placed in self._parts if placed.panel}
        tips = [panel for panel in self.wings if panel.id not in inner] or self.wings[-1:]
        for panel in chosen or tips:
            self.steer(panel, sticks, extra)

    def tail(self, **rudder_sticks: float) -> None:
        """Elevators and rudders. Panels that lean, where no other can do a job, do both."""
        if not any("pitch" in panel.signs for panel in self.tails):
            raise InputError("it has no tailplane or canard. Add one, or choose elevons.")
        if rudder_sticks and not any("yaw" in panel.signs for panel in self.tails):
            raise InputError("it has no fin to carry a rudder. Add one.")
        for stick in ("pitch", "yaw"):
            able = [panel for panel in self.tails if stick in panel.signs]
            for panel in [p for p in able if any(map(_steers, self.controls(p)))] or able:
                sticks: Gains = {s: 1.0 for s in ("pitch", "yaw") if s in panel.signs}
                sticks = dict.fromkeys(sticks, _SHARED) if len(sticks) == 2 else sticks
                turns = {s: g * panel.signs.get("yaw", 0) for s, g in rudder_sticks.items()}
                self.steer(panel, sticks, turns if "yaw" in sticks else None)

    def thrust(self, yaw: float) -> None:
        motors = [p for p in self._parts if p.entity.get(Motor) and abs(p.part.origin_m.y) > 1e-3]
        motors = [p for p in motors if (p.part.axes @ Vec(1.0, 0.0, 0.0)).x > 0.7]
        if yaw and not motors:
            raise InputError("it has no motor out to the side. Move one, and mirror it.")
        for placed in motors:
            entity = entity_of(self.data, placed.entity.id)
            mix = without(entity["motor"].get("mix", {"throttle": 1}), "yaw")
            mix |= {"yaw": -math.copysign(yaw, placed.part.origin_m.y)} if yaw else {}
            self.data = with_entity(self.data, entity | {"motor": entity["motor"] | {"mix": mix}})


def _steers(control: Json) -> bool:
    return any(control["mix"].get(stick) for stick in _STICKS)


def _only_goes_down(control: Json) -> bool:
    return bool(control.get("split") or control.get("fowler"))


def _outer_end(control: Json) -> float:
    return float(control.get("span", (0, 1))[1])


def _new_control(panel: _Panel, flaps: list[Json]) -> Json:
    """Outboard of the flaps."""
    if not (panel.is_wing or flaps):
        return {"mix": {}}
    start, stop = _AILERON_SPAN if panel.is_wing else (0.0, 1.0)
    start = max([start, *map(_outer_end, flaps)])
    if start > stop - _LEAST_SPAN:
        raise InputError(
            f"the flaps of {panel.id!r} only go down, and leave no room for a control. "
            "Shorten their span."
        )
    return {"mix": {}, "span": [start, stop]}


def _panel(placed: Placed, is_wing: bool, cg_m: Vec) -> _Panel:
    """Trailing edge down pushes along the panel's upward normal; the signs are its moment's."""
    assert placed.panel
    lift = placed.part.axes @ cross(placed.panel.outward, Vec(1.0, 0.0, 0.0))
    arm_m = placed.part.place(placed.panel.point(0.5, 0.75)) - cg_m
    signs = {}
    if abs(lift.z) > _LEANING:
        signs["roll"] = math.copysign(1, arm_m.y * lift.z)
        signs["pitch"] = math.copysign(1, lift.z if is_wing else -arm_m.x * lift.z)
    if abs(lift.y) > _LEANING and not is_wing:
        signs["yaw"] = math.copysign(1, arm_m.x * lift.y)
    return _Panel(placed.entity.id, is_wing, signs)


def _conventional(rig: _Rig, droop: Gains | None = None) -> None:
    rig.ailerons({"roll": 1}, droop)
    rig.tail()


def _rudder_only(rig: _Rig) -> None:
    rig.tail(roll=1)
    for panel in rig.wings:
        rig.steer(panel, {})
    for panel in (panel for panel in rig.tails if "yaw" in panel.signs):
        entity = entity_of(rig.data, panel.id)
        if isinstance(entity.get("mirror"), dict):  # both twins must turn the same way
            mirror = without(entity["mirror"], "reverse_mix") or True
            rig.data = with_entity(rig.data, entity | {"mirror": mirror})


def _v_tail(rig: _Rig) -> None:
    if not any({"pitch", "yaw"} <= panel.signs.keys() for panel in rig.tails):
        raise InputError("it has no V-tail. Give the tailplane about 40° of dihedral first.")
    _conventional(rig)


def _elevons(rig: _Rig) -> None:
    rig.ailerons({"roll": _SHARED, "pitch": _SHARED})


def _tailerons(rig: _Rig) -> None:
    flat = [panel for panel in rig.tails if "pitch" in panel.signs and "yaw" not in panel.signs]
    if not flat:
        raise InputError("it has no tailplane. Add one, or choose elevons.")
    for panel in flat:
        rig.steer(panel, {"roll": _SHARED, "pitch": _SHARED})


class Mixer(NamedTuple):
    help: str
    rig: Callable[[_Rig], None]


MIXERS = {
    "conventional": Mixer("Ailerons, elevator and rudder.", _conventional),
    "rudder-only": Mixer("No ailerons: the roll stick moves the rudder too.", _rudder_only),
    "elevons": Mixer("The wing's controls work roll and pitch.", _elevons),
    "v-tail": Mixer("Ailerons, and a V-tail either way up for pitch and yaw.", _v_tail),
    "flaperons": Mixer(
        "The ailerons droop with the flaps.",
        lambda rig: rig.ailerons({"roll": 1}, {"flaps": _DROOP}),
    ),
    "spoilerons": Mixer(
        "The ailerons rise with the airbrake.",
        lambda rig: rig.ailerons({"roll": 1}, {"airbrake": -_SHARED}),
    ),
    "tailerons": Mixer("The tailplane's halves work roll as well as pitch.", _tailerons),
    "differential-thrust": Mixer(
        "The yaw stick speeds up the outer motor.", lambda rig: rig.thrust(_THRUST_YAW)
    ),
    "equal-thrust": Mixer("The yaw stick leaves the motors alone.", lambda rig: rig.thrust(0)),
}


def set_mixer(data: Json, name: str) -> Json:
    """One of `MIXERS`. Controls keep their size, travel and servo; missing ones are cut."""
    if name not in MIXERS:
        raise InputError(f"there is no mixer {name!r}. {suggest(name, MIXERS)}")
    rig = _Rig(data)
    MIXERS[name].rig(rig)
    return rig.data
