"""Every device at once: which are plugged in, who flies, and what is remembered of them."""

import time
from collections.abc import Callable

from systems.input.actions import Action
from systems.input.controller import Controller
from systems.input.controls_file import AUTOMATIC, KEYBOARD, Setup, SetupFile
from systems.input.devices.device import Device, Mouse, SerialRadio
from systems.input.devices.joysticks import Joysticks
from systems.input.keys import Keys
from systems.input.menu_input import MenuInput
from systems.input.profile import Profile
from systems.input.shaping import Feel


class Controllers:
    """Their actions go to `keys`, and their menu commands to `menu_input`."""

    def __init__(
        self, keys: Keys, menu_input: MenuInput, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.keys, self.file = keys, SetupFile()
        self.plugged: dict[str, Controller] = {}
        self.pilot: Controller | None = None
        """None is the keyboard. One that is lost stays the pilot, so that nothing else flies."""
        self.touches = 0
        """It rises whenever a device moves, which keeps the game from idling."""
        self.drives_menus = True
        """A page that wants the sticks for itself turns this off."""
        self.menu_input, self._clock = menu_input, clock
        self._joysticks, self._mouse = Joysticks(), Mouse()
        self._radios: dict[str, SerialRadio] = {}
        self._apply()

    @property
    def setup(self) -> Setup:
        return self.file.now

    @property
    def buddy(self) -> Controller | None:
        buddy = self.plugged.get(self.setup.buddy or "")
        return None if buddy is self.pilot else buddy

    @property
    def flying(self) -> Controller | None:
        buddy = self.buddy
        return buddy if buddy and Action.TAKE_OVER in buddy.held else self.pilot

    @property
    def trouble(self) -> str:
        """With the file, or with SDL."""
        return self.file.problem or self._joysticks.problem

    @property
    def problem(self) -> str:
        """That, or why a device is not flying when nothing else is."""
        if self.trouble or self.pilot is not None or self.setup.pilot == KEYBOARD:
            return self.trouble
        return next(filter(None, (each.problem for each in self.plugged.values())), "")

    def poll(self, elapsed_s: float, pointer: tuple[float, float] | None = None) -> None:
        """Once a frame, just before its steps."""
        self._mouse.update(pointer, self.menu_input.wheel_notches)
        for radio in self._radios.values():
            radio.update()
        devices = (*self._joysticks.poll(), *self._radios.values(), self._mouse)
        self.plugged = {device.identity: self._controller_of(device) for device in devices}
        if self.pilot:
            self.pilot = self.plugged.get(self.pilot.device.identity, self.pilot)
        for controller in {*self.plugged.values(), *filter(None, [self.pilot])}:
            controller.update(elapsed_s, self.setup.stick_mode)
            self.touches += controller.is_touched
        if not (self.pilot and self.pilot.problem):
            self.choose_pilot()

        in_use = [controller for controller in (self.pilot, self.buddy) if controller]
        self.keys.switched_on = {action for controller in in_use for action in controller.held}
        for controller in in_use:
            for action in controller.presses:
                self.keys.give(action)
        if self.drives_menus:
            for controller in self.plugged.values():
                self.menu_input.commands += controller.commands

    def choose_pilot(self) -> None:
        """The chosen device if it works, or else the one in use, or else any that is ready."""
        setup = self.setup
        ready = {name: each for name, each in self.plugged.items() if not each.problem}
        spare = [each for name, each in ready.items() if name not in ("mouse", setup.buddy)]
        if setup.pilot == KEYBOARD or (setup.pilot != AUTOMATIC and setup.pilot in ready):
            self.pilot = ready.get(setup.pilot)
        elif self.pilot not in spare:
            self.pilot = spare[0] if spare else None

    def wait_for_release(self) -> None:
        for controller in self.plugged.values():
            controller.wait_for_release()

    def change(self, **values: object) -> None:
        """Any keys of the `Setup`."""
        self.file.change(**values)
        self._apply()
        if values.keys() & {"pilot", "buddy", "ports"}:
            self.choose_pilot()

    def set_buddy(self, identity: str | None) -> None:
        """One device can't be both."""
        self.change(
            buddy=identity, pilot=AUTOMATIC if identity == self.setup.pilot else self.setup.pilot
        )

    def set_profile(self, identity: str, profile: Profile | None) -> None:
        """None goes back to the guess."""
        others = {name: each for name, each in self.setup.profiles.items() if name != identity}
        self.change(profiles=others | ({identity: profile} if profile else {}))

    def feel(self, aircraft: str, kind: str) -> Feel:
        return self.setup.aircraft.get(aircraft, {}).get(kind, _NO_FEEL)

    def set_feel(self, aircraft: str, kind: str, feel: Feel) -> None:
        kinds = self.setup.aircraft.get(aircraft, {}) | {kind: feel}
        self.file.change(aircraft=self.setup.aircraft | {aircraft: kinds})

    def close(self) -> None:
        self.file.save()
        self._joysticks.close()
        while self._radios:
            self._radios.popitem()[1].reader.close()

    def _controller_of(self, device: Device) -> Controller:
        known = self.plugged.get(device.identity)
        if known and known.device is device:
            return known
        return Controller(device, self._profile_of(device))

    def _profile_of(self, device: Device) -> Profile:
        """The second of two like devices starts from the first one's."""
        profiles = self.setup.profiles
        twin = profiles.get(device.identity.rpartition(" #")[0], device.guess)
        return profiles.get(device.identity, twin).in_mode(self.setup.stick_mode)

    def _apply(self) -> None:
        self.keys.bindings, ports = self.setup.bindings(), self.setup.ports
        for port, radio in list(self._radios.items()):
            if ports.get(port) != radio.link:
                self._radios.pop(port).reader.close()
                self.plugged.pop(radio.identity, None)
        for port, link in ports.items():
            if port not in self._radios:
                self._radios[port] = SerialRadio(port, link, self._clock)
        for controller in self.plugged.values():
            controller.adopt(self._profile_of(controller.device))


_NO_FEEL = Feel()
