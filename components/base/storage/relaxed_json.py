"""JSON as people write it, with comments and last commas, within limits."""

import re
from collections import Counter
from typing import Any

import rapidjson

from components.base.errors import InputError

MAX_JSON_BYTES = 16 * 2**20
MAX_JSON_VALUES = 1_000_000
MAX_JSON_DEPTH = 32

_TOO_DEEP = f"is nested too deeply. The limit is {MAX_JSON_DEPTH} levels."


class _Members(list[tuple[str, Any]]):
    """An object's, while they may still repeat a key."""


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> _Members:
        return _Members()

    def end_object(self, members: _Members) -> dict[str, Any]:
        if len(unique := dict(members)) < len(members):
            key = Counter(key for key, _ in members).most_common(1)[0][0]
            owner = f" in entity {unique['id']!r:.130}" if key != "id" and "id" in unique else ""
            raise InputError(f"the key {key!r:.130} is given twice{owner}. Keep one of them.")
        return unique


_decode = _Decoder(
    parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS, number_mode=rapidjson.NM_NONE
)


def json_excess(data: bytes) -> str | None:
    """Why it is too much to read, if it is. Counting marks is far quicker than parsing."""
    if len(data) > MAX_JSON_BYTES:
        return f"is larger than {MAX_JSON_BYTES // 2**20} MB, the limit."
    if sum(map(data.count, (b",", b"[", b"{", b"/"))) > MAX_JSON_VALUES:
        return f"has more than {MAX_JSON_VALUES:,} values, the limit."
    return None


def parse_json(text: str, source: str) -> Any:
    if not text.strip():
        raise InputError(f"{source}: is empty. It should hold one JSON object.")
    try:
        value = _decode(text)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    except RecursionError:
        raise InputError(f"{source}: {_TOO_DEEP}") from None
    except ValueError as error:
        raise InputError(f"{source}: {_explained(error, text)}") from None
    if _is_too_deep(value):
        raise InputError(f"{source}: {_TOO_DEEP}")
    return value


def _explained(error: ValueError, text: str) -> str:
    if not (match := re.fullmatch(r"Parse error at offset (\d+): (.*)", str(error))):
        return "not valid JSON: a number or an escape is out of range. Correct it."
    before = text.encode()[: int(match[1])].decode(errors="ignore")
    line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
    cure = "Check the commas, quotes and brackets."
    if re.search(r"\d,\d", text[max(len(before) - 2, 0) : len(before) + 2]):
        cure = "Write numbers with a decimal point, not a comma."
    return f"line {line}, column {column}: not valid JSON: {match[2]} {cure}"


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        owners = (each for each in level if isinstance(each, dict | list))
        level = [v for each in owners for v in (each.values() if isinstance(each, dict) else each)]
    return bool(level)
