"""The wire formats, each with its port settings and what to tell a pilot when it is silent."""

from collections.abc import Callable
from typing import NamedTuple

from systems.input.radio.crsf import CrsfDecoder
from systems.input.radio.frames import Decoder
from systems.input.radio.ibus import IbusDecoder
from systems.input.radio.rcf1 import Rcf1Decoder
from systems.input.radio.sbus import SbusDecoder


class WireFormat(NamedTuple):
    title: str
    decoder: Callable[[], Decoder]
    baud: int
    parity: str = "N"
    stop_bits: int = 1
    when_garbled: str = "Check the protocol."
    when_silent: str = "Switch the radio on, and check the receiver's wiring."
    when_failsafe: str = "The receiver is in failsafe. Switch the radio on."


PROTOCOLS = {
    "rcf1": WireFormat(
        "Arduino bridge",
        Rcf1Decoder,
        115_200,
        when_silent="Check the cable, and that the board has the bridge's sketch.",
        when_failsafe="The bridge has no pulses, or its guard channel is low. "
        "Switch the radio on and turn channel 6 up.",
    ),
    "ibus": WireFormat("iBUS", IbusDecoder, 115_200),
    "sbus": WireFormat(
        "SBUS", SbusDecoder, 100_000, "E", 2, "Check the protocol. SBUS needs an inverter."
    ),
    "crsf": WireFormat("CRSF", CrsfDecoder, 420_000),
}
