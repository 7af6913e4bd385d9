"""A match's name tags and its table of scores."""

from components.base.math.vectors import norm
from systems.render.graphics.entity import Entity
from systems.render.hud.instruments.finder import sight
from systems.render.menu.state import WIDTH as MENU_WIDTH
from systems.render.picture import Picture, Standing
from systems.render.ui.inks import AMBER, MUTED, WHITE
from systems.render.ui.shapes import Plate
from systems.render.ui.text import Label
from systems.render.units import UNITS

_FARTHEST_M = 100_000.0
_ABOVE = 0.035
_GONE = (0.55, 0.6, 0.66, 1.0)
_COLUMNS = {"downs": "DOWNED", "hits": "HITS", "hits_taken": "TAKEN"}
_MOST_ROWS = 10
_ROW, _NAMES, _COLUMN, _PAD = 0.027, 0.17, 0.068, 0.014


class _Tag:
    def __init__(self, parent: Entity) -> None:
        self.entity = Entity(parent, "tag")
        self._plate = Plate(self.entity, (0, 0, 0, 0))
        self._words = Label(self.entity, (0, 0.009), 0.018, align="centre")

    def say(self, text: str) -> None:
        self._words.say(text)
        self._plate.fill(-self._words.width / 2 - 0.009, 0, self._words.width + 0.018, 0.029)


class NameTags:
    """Over every aircraft in sight but the pilot's own."""

    def __init__(self, parent: Entity) -> None:
        self._root = Entity(parent, "name tags")
        self._tags: list[_Tag] = []

    def show(self, picture: Picture, size: tuple[float, float]) -> None:
        frame, shot = picture.frame, picture.shot
        self._root.visible = bool(picture.pilots and frame and shot)
        if not (picture.pilots and frame and shot):
            return
        self._root.x = MENU_WIDTH / 2 if picture.menu else 0.0  # as the view is shifted
        self._tags += (_Tag(self._root) for _ in picture.pilots[len(self._tags) :])
        for slot, tag in enumerate(self._tags):
            is_ridden = slot == picture.slot and picture.view != "pilot"
            is_shown = slot < len(picture.pilots) and slot != picture.own_slot and not is_ridden
            if is_shown:
                at_m = frame.pose(frame.layout.flown_piece(slot)).position_m
                x, y, is_in_sight = sight(shot, at_m, size[0] / size[1])
                away_m = norm(at_m - shot.eye_m)
                if is_shown := is_in_sight and away_m < _FARTHEST_M:
                    distance = UNITS[picture.instruments.units].distance(away_m)
                    tag.say(f"{picture.pilots[slot]}  ·  {distance}")
                    tag.entity.position = (x * size[1], y * size[1] + _ABOVE)
            tag.entity.visible = is_shown


class ScoreTable:
    """Its entity is at its bottom right corner."""

    def __init__(self, parent: Entity) -> None:
        self.entity = Entity(parent, "scores")
        self._shown: tuple[Standing, ...] = ()

    def show(self, picture: Picture) -> None:
        if picture.standings == self._shown:
            return
        self._shown = picture.standings
        self.entity.destroy_children()
        if not self._shown:
            return
        gone = [each for each in self._shown if not each.is_here]
        dropped = gone[len(gone) - max(len(self._shown) - _MOST_ROWS, 0) :]
        rows = [each for each in self._shown if each not in dropped]
        width = _NAMES + len(_COLUMNS) * _COLUMN + 2 * _PAD
        Plate(self.entity, (-width, 0, width, (len(rows) + 1) * _ROW + _PAD))
        rights = [-_PAD - place * _COLUMN for place in reversed(range(len(_COLUMNS)))]
        y = len(rows) * _ROW + _PAD
        for x, title in zip(rights, _COLUMNS.values()):
            Label(self.entity, (x, y), 0.014, title, MUTED, "right", is_bold=True)
        for standing in rows:
            y -= _ROW
            ink = AMBER if standing.slot == picture.own_slot else WHITE
            ink = ink if standing.is_here else _GONE
            Label(self.entity, (_PAD - width, y), 0.019, ink=ink).say_within(standing.name, _NAMES)
            for x, key in zip(rights, _COLUMNS):
                Label(self.entity, (x, y), 0.019, str(getattr(standing, key)), ink, "right")
