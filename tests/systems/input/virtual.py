"""SDL's own virtual joysticks, which reach the game by the same road as real ones."""

import ctypes
from functools import cache

import pytest

from systems.input.devices.joysticks import start_sdl

_GAMEPAD_TYPE = 1
PAD_BUTTONS = {"a": 0, "b": 1, "x": 2, "y": 3, "back": 4, "start": 6, "up": 11, "down": 12}


class _Description(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_uint16) for name in ("version", "type", "axes", "buttons", "hats")),
        *((name, ctypes.c_uint16) for name in ("vendor", "product", "padding")),
        ("masks", ctypes.c_uint32 * 2),
        ("name", ctypes.c_char_p),
        ("callbacks", ctypes.c_void_p * 7),
    )


@cache
def sdl():
    library = ctypes.CDLL(start_sdl().base.__file__)  # which leads to the SDL that pygame uses
    if not hasattr(library, "SDL_JoystickAttachVirtualEx"):
        pytest.skip("can't reach SDL's virtual joysticks")
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class Virtual:
    """Axes and buttons count from 0 here, as SDL's do."""

    def __init__(self, name, axes, buttons=8, hats=0, usb=(0, 0), is_gamepad=False):
        kind = _GAMEPAD_TYPE if is_gamepad else 0
        self._description = _Description(1, kind, len(axes), buttons, hats, *usb)
        self._description.name = name.encode()
        self.axes, self._handle = list(axes), None
        self.plug()

    def plug(self):
        index = sdl().SDL_JoystickAttachVirtualEx(ctypes.byref(self._description))
        assert index >= 0
        self._handle = ctypes.c_void_p(sdl().SDL_JoystickOpen(index))
        for axis, level in enumerate(self.axes):
            self.move(axis, level)

    def unplug(self):
        if self._handle:
            count, mine = sdl().SDL_NumJoysticks(), sdl().SDL_JoystickInstanceID(self._handle)
            instances = list(map(sdl().SDL_JoystickGetDeviceInstanceID, range(count)))
            sdl().SDL_JoystickDetachVirtual(instances.index(mine))
            sdl().SDL_JoystickClose(self._handle)
            self._handle = None

    def move(self, axis, level):
        self.axes[axis] = level
        value = ctypes.c_int16(min(round(level * 32768), 32767))
        sdl().SDL_JoystickSetVirtualAxis(self._handle, axis, value)

    def press(self, button, is_down=True):
        sdl().SDL_JoystickSetVirtualButton(self._handle, button, int(is_down))

    def tilt_hat(self, bits):
        sdl().SDL_JoystickSetVirtualHat(self._handle, 0, bits)


RADIO = {"name": "Pocket", "axes": [0, 0, -1, 0, -1, -1, -1, -1], "usb": (0x1209, 0x4F54)}
GAMEPAD = {"name": "Pad", "axes": [0, 0, 0, 0, -1, -1], "buttons": 15, "is_gamepad": True}
