"""The card that says what a lesson or a challenge asks for now, and how it stands."""

from components.base.math.scalars import clamp
from systems.render.graphics.entity import Entity
from systems.render.picture import Objective
from systems.render.ui.inks import AMBER, FAINT, GREEN, MUTED
from systems.render.ui.shapes import Plate
from systems.render.ui.text import Label, plain

_PAD, _BAR = 0.016, 0.016
_LONGEST = 300  # letters, which keep it in the upper half of the screen


class ObjectiveCard:
    """It hangs in a top corner, clear of the aircraft and of the ground that lies ahead."""

    WIDTH = 0.46

    def __init__(self, parent: Entity) -> None:
        self.entity = card = Entity(parent, "objective")
        self.room = 0.0
        """Its height with a line of advice, so that what is under it holds still."""
        self._plate = Plate(card, (0, 0, 0, 0))
        self._lines = (
            Label(card, (_PAD, 0), 0.019, is_bold=True),
            Label(card, (_PAD, 0), 0.019, ink=MUTED),
            Label(card, (_PAD, 0), 0.023),
            Label(card, (_PAD, 0), 0.023, ink=AMBER, is_bold=True),
        )
        for label in self._lines:
            label.wrap(self.WIDTH - 2 * _PAD)
        self._track, self._bar = (
            Plate(card, (0, 0, 0, 0), FAINT),
            Plate(card, (0, 0, 0, 0), GREEN),
        )

    def show(self, objective: Objective | None) -> None:
        self.entity.visible = objective is not None
        self.room = 0.0
        if objective is None:
            return
        height = 0.01
        texts = (objective.title, objective.figures, objective.words, objective.advice)
        for label, text in zip(self._lines, texts):
            label.say(plain(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"))
            label.y = -height - label.size
            height += label.height + 0.002 if text else 0.0
        has_bar, length = objective.share is not None, self.WIDTH - 2 * _PAD
        self._track.fill(_PAD, -height - 0.011, length * has_bar, 0.007)
        self._bar.fill(_PAD, -height - 0.011, length * clamp(objective.share or 0, 0, 1), 0.007)
        height += 0.008 + _BAR * has_bar
        self._plate.fill(0, -height, self.WIDTH, height)
        self.room = height + (0.0 if objective.advice else 1.3 * 0.023 + 0.002)
