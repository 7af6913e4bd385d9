"""Reading JSON as people really save it, and writing files whole or not at all."""

import json
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import orjson

from components.base.errors import InputError

MAX_JSON_BYTES = 16 * 2**20
MAX_JSON_VALUES = 1_000_000
MAX_JSON_DEPTH = 32

# Strings are matched first so that what looks like a comment or a comma inside one is kept.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf'((?:[^"/]++|{_STRING})++)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_TRAILING_COMMA = re.compile(rf'((?:[^",]++|{_STRING}|,(?!\s*+[\]}}]))++)|,')


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise InputError(f"{path}: can't be read: {error.strerror}. Check the path.") from None
    if len(data) > most:
        raise InputError(f"{path}: is larger than {most // 2**20} MB, the limit.")
    return data


def read_json(path: Path) -> Any:
    """The value in a JSON file, which may have any Unicode encoding, comments and last commas."""
    data = read_bytes(path, MAX_JSON_BYTES)
    if excess := json_excess(data):
        raise InputError(f"{path}: {excess}")
    text = _decode(data, path)
    if not text.strip():
        raise InputError(f"{path}: is empty. It should hold one JSON object.")
    for pattern in (_COMMENT, _TRAILING_COMMA):
        text = pattern.sub(lambda match: match[1] or re.sub(r"\S", " ", match[0]), text)
    try:
        value = orjson.loads(text)
        _limit_depth(value, path)
        json.loads(text, object_pairs_hook=_refuse_repeats)  # orjson keeps the last in silence
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cure = "Check the commas, quotes and brackets."
        if re.search(r"\d,\d", text[max(error.pos - 2, 0) : error.pos + 2]):
            cure = "Write numbers with a decimal point, not a comma."
        raise InputError(f"{path}: {place}: not valid JSON: {error.msg}. {cure}") from None
    except KeyError as error:
        raise InputError(f"{path}: {error.args[0]} Keep one of them.") from None
    return value


def json_excess(data: bytes) -> str | None:
    """Why it is too much to read, if it is. Counting marks is far quicker than parsing."""
    if len(data) > MAX_JSON_BYTES:
        return f"is larger than {MAX_JSON_BYTES // 2**20} MB, the limit."
    if sum(map(data.count, (b",", b"[", b"{", b"/"))) > MAX_JSON_VALUES:
        return f"has more than {MAX_JSON_VALUES:,} values, the limit."
    return None


def _limit_depth(value: Any, path: Path) -> None:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        owners = (each for each in level if isinstance(each, dict | list))
        level = [v for each in owners for v in (each.values() if isinstance(each, dict) else each)]
    if level:
        raise InputError(f"{path}: is nested too deeply. The limit is {MAX_JSON_DEPTH} levels.")


def _decode(data: bytes, path: Path) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}: line {line}: not Unicode text. Save it as UTF-8.") from None


def _refuse_repeats(pairs: list[tuple[str, Any]]) -> None:
    if len(dict(pairs)) == len(pairs):
        return
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            names = [name for k, name in pairs if k == "id" != key]
            owner = f" in entity {names[0]!r:.130}" if names else ""
            raise KeyError(f"the key {key!r:.130} is given twice{owner}.")


@contextmanager
def write_atomically(path: Path) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of `path` only once it is complete.

    A link is followed, and a pipe or a device is written as it is.
    """
    try:
        is_special = path.exists() and not path.is_file()
        with path.open("wb") if is_special else _replacing(Path(os.path.realpath(path))) as file:
            yield file
    except OSError as error:
        raise unwritable(path, error) from None


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def turn_at(folder: Path) -> Iterator[None]:
    """Other copies wait. Where there are no locks, only a save at the same instant can be lost."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                held.callback(os.close, handle := os.open(folder, os.O_RDONLY))
                fcntl.flock(handle, fcntl.LOCK_EX)
        yield


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(f"{path}: can't be written: {error.strerror}. Choose another place.")
