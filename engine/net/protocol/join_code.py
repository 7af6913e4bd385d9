"""The join code: where the host is, the secret that lets a pilot in, and the host's fingerprint."""

import base64
import hashlib
import re
from typing import NamedTuple, Self

from components.base.errors import InputError

USUAL_PORT = 47620
SECRET_BYTES = 10
_PIN_BYTES = 15
_CODE = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9.-]{1,253})):([0-9]{1,5})/([a-z2-7]{40})")
_MISREAD = str.maketrans("018", "olb", "-")  # digits that base 32 lacks, and what groups it
_AROUND = "\"'`“”<>.,"


def pin_of(certificate_der: bytes) -> bytes:
    return hashlib.sha256(certificate_der).digest()[:_PIN_BYTES]


class JoinCode(NamedTuple):
    address: str
    port: int
    secret: bytes
    pin: bytes

    @property
    def place(self) -> str:
        address = f"[{self.address}]" if ":" in self.address else self.address
        return f"{address}:{self.port}"

    def __str__(self) -> str:
        key = base64.b32encode(self.secret + self.pin).decode().lower()
        return f"{self.place}/{'-'.join(key[at : at + 8] for at in range(0, len(key), 8))}"

    @classmethod
    def parse(cls, text: str) -> Self:
        """It may follow other words, as in the host's own line, and be quoted or wrapped."""
        before, _, after = text[:400].lower().partition("/")
        place = "".join(before.split()[-1:]).lstrip(_AROUND)
        key = "".join(after.split()).rstrip(_AROUND)
        match = _CODE.fullmatch(f"{place}/{key.translate(_MISREAD)}")
        if not match or not 0 < int(match[3]) < 2**16:
            raise InputError(
                "That is not a join code. It has an address, a port, a slash and 40 letters and "
                "digits. Copy all of it from the host."
            )
        data = base64.b32decode(match[4].upper())
        return cls(match[1] or match[2], int(match[3]), data[:SECRET_BYTES], data[SECRET_BYTES:])
