"""The page for the sound."""

from typing import TYPE_CHECKING

from systems.render.menu.rows import Choice, Page, Row, Slider

if TYPE_CHECKING:
    from engine.game.game import Game


def sound_page(game: "Game") -> Page:
    def rows() -> list[Row]:
        sound, setter = game.settings.now.sound, game.settings.setter
        return [
            Slider("Volume", sound.volume, setter("sound.volume")),
            Choice(
                "Variometer",
                sound.variometer,
                setter("sound.variometer"),
                {"off": "Off", "auto": "For gliders", "on": "Always"},
                help="It beeps higher and faster as the aircraft climbs.",
            ),
        ]

    return Page("Sound", rows, backdrop="aircraft")
