"""The tab on which the real sticks move the surfaces, through the real servo code."""

import math

from components.aero.hinged import Slat
from components.control.channels import HANDS_OFF
from components.control.flybarless import CURVE_NAMES, OWN_CURVES
from components.flight.frame import ServoRef
from components.flight.rate import STEP_S
from components.gear.wheel import STEERING
from components.propulsion.rotor import Rotor
from components.propulsion.swashplate import FIRST_LINK, Swashplate
from components.propulsion.tilt import TILT
from engine.game.hangar.display_model import DisplayModel
from engine.game.hangar.editing import Editing
from engine.game.hangar.tabs.helicopter import pick_curve
from engine.game.hangar.tabs.tab import Tab
from engine.game.hangar.viewport import Pointing
from engine.game.shell.loop import Loop
from engine.hangar.control_bench import ControlBench
from engine.sim.clock import Clock
from systems.input.pilot_input import PilotInput
from systems.render.hangar import theme, widgets
from systems.render.hud.instruments.lamps import equipment_of

_KEYS = (
    "Keys: {LEFT} / {RIGHT} roll, {PULL} / {PUSH} pitch, {RUDDER_LEFT} / {RUDDER_RIGHT} rudder, "
    "{FLAPS} flaps, {AIRBRAKE} airbrake, {GEAR} gear, {AUX1} aux 1."
)
_ALWAYS_SHOWN = ("roll", "pitch", "yaw", "throttle")
_LONGEST_FRAME_S = 0.2
_LINKS = ("right", "left", "rear")
_GAUGE_DEG = 25


class BenchTab(Tab):
    name, place = "Bench", 60

    def __init__(self, editing: Editing, model: DisplayModel, loop: Loop) -> None:
        super().__init__(editing, model, loop)
        self._controllers, self._clock = loop.controllers, Clock(STEP_S)
        self._bench: ControlBench | None = None
        self._rigged: object = None
        self._curve = CURVE_NAMES[1]
        self._rig()

    def _rig(self) -> None:
        bundle = self._rigged = self.model.bundle
        answered = equipment_of(bundle.components()).channels
        self._pilot_input = PilotInput(
            STEP_S, HANDS_OFF, self._controllers, bundle.name, bundle.response, answered=answered
        )
        self._bench, self.servos_rad = None, {}
        with self.editing.attempt():
            self._bench = ControlBench(bundle)

    def pointing(self) -> Pointing:
        return Pointing(lambda _: None)

    def show(self, elapsed_s: float) -> None:
        if self._rigged is not self.model.bundle:
            self._rig()
        keys, hands, flying = self._controllers.keys, self._pilot_input, self._controllers.flying
        if (bench := self._bench) is None:
            return
        for action in keys.take_presses():
            hands.press(action)
        for _ in range(self._clock.advance(min(elapsed_s, _LONGEST_FRAME_S)) or 0):
            sticks = hands.step(keys.held)
            bench.step(
                sticks if sticks.idle_up == OWN_CURVES else sticks._replace(**self._switches)
            )
        self.servos_rad = bench.angles_rad
        widgets.note("Only the receiver and the servos are on: no air, motors or controller.")
        widgets.heading(flying.device.name if flying else "Keyboard")
        for name, value in hands.channels._asdict().items():
            if name in _ALWAYS_SHOWN or value != getattr(HANDS_OFF, name):
                widgets.meter(name.capitalize(), value, f"{value:z.0%}")
        widgets.note(hands.loss or hands.notice or keys.worded(_KEYS), theme.DIM)
        self._show_blades(bench)
        widgets.heading("Servos" if self.servos_rad else "This aircraft has no servos")
        for servo, angle_rad in self.servos_rad.items():
            share, (name, is_retract) = (
                angle_rad / (bench.travels_rad[servo] or 1),
                self._job(servo),
            )
            words = f"{share:.0%}" if is_retract else f"{math.degrees(angle_rad):z.1f}°"
            widgets.meter(name, share, words.replace("-", "−"))

    def _show_blades(self, bench: ControlBench) -> None:
        """As a pitch gauge reads them."""
        if blades := bench.blades:
            widgets.heading("Blade pitch")
        if names := bench.curve_names:
            self._curve = pick_curve([*names[1:], names[0]], self._curve)
        for part, *angles_rad in blades:
            placed = self.model.parts[part]
            labels = [placed.part.name]
            labels += ["  cyclic, right", "  cyclic, back"] * bool(placed.entity.get(Swashplate))
            for label, angle_deg in zip(labels, map(math.degrees, angles_rad)):
                widgets.meter(label, angle_deg / _GAUGE_DEG, f"{angle_deg:z.1f}°".replace("-", "−"))

    @property
    def _switches(self) -> dict[str, float]:
        """For the curve that is picked."""
        if not (self._bench and self._bench.curve_names):
            return {}
        number = CURVE_NAMES.index(self._curve)
        return {"throttle_hold": float(number == 0), "idle_up": max(number - 1.0, 0.0)}

    def _job(self, servo: ServoRef) -> tuple[str, bool]:
        """Its name, and whether it works a retract."""
        placed, control = self.model.parts[servo.part], servo.control
        if control is not None and control >= FIRST_LINK and placed.entity.get(Rotor):
            link = _LINKS[control - FIRST_LINK] if placed.entity.get(Swashplate) else "pitch"
            return f"{placed.part.name} {link}", False
        if control in (TILT, STEERING):
            return f"{placed.part.name} {'tilt' if control else 'steering'}", False
        if placed.panel is None or control is None or control >= len(placed.panel.devices):
            return f"{placed.part.name} retract", True
        device = placed.panel.devices[control]
        channels = "+".join(name for name, gain in device.mix or () if gain)
        return f"{placed.part.name} {'slat, ' * isinstance(device, Slat)}{channels}", False
