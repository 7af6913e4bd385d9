"""The page for the sound."""

from engine.game.shell.settings import SettingsFile
from systems.render.menu.rows import Choice, Page, Row, Slider


def sound_page(settings: SettingsFile) -> Page:
    def rows() -> list[Row]:
        sound, setter = settings.now.sound, settings.setter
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
