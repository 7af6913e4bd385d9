"""Gamepads, flight sticks and USB radios, through pygame's SDL."""

import os
from itertools import count
from types import ModuleType
from typing import Any

from systems.input.devices.default_profiles import guess_profile
from systems.input.devices.device import Device
from systems.input.profile import Raw

_ENVIRONMENT = {
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",  # standard output belongs to `--json`
    "SDL_VIDEODRIVER": "dummy",  # the window is Panda's
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",
    "SDL_NO_SIGNAL_HANDLERS": "1",  # or SDL would swallow SIGTERM
}
_TOP = 32767 / 32768


def start_sdl() -> ModuleType:
    os.environ.update(_ENVIRONMENT)
    import pygame
    from pygame._sdl2 import controller

    pygame.display.init()  # which the event queue needs
    pygame.joystick.init()
    controller.init()
    return pygame


class Joystick(Device):
    def __init__(self, handle: Any, pad: dict[str, str], taken: set[str]) -> None:
        guid, name = bytes.fromhex(handle.get_guid()), (handle.get_name() or "Joystick")[:80]
        ids = bytes(8) if any(guid[6:8]) else guid[4:12]  # with none, SDL puts the name there
        usb_id = f"{ids[0:2][::-1].hex()}:{ids[4:6][::-1].hex()}"
        # Not the whole GUID, whose version number changes with a radio's firmware. The bus is
        # there because a gamepad numbers its axes differently over Bluetooth.
        model = f"{name} [{guid[0]:02x}:{usb_id}]"
        endings = (f" #{number}" if number > 1 else "" for number in count(1))
        ending = next(ending for ending in endings if model + ending not in taken)
        guess = guess_profile(name, usb_id, pad, handle.get_numbuttons())
        super().__init__(model + ending, name + ending, guess)
        self.handle, self.has_reported = handle, False

    def update(self) -> None:
        handle = self.handle
        levels = map(handle.get_axis, range(handle.get_numaxes()))
        axes = tuple(1.0 if level >= _TOP else level for level in levels)
        buttons = [
            bool(handle.get_button(index)) or index + 1 in self.tapped
            for index in range(handle.get_numbuttons())
        ]
        for hat in range(handle.get_numhats()):
            x, y = handle.get_hat(hat)
            buttons += (y > 0, x > 0, y < 0, x < 0)
        self.raw = Raw(axes, tuple(buttons))
        # Some drivers give zeros, which are half throttle, until the device first sends.
        self.has_reported = self.has_reported or any(axes)


class Joysticks:
    """SDL starts at the first poll, so that it doesn't hold up the first frame."""

    def __init__(self) -> None:
        self.problem = ""
        self._pygame: ModuleType | None = None
        self._open: dict[int, Joystick] = {}

    def poll(self) -> list[Joystick]:
        """Those that are plugged in, brought up to date."""
        if self._pygame is None and not self.problem:
            try:
                self._pygame = start_sdl()
                self._open_new(self._pygame)
            except (ImportError, RuntimeError) as error:
                self.problem = f"USB controllers can't be used: {error}. Reinstall pygame-ce."
        if (pygame := self._pygame) is None:
            return []
        for joystick in self._open.values():
            joystick.tapped = set()
        events = pygame.event.get()
        for event in events:
            known = self._open.get(getattr(event, "instance_id", -1))
            if known and event.type == pygame.JOYBUTTONDOWN:
                known.tapped.add(event.button + 1)
            elif known and event.type == pygame.JOYDEVICEREMOVED:
                # From now on SDL would read it as centred, and so as half throttle.
                known.problem = f"{known.name} was unplugged. Plug it in again."
                self._open.pop(event.instance_id).handle.quit()
        if any(event.type == pygame.JOYDEVICEADDED for event in events):
            self._open_new(pygame)
        for joystick in self._open.values():
            joystick.update()
        return list(self._open.values())

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].handle.quit()

    def _open_new(self, pygame: ModuleType) -> None:
        from pygame._sdl2 import controller

        self.problem = ""
        for index in range(pygame.joystick.get_count()):
            try:
                handle = pygame.joystick.Joystick(index)
                if handle.get_instance_id() in self._open:
                    continue
                pad = {}
                if controller.is_controller(index):
                    as_pad = controller.Controller(index)
                    pad = as_pad.get_mapping()
                    as_pad.quit()
            except pygame.error as error:
                self.problem = f"A controller won't open: {error}. Plug it in again."
                continue
            taken = {joystick.identity for joystick in self._open.values()}
            self._open[handle.get_instance_id()] = Joystick(handle, pad, taken)
