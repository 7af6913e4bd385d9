"""A pilot's end of a match. The game and the command line both drive it; it needs no display."""

import math
from collections.abc import Callable
from pathlib import Path

import orjson

from aircraft.bundle import Bundle
from components.base.errors import InputError
from components.control.channels import HANDS_OFF, Channels
from components.flight.event import Event
from components.flight.frame import Frame
from components.flight.rate import STEP_S
from components.flight.telemetry import ReadingRow
from components.weapons.gun import trigger
from engine.net.client.connection import Connection
from engine.net.client.interpolation import Interpolator
from engine.net.client.pacing import Pacing
from engine.net.client.prediction import MOST_STEPS, Prediction
from engine.net.client.recorder import ClientRecorder
from engine.net.protocol.datagrams import MOST_ROWS, Feed, Receiver, Sticks, Update
from engine.net.protocol.join_code import JoinCode
from engine.net.protocol.link import Datagram, Ended, Heard, Streamed
from engine.net.protocol.messages import (
    MOST_BUNDLE_BYTES,
    MOST_NEWS_BYTES,
    PROTOCOL_VERSION,
    BadMessageError,
    Departure,
    Hello,
    Kind,
    Launched,
    Message,
    MessageReader,
    Score,
    Scores,
    Seated,
    pack,
    plain_name,
)
from engine.net.protocol.quantising import Quantiser
from engine.recording.format import DamageError, Header, decode_header
from engine.recording.storage.packing import unpack_events
from systems.stepping.step import PHYSICS_VERSION

_REPEATED_ROWS = 8  # of those that were sent before, in case they were lost
_POST_S = 0.014
_QUIET_S = 1.0


def greeting(code: JoinCode, name: str, bundle: Bundle, start: Departure) -> bytes:
    """All that a client says to join."""
    hello = Hello(
        protocol=PROTOCOL_VERSION,
        physics=PHYSICS_VERSION,
        secret=code.secret.hex(),
        name=plain_name(name),
        start=start,
    )
    design = orjson.dumps(bundle.self_contained().model_dump())
    if len(design) > MOST_BUNDLE_BYTES:
        raise InputError(
            f"The {bundle.name} is {len(design):,} bytes with its airfoils, and a match's limit is "
            f"{MOST_BUNDLE_BYTES:,}. Choose another aircraft."
        )
    return pack(Kind.HELLO, hello) + pack(Kind.BUNDLE, design)


class Client:
    """In each frame, `listen` and then `fly`. Times are those of `time.monotonic`."""

    def __init__(
        self, code: JoinCode, name: str, bundle: Bundle, start: Departure, record: Path | None
    ) -> None:
        self.ending: str | None = None
        """Why it is over, once it is."""
        self.header: Header | None = None
        """The roster, once the pilot has a slot. It is replaced when it grows."""
        self.slot = self.life = 0
        self.starting_controls = HANDS_OFF
        self.scores: tuple[Score, ...] = ()
        self.frame: Frame | None = None
        """What the pilot sees."""
        self.pacing = Pacing()
        self.prediction: Prediction | None = None
        self.recorder: ClientRecorder | None = None
        self._record, self._encoded = record, b""
        self._messages, self._receiver = MessageReader(MOST_NEWS_BYTES), Receiver()
        self._events: list[Event] = []
        self._correction: Update | None = None
        self._heard_s = self._flown_s = self._posted_s = 0.0
        self._posted_step = 0
        self._connection = Connection(code, greeting(code, name, bundle, start))

    @property
    def is_flying(self) -> bool:
        return self.prediction is not None and self.prediction.is_placed

    def is_quiet(self, now_s: float) -> bool:
        """Nothing has come from the host for a while."""
        return self.pacing.is_set and now_s - self._heard_s > _QUIET_S

    def launch(self) -> None:
        """Asks for a new aircraft at the start."""
        if self.header:
            self._connection.send(pack(Kind.LAUNCH))

    def close(self) -> None:
        self._connection.close()
        self.ending = self.ending or "You have left the match."
        if self.recorder:
            self.recorder.close()

    def listen(self) -> list[Event]:
        """Takes in all that has come, and returns the events, which are the host's alone."""
        try:
            for at_s, heard in self._connection.heard():
                if self.ending is None:
                    self._hear(heard, at_s)
        except (BadMessageError, InputError) as error:
            self.ending = f"The host sent something that can't be used. {error}"
            self.close()
        events, self._events = self._events, []
        return events

    def fly(self, now_s: float, sticks: Callable[[], Channels]) -> None:
        """`sticks` is asked once for each step that is due."""
        pacing, prediction = self.pacing, self.prediction
        if self.ending or not (prediction and pacing.is_set):
            return
        elapsed_s, self._flown_s = now_s - self._flown_s, now_s
        pacing.advance(now_s)
        due = math.ceil(pacing.flown_step)
        try:
            self._predict(prediction, due, sticks)
        except (BadMessageError, ValueError, OverflowError):
            self.ending = "The host's corrections lead to impossible numbers."
            self.close()
            return
        if now_s - self._posted_s >= _POST_S:
            self._post(prediction, now_s)
        own = prediction.frame(pacing.flown_step, elapsed_s) if prediction.is_placed else None
        watched_step = pacing.flown_step - pacing.lag_steps
        self.frame = self._others.frame(watched_step, pacing.flown_step * STEP_S, own)

    def _predict(self, prediction: Prediction, due: int, sticks: Callable[[], Channels]) -> None:
        if self._correction and self._correction.note == self.life:
            prediction.correct(self._correction, due)
        self._correction = None
        steps = min(due, prediction.corrected_step + MOST_STEPS) - prediction.step
        if prediction.is_placed and steps > 0:
            fire = trigger(self.pacing.lag_steps * STEP_S)
            rows = (sticks() for _ in range(steps))
            prediction.fly([row._replace(fire=fire * (row.fire > 0.5)) for row in rows])

    def _post(self, prediction: Prediction, now_s: float) -> None:
        stop = prediction.step if prediction.is_placed else 0
        new_steps = min(max(stop - self._posted_step, 0), MOST_ROWS)
        first = max(stop - min(new_steps + _REPEATED_ROWS, MOST_ROWS), 0)
        waited_steps = min(now_s - self._posted_s, MOST_ROWS * STEP_S) / STEP_S
        stamp = round(self.pacing.heard_step(now_s) - waited_steps)
        arrived = self._receiver.latest_step
        rows = prediction.rows(range(first, stop))
        sticks = Sticks(self.life, first, stamp, arrived[Feed.PICTURE], arrived[Feed.STATE], rows)
        self._connection.post(sticks.pack())
        self._posted_s, self._posted_step = now_s, stop

    def _hear(self, heard: Heard, at_s: float) -> None:
        match heard:
            case Ended(reason):
                self.ending = reason or "The connection was lost."
                self.close()
            case Streamed(data):
                for message in self._messages.feed(data):
                    self._read(message)
            case Datagram(data) if self.recorder:
                for update in self._receiver.take(data):
                    self._take(update, at_s, self.recorder)

    def _take(self, update: Update, at_s: float, recorder: ClientRecorder) -> None:
        if update.feed is Feed.STATE:
            if self._correction is None or update.step > self._correction.step:
                self._correction = update
            return
        self._heard_s = at_s
        self.pacing.hear(update.step, update.note, at_s)
        if sample := self._quantiser.sample(update.words, update.step, self.slot):
            self._others.add(sample)
            recorder.add(sample)

    def _read(self, message: Message) -> None:
        if message.kind == Kind.SEATED and self.header is None:
            self.slot = message.read(Seated).slot
        elif message.kind == Kind.ROSTER:
            self._encoded = message.data(after=self._encoded)
            self._enrol(_roster(self._encoded, self.slot, self.header))
        elif not (self.header and self.prediction and self.recorder):
            raise BadMessageError("A message came out of turn.")
        elif message.kind == Kind.LAUNCHED:
            launched = message.read(Launched)
            self.life, self.starting_controls = launched.life, Channels(*launched.controls)
            self.prediction.begin(self.starting_controls)
        elif message.kind == Kind.EVENTS:
            events = _events(message, len(self.header.roster))
            self._events += events
            self.recorder.add_events(events)
            for event in events:
                if event.kind == "launch":
                    self._others.note_launch(event.slot, round(event.at_s / STEP_S))
        elif message.kind == Kind.SCORES:
            scores = message.read(Scores).scores
            self.scores = tuple(each for each in scores if each.slot < len(self.header.roster))

    def _enrol(self, header: Header) -> None:
        self.header, self.frame = header, None
        self._quantiser, self._others = (
            Quantiser(header.layout),
            Interpolator(header.layout, self.slot),
        )
        self.prediction = self.prediction or Prediction(header)
        if not self._others.fits(self.prediction.simulation.layout):
            raise BadMessageError("It puts your aircraft together differently.")
        self.recorder = self.recorder or ClientRecorder(self._record, header)
        self.recorder.admit(header)


def _roster(encoded: bytes, slot: int, last: Header | None) -> Header:
    try:
        header = decode_header(encoded, Path("Its roster"))
    except DamageError:
        raise BadMessageError("Its roster was damaged.") from None
    is_ours = (header.step_s, header.layout.readings) == (STEP_S, tuple(ReadingRow.columns))
    if not (is_ours and slot < len(header.pilots) and (last is None or header.extends(last))):
        raise BadMessageError("Its roster is not of this match, or of this version.")
    return header.model_copy(update={"own_slot": slot})


def _events(message: Message, count: int) -> list[Event]:
    try:
        events = unpack_events(message.data())
    except DamageError:
        raise BadMessageError("Its events were damaged.") from None
    if any(max(event.slot, event.by or 0) >= count for event in events):
        raise BadMessageError("Its events are of aircraft that are not in the match.")
    return events
