"""Choosing serial ports, and what is on each."""

from pathlib import PurePath
from threading import Thread

from engine.game.menu.pages.controls.context import ControlsContext
from engine.game.menu.pages.controls.device import device_page
from systems.input.controller import Controller
from systems.input.devices.device import Link
from systems.input.profile import Profile
from systems.input.radio.ports import Port, list_ports
from systems.input.radio.protocols import PROTOCOLS
from systems.render.menu.controls.monitor import Monitor, Sight
from systems.render.menu.rows import Button, Choice, Page, Row, Text

_RESCAN_S = 1.0
_TITLES = {"": "Off"} | {name: wire.title for name, wire in PROTOCOLS.items()}
_GUARDS = {0: "None"} | {channel: f"Channel {channel}" for channel in range(5, 17)}
_OTHER_BAUDS = {"sbus": (200_000,), "crsf": (416_666, 400_000, 115_200)}
_WHAT_FOR = "Choose the port of an Arduino bridge, or of an iBUS, SBUS or CRSF receiver."
_NONE_FOUND = (
    "No serial port was found. Plug the board or adapter in with a data cable. "
    "A board with a CH340 chip may need its driver."
)


class _Scanner:
    """Off the frame thread, since a system with Bluetooth ports can take seconds to list them."""

    def __init__(self) -> None:
        self.ports: list[Port] | None = None
        self._thread = Thread()
        self._wait_s = 0.0

    def tick(self, elapsed_s: float) -> None:
        self._wait_s -= elapsed_s
        if self._wait_s <= 0 and not self._thread.is_alive():
            self._wait_s = _RESCAN_S
            self._thread = Thread(target=self._scan, name="ports", daemon=True)
            self._thread.start()

    def _scan(self) -> None:
        self.ports = list_ports()


def ports_page(context: ControlsContext) -> Page:
    scanner = _Scanner()

    def rows() -> list[Row]:
        links = context.controllers.setup.ports
        found = {port.identity: port for port in scanner.ports or ()}
        ports = found | {name: Port(name, name, "") for name in links if name not in found}
        if not ports:
            return [Text("Looking…") if scanner.ports is None else Text(_NONE_FOUND, True)]
        buttons = [
            Button(
                port.path,
                context.opener(_port_page, context, port),
                _TITLES[links[name].protocol if name in links else ""],
                help=port.description,
            )
            for name, port in ports.items()
        ]
        return [Text(_WHAT_FOR), *buttons]

    return Page("Serial ports", rows, tick=scanner.tick)


def _port_page(context: ControlsContext, port: Port) -> Page:
    controllers = context.controllers

    def set_link(link: Link | None) -> None:
        others = {name: on for name, on in controllers.setup.ports.items() if name != port.identity}
        controllers.change(ports=others | ({port.identity: link} if link else {}))

    def radio() -> Controller | None:
        return controllers.plugged.get(f"serial:{port.identity}")

    def link_rows(link: Link) -> list[Row]:
        usual = PROTOCOLS[link.protocol].baud
        bauds = {None: usual} | {baud: baud for baud in _OTHER_BAUDS.get(link.protocol, ())}
        speed = Choice(
            "Speed",
            link.baud,
            lambda baud: set_link(link.model_copy(update={"baud": baud})),
            {key: f"{baud} baud" for key, baud in bauds.items()},
        )
        guard = Choice(
            "Guard",
            link.guard_channel,
            lambda channel: set_link(link.model_copy(update={"guard_channel": channel})),
            _GUARDS,
            help="The flight pauses unless this channel is high. Set the receiver's failsafe "
            "to pull it low. iBUS has no other failsafe.",
        )
        return [*[speed] * (len(bauds) > 1), *[guard] * (link.protocol != "rcf1")]

    def rows() -> list[Row]:
        link, controller = controllers.setup.ports.get(port.identity), radio()
        found: list[Row] = [
            Choice(
                "Protocol",
                link.protocol if link else "",
                lambda protocol: set_link(Link(protocol=protocol) if protocol else None),
                _TITLES,
                help="“Arduino bridge” is RCF1, from Propwash's sketch or RCForge's.",
            ),
            *(link_rows(link) if link else ()),
        ]
        if controller:
            problem = controller.device.problem
            found.append(
                Button("Calibrate and bind", context.opener(device_page, context, controller))
            )
            receiving = f"Receiving {len(controller.device.raw.axes)} channels."
            found.append(Text(problem or receiving, is_warning=bool(problem)))
        return found

    def sight() -> Sight:
        controller, mode = radio(), controllers.setup.stick_mode
        if controller is None:
            return Sight(None, Profile(), mode, title="This port is off")
        return Sight(controller.device, controller.profile, mode)

    return Page(PurePath(port.path).name, rows, Monitor(sight))
