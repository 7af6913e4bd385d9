"""The card that says what a lesson or a challenge asks for now, and how it stands."""

from components.base.scalars import clamp
from systems.render import gpu
from systems.render.overlay import AMBER, FAINT, GREEN, MUTED, Label, Plate, plain
from systems.render.picture import Objective

_WIDTH, _PAD, _LINE = 0.9, 0.02, 0.032


class ObjectiveCard:
    """It is low on the screen, where it hides neither the aircraft nor what lies ahead."""

    def __init__(self, parent: gpu.Node) -> None:
        self._node = node = gpu.group(parent, "objective")
        self._plate = Plate(node, (0, 0, 0, 0))
        self._heading = Label(node, (0, -0.028), 0.019, ink=MUTED, align="centre", is_bold=True)
        self._words = Label(node, (0, -0.062), 0.025, align="centre")
        self._words.wrap(_WIDTH - 2 * _PAD)
        self._advice = Label(node, (0, 0), 0.023, ink=AMBER, align="centre", is_bold=True)
        self._track, self._bar = Plate(node, (0, 0, 0, 0), FAINT), Plate(node, (0, 0, 0, 0), GREEN)

    def show(self, objective: Objective | None, bottom: float) -> None:
        gpu.set_visible(self._node, objective is not None)
        if objective is None:
            return
        room = _WIDTH - 2 * _PAD
        self._heading.say_within(objective.heading, room)
        self._words.say(plain(objective.words))
        height = 0.044 + (self._words.height if objective.words else 0.0)
        self._advice.say_within(objective.advice, room)
        self._advice.node.set_y(-height - 0.018)
        height += _LINE * bool(objective.advice)
        has_bar = objective.share is not None
        self._track.fill(-room / 2, -height - 0.008, room * has_bar, 0.007)
        self._bar.fill(-room / 2, -height - 0.008, room * clamp(objective.share or 0, 0, 1), 0.007)
        height += 0.02 * has_bar
        self._plate.fill(-_WIDTH / 2, -height, _WIDTH, height)
        self._node.set_y(bottom + height)
