"""A bundle's JSON or text as it may leave the machine, with its paths cut to their files' names."""

import re

from aircraft.edits.values import Json

_PATH_KEYS = r"\$schema|from|motor|propeller|airfoil"
_FOLDERS = r'(?!https?:)[^"\n]*[/\\](?!")'
_IN_TEXT = re.compile(rf'("(?:{_PATH_KEYS})"\s*:\s*"){_FOLDERS}', re.IGNORECASE)


def text_without_paths(text: str) -> str:
    return _IN_TEXT.sub(r"\1", text)


def source_without_paths(source: Json) -> Json:
    """Its links are written out already, which leaves the schema's."""
    return {
        key: re.sub(f"^{_FOLDERS}", "", value)
        if key.lower() == "$schema" and isinstance(value, str)
        else value
        for key, value in source.items()
    }
