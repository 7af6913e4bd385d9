"""What the host keeps for one connection: its controls, and what it has been sent."""

import numpy as np
from numpy.typing import NDArray

from components.control.channels import HANDS_OFF, Channels
from engine.net.host.admission import Entry
from engine.net.host.token_bucket import TokenBucket
from engine.net.protocol.datagrams import NO_NEWS, Feed, Sender, Sticks, Update, as_sent
from engine.net.protocol.link import Link
from engine.net.protocol.messages import MOST_GREETING_BYTES, Hello, Message, MessageReader
from engine.net.protocol.timing import steps_of

_BYTES_PER_S = {Feed.PICTURE: 14_000, Feed.STATE: 7_000}
_SAVED_S = 0.25  # of each bucket's rate
_WRAPPING_BYTES = 60  # QUIC, UDP and IP, round a datagram
_MOST_AHEAD_STEPS = steps_of(2.0)
_HELD_STEPS = steps_of(0.25)  # after which a silent pilot's sticks centre and the gun stops
_LET_GO = [Channels._fields.index(name) for name in ("roll", "pitch", "yaw", "fire")]


class Guest:
    def __init__(self, link: Link, now_s: float) -> None:
        self.link, self.since_s, self.heard_s = link, now_s, now_s
        self.reader = MessageReader(MOST_GREETING_BYTES)
        self.messages, self.datagrams = TokenBucket(5, 20), TokenBucket(150, 150)
        self.launches = TokenBucket(0.5, 0.5)
        self.hello: Hello | None = None
        self.name, self.place = "", 0
        self.bundle: Message | None = None
        self.entry: Entry | None = None
        self.slot: int | None = None
        self.life = 0
        self.sticks_s: float | None = None
        """When its sticks last came, as they do in every frame once it has begun."""
        self.wants_launch = False
        self._rows: dict[int, NDArray[np.float16]] = {}
        self._held, self._held_step = as_sent(HANDS_OFF), 0
        self._lateness = NO_NEWS
        self._senders = {feed: Sender() for feed in Feed}
        self._budgets = {f: TokenBucket(rate, rate * _SAVED_S) for f, rate in _BYTES_PER_S.items()}

    def launch(self, controls: Channels, step: int) -> None:
        """It flies on with these until its pilot has heard of it."""
        self.life, self.wants_launch = self.life % (2**15 - 1) + 1, False
        self._rows, self._held, self._held_step = {}, as_sent(controls), step

    def take(self, sticks: Sticks, step: int) -> None:
        """`step` is the next that the host will take."""
        self._senders[Feed.PICTURE].arrived_step = sticks.picture_step
        self._senders[Feed.STATE].arrived_step = sticks.state_step
        self._lateness = max(self._lateness, min(step - sticks.stamp, 2**15 - 1))
        if sticks.life != self.life or not self.life:
            return
        for at, row in enumerate(sticks.rows, sticks.first_step):
            if step <= at < step + _MOST_AHEAD_STEPS:
                self._rows[at] = row
            elif self._held_step < at < step:  # too late for its step, but the newest that there is
                self._held, self._held_step = row, at

    def controls(self, steps: range) -> NDArray[np.float16]:
        rows = []
        for step in steps:
            if step in self._rows:
                self._held, self._held_step = self._rows.pop(step), step
            rows.append(self._held.copy())
            if step - self._held_step > _HELD_STEPS:
                rows[-1][_LET_GO] = 0.0
        return np.array(rows)

    def take_lateness(self) -> int:
        """The worst since it was last asked for, in steps."""
        lateness, self._lateness = self._lateness, NO_NEWS
        return lateness

    def has_room(self, feed: Feed, now_s: float) -> bool:
        return self._budgets[feed].has_any(now_s)

    def update(self, update: Update) -> None:
        for shard in self._senders[update.feed].shards(update):
            self._budgets[update.feed].spend(len(shard) + _WRAPPING_BYTES)
            self.link.post(shard)
