"""Finding serial ports, and saying why one won't open."""

import errno
import sys
from typing import NamedTuple

from serial.tools.list_ports import comports


class Port(NamedTuple):
    identity: str
    """A USB serial number where there is one, since paths go by the order of plugging in."""
    path: str
    description: str


def list_ports() -> list[Port]:
    """USB adapters first."""
    found = sorted(comports(), key=lambda port: (port.vid is None, port.device))
    numbers = [port.serial_number for port in found]
    return [
        Port(
            f"usb:{port.vid:04x}:{port.pid:04x}:{port.serial_number}"
            if port.vid and port.serial_number and numbers.count(port.serial_number) == 1
            else port.device,
            port.device,
            "" if port.description == "n/a" else port.description,
        )
        for port in found
    ]


def path_of(identity: str) -> str:
    if not identity.startswith("usb:"):
        return identity
    for port in list_ports():
        if port.identity == identity:
            return port.path
    raise FileNotFoundError(errno.ENOENT, "not plugged in")


def explain(error: Exception, path: str, platform: str = sys.platform) -> str:
    """On Windows pyserial gives no error number, and a port in use is "denied"."""
    number, text = getattr(error, "errno", None), str(error)
    if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in text:
        return f"The port {path} is not there. Plug it in with a data cable, or choose another."
    if number in (errno.EBUSY, errno.EAGAIN) or (platform == "win32" and "PermissionError" in text):
        return (
            f"The port {path} is busy. Close the program that has it open, "
            "such as the Arduino IDE's serial monitor."
        )
    if number in (errno.EACCES, errno.EPERM):
        cure = (
            "Run `sudo usermod -aG dialout $USER` (on Arch, uucp), then log out and in."
            if platform == "linux"
            else "Give your account the right to read and write it."
        )
        return f"You may not open the port {path}. {cure}"
    return f"{path} can't be used as a serial port: {text}. Choose another port or adapter."
