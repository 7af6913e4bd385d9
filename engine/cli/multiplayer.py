"""The commands for flying together: `host` and `join`."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import orjson
import typer

from components.base.errors import InputError, complain, printable
from components.base.storage.guard import declare_outputs
from engine.cli import options
from engine.cli.options import AsJson, number, word
from engine.cli.output import load_physics_visibly, print_json, print_table
from engine.net.protocol.join_code import USUAL_PORT, JoinCode

if TYPE_CHECKING:
    from engine.net.protocol.messages import Score

_SWITCH_S = 0.0005  # so that the thread that builds a newcomer's aircraft soon gives way
_FRAME_S = 1 / 60


def host(
    field: Annotated[str, typer.Option(help="A name or a path.")] = "club",
    address: Annotated[
        str, typer.Option(help="Where to listen; on every interface by default.")
    ] = "0.0.0.0",
    port: Annotated[int, number("--port", 0, 65535, "UDP; 0 takes any that is free.")] = USUAL_PORT,
    seed: Annotated[int, number("--seed", 0, 2**63 - 1, "For the gusts.")] = 0,
    record: options.Record = None,
    seconds: options.Seconds = None,
    no_damage: options.NoDamage = False,
    attached: Annotated[
        bool, typer.Option("--attached", help="For a program: JSON lines, until its input closes.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Host a match with no display, until Ctrl-C. To host and fly, use the game's menu."""
    from components.base.storage.files import write_atomically
    from scenery.spawn import load_field

    place = load_field(field)
    declare_outputs(record)
    if record and not record.exists():  # so that a bad path is told of now
        with write_atomically(record):
            pass
        record.unlink()
    load_physics_visibly()
    from engine.net.host.admission import MatchSetup
    from engine.net.host.host import Host
    from engine.net.host.listener import Listener
    from engine.recording import library

    listener, stop = Listener(address, port), _stopper(seconds)

    def report(text: str, key: str = "news") -> None:
        text = f"Join code: {text}" if key == "code" and not attached else text
        line = orjson.dumps({key: text}).decode() if attached else printable(text)
        with suppress(OSError, UnicodeError):  # a closed pipe is no reason to end a match
            print(line, file=sys.stderr if as_json and not attached else sys.stdout, flush=True)

    if attached:
        threading.Thread(target=_wait_for_parent, args=(stop,), daemon=True).start()
    library.tidy()
    record = record or library.new_recording_path("match")
    server = Host(listener, MatchSetup(place, seed, not no_damage), record, report)
    report(str(listener.code), "code")
    sys.setswitchinterval(_SWITCH_S)
    gc.freeze()  # or each full collection walks the compiler's objects, for a tenth of a second
    server.serve(stop)
    if not attached:
        match = server.match
        saved = record if match and record.exists() else None
        _print_result(server.scores(), saved, as_json, seconds=match and match.simulation.time_s)


def join(
    code: Annotated[str, typer.Argument(metavar="CODE", help="From the host.")],
    aircraft: Annotated[
        str | None, typer.Argument(metavar="[AIRCRAFT]", help="A name or a path.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="What the others see you as.")] = None,
    start: Annotated[
        str | None, word("--start", ("ground", "hand", "bungee", "air"), "How to begin")
    ] = None,
    view: Annotated[str | None, options.VIEW] = None,
    computer: Annotated[
        bool, typer.Option("--computer", help="Send a computer pilot, with no display.")
    ] = False,
    record: options.Record = None,
    seconds: options.Seconds = None,
    screenshot: options.Screenshot = None,
    as_json: AsJson = False,
) -> None:
    """Join a match. Whatever is left out is as you last chose it in the menu."""
    from aircraft.spawn import load_bundle

    invitation = JoinCode.parse(code)
    if aircraft is not None:
        load_bundle(aircraft)
    declare_outputs(record, screenshot)
    if computer:
        _send_computer(invitation, aircraft or "trainer", name, start, record, seconds, as_json)
        return
    from engine.game import entry

    chosen = {
        "flight.aircraft": aircraft,
        "flight.start": start,
        "together.name": name and name[:100],
        "views.view": view,
    }
    entry.join(invitation, chosen, record, seconds, screenshot)
    if as_json:
        print_json({})


def _send_computer(
    code: JoinCode,
    aircraft: str,
    name: str | None,
    start: Any,
    record: Path | None,
    seconds: float | None,
    as_json: bool,
) -> None:
    from aircraft.spawn import load_bundle

    load_physics_visibly()
    from engine.net.client.client import Client
    from engine.net.client.computer_pilot import ComputerPilot

    client = Client(code, name or "Computer", load_bundle(aircraft), start or "air", record)
    pilot, stop = ComputerPilot(client), _stopper(None)
    with closing(client):
        while not (client.ending or stop.wait(_FRAME_S)):
            pilot.fly(time.monotonic())
            if seconds is not None and client.is_flying and pilot.flown_s >= seconds:
                break
        ending = client.ending
    if client.recorder is None:
        raise InputError(ending or "Joining was stopped.")
    for problem in filter(None, (ending, client.recorder.problem)):
        complain(problem)
    saved = client.recorder.path if client.recorder.has_begun else None
    _print_result(client.scores, saved, as_json, seconds=pilot.flown_s, ending=ending)


def _stopper(seconds: float | None) -> threading.Event:
    stop = threading.Event()
    for each in (signal.SIGINT, signal.SIGTERM):
        # On a thread, since the handler may interrupt one who holds the event's lock.
        signal.signal(each, lambda *_: threading.Thread(target=stop.set).start())
    if seconds is not None:
        timer = threading.Timer(seconds, stop.set)
        timer.daemon = True
        timer.start()
    return stop


def _wait_for_parent(stop: threading.Event) -> None:
    with suppress(OSError):
        while os.read(0, 1024):
            pass
    stop.set()


def _print_result(
    scores: Iterable["Score"], recording: Path | None, as_json: bool, **facts: object
) -> None:
    if as_json:
        table = [score.model_dump() for score in scores]
        print_json({"scores": table, "recording": recording and str(recording), **facts})
        return
    line = "{downs} downed, {hits} hits, {hits_taken} taken, {crashes} crashes"
    rows = [(score.name, line.format(**dict(score))) for score in scores]
    print_table([*rows, ("Recording", str(recording or "none"))])
