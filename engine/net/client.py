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
from components.flight.telemetry import ReadingRow
from components.weapons.gun import trigger
from engine.net.caller import Caller
from engine.net.code import JoinCode
from engine.net.datagrams import MOST_ROWS, Feed, Receiver, Sticks, Update
from engine.net.diary import Diary
from engine.net.link import Datagram, Ended, Heard, Streamed
from engine.net.messages import (
    MOST_BUNDLE_BYTES,
    MOST_NEWS_BYTES,
    PROTOCOL_VERSION,
    BadMessageError,
    Departure,
    Hello,
    Kind,
    Launched,
    Parcel,
    Parcels,
    Score,
    Scores,
    Seated,
    pack,
    plain_name,
)
from engine.net.others import Others
from engine.net.pacing import Pacing
from engine.net.pictures import Pictures
from engine.net.prediction import MOST_STEPS, Prediction
from engine.recording.format import DamageError, Header, decode_header
from engine.recording.packing import unpack_events
from systems.stepping.step import PHYSICS_VERSION, STEP_S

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
        self.diary: Diary | None = None
        self._record, self._encoded = record, b""
        self._parcels, self._receiver = Parcels(MOST_NEWS_BYTES), Receiver()
        self._events: list[Event] = []
        self._correction: Update | None = None
        self._heard_s = self._flown_s = self._posted_s = 0.0
        self._posted_step = 0
        self._caller = Caller(code, greeting(code, name, bundle, start))

    @property
    def is_flying(self) -> bool:
        return self.prediction is not None and self.prediction.is_placed

    def is_quiet(self, now_s: float) -> bool:
        """Nothing has come from the host for a while."""
        return self.pacing.is_set and now_s - self._heard_s > _QUIET_S

    def launch(self) -> None:
        """Asks for a new aircraft at the start."""
        if self.header:
            self._caller.send(pack(Kind.LAUNCH))

    def close(self) -> None:
        self._caller.close()
        self.ending = self.ending or "You have left the match."
        if self.diary:
            self.diary.close()

    def listen(self) -> list[Event]:
        """Takes in all that has come, and returns the events, which are the host's alone."""
        try:
            for at_s, heard in self._caller.heard():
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
            fire = trigger(round(self.pacing.lag_steps))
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
        self._caller.post(sticks.pack())
        self._posted_s, self._posted_step = now_s, stop

    def _hear(self, heard: Heard, at_s: float) -> None:
        match heard:
            case Ended(reason):
                self.ending = reason or "The connection was lost."
                self.close()
            case Streamed(data):
                for parcel in self._parcels.feed(data):
                    self._read(parcel)
            case Datagram(data) if self.diary:
                for update in self._receiver.take(data):
                    self._take(update, at_s, self.diary)

    def _take(self, update: Update, at_s: float, diary: Diary) -> None:
        if update.feed is Feed.STATE:
            if self._correction is None or update.step > self._correction.step:
                self._correction = update
            return
        self._heard_s = at_s
        self.pacing.hear(update.step, update.note, at_s)
        if sight := self._pictures.sight(update.words, update.step, self.slot):
            self._others.add(sight)
            diary.add(sight)

    def _read(self, parcel: Parcel) -> None:
        if parcel.kind == Kind.SEATED and self.header is None:
            self.slot = parcel.read(Seated).slot
        elif parcel.kind == Kind.ROSTER:
            self._encoded = parcel.data(after=self._encoded)
            self._enrol(_roster(self._encoded, self.slot, self.header))
        elif not (self.header and self.prediction and self.diary):
            raise BadMessageError("A message came out of turn.")
        elif parcel.kind == Kind.LAUNCHED:
            launched = parcel.read(Launched)
            self.life, self.starting_controls = launched.life, Channels(*launched.controls)
            self.prediction.begin(self.starting_controls)
        elif parcel.kind == Kind.EVENTS:
            events = _events(parcel, len(self.header.roster))
            self._events += events
            self.diary.add_events(events)
            for event in events:
                if event.kind == "launch":
                    self._others.note_launch(event.slot, round(event.at_s / STEP_S))
        elif parcel.kind == Kind.SCORES:
            scores = parcel.read(Scores).scores
            self.scores = tuple(each for each in scores if each.slot < len(self.header.roster))

    def _enrol(self, header: Header) -> None:
        self.header, self.frame = header, None
        self._pictures, self._others = Pictures(header.layout), Others(header.layout, self.slot)
        self.prediction = self.prediction or Prediction(header)
        if not self._others.fits(self.prediction.simulation.layout):
            raise BadMessageError("It puts your aircraft together differently.")
        self.diary = self.diary or Diary(self._record, header)
        self.diary.admit(header)


def _roster(encoded: bytes, slot: int, last: Header | None) -> Header:
    try:
        header = decode_header(encoded, Path("Its roster"))
    except DamageError:
        raise BadMessageError("Its roster was damaged.") from None
    is_ours = (header.step_s, header.layout.readings) == (STEP_S, tuple(ReadingRow.columns))
    if not (is_ours and slot < len(header.pilots) and (last is None or header.extends(last))):
        raise BadMessageError("Its roster is not of this match, or of this version.")
    return header.model_copy(update={"own_slot": slot})


def _events(parcel: Parcel, count: int) -> list[Event]:
    try:
        events = unpack_events(parcel.data())
    except DamageError:
        raise BadMessageError("Its events were damaged.") from None
    if any(max(event.slot, event.by or 0) >= count for event in events):
        raise BadMessageError("Its events are of aircraft that are not in the match.")
    return events
