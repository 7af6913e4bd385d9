"""Cutting private paths out of what may leave the machine. The cuts differ in what they spare."""

import re
from typing import Any

_HIDDEN = "<path>"

_CLAUSE_ENDS = re.compile(r"(: |\n)")
_SLASH_IN_A_PATH = re.compile(r"[\\/][^\s:]")

_ROOT = r"(?:[A-Za-z]:|~|\.\.)?[\\/](?=\S)"
# A folder's name may hold spaces and quotes, so a path runs on to its clause's last slash.
_ROOTED_PATH = re.compile(rf"""(?<![^\s='"(]){_ROOT}((?:(?!: ).)*)""")

_LINK_KEYS = r"\$schema|from|motor|propeller|airfoil|skin|file|picture"
_FOLDERS = r'(?!https?:)[^"\n]*[/\\](?!")'
_LINKS_FOLDERS = re.compile(rf'("(?:{_LINK_KEYS})"\s*:\s*"){_FOLDERS}', re.IGNORECASE)


def without_paths(text: str) -> str:
    """For any text at all: the whole of each clause that may hold a path goes."""
    clauses = _CLAUSE_ENDS.split(text)
    return "".join(_HIDDEN if _SLASH_IN_A_PATH.search(clause) else clause for clause in clauses)


def without_folders(message: str) -> str:
    """For our own messages. It spares files' names, and units such as m/s."""

    def cut(path: re.Match[str]) -> str:
        rest = re.split(r"[\\/]", path[1])[-1]
        return rest if re.search(r"\.\w", rest) else _HIDDEN

    return _ROOTED_PATH.sub(cut, message)


def is_rooted(word: str) -> bool:
    """It begins as a path does that leaves the working folder."""
    return re.match(_ROOT, word) is not None


def bundle_text_without_folders(text: str) -> str:
    """Only its links are cut, so that it still loads beside their files."""
    return _LINKS_FOLDERS.sub(r"\1", text)


def bundle_without_folders(source: dict[str, Any]) -> dict[str, Any]:
    """Its links are written out already, which leaves the schema's and those to missing files."""

    def cut(key: str, value: Any) -> Any:
        if isinstance(value, dict):
            return bundle_without_folders(value)
        if isinstance(value, list):
            return [cut(key, item) for item in value]
        is_link = isinstance(value, str) and re.fullmatch(_LINK_KEYS, key, re.IGNORECASE)
        return re.sub(f"^{_FOLDERS}", "", value) if is_link else value

    return {key: cut(key, value) for key, value in source.items()}
