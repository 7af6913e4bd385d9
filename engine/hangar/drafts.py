"""A draft as JSON: reading it, writing it, and finding what is wrong with it."""

import hashlib
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from aircraft.bundle import Bundle
from aircraft.edits.values import Json, checked
from aircraft.form_fields import Shape, in_proper_case
from aircraft.links import with_linked_files
from aircraft.value_paths import Steps
from components.base.definition import MistakeError
from components.base.errors import InputError
from components.base.storage import attachments
from components.base.storage.files import read_json, write_json
from engine.hangar.storage import DRAFT_FORMAT, Home


class Problem(NamedTuple):
    """Why a draft isn't a valid aircraft."""

    message: str
    """The place and the cause."""
    cause: str
    """The cause alone, to show beside the field."""
    steps: Steps = ()
    """Such as ("entities", 1, "surface", "span_m"). Empty if no one value is at fault."""


class Version(NamedTuple):
    source: Json
    problem: Problem | None
    valid: Json
    bundle: Bundle


def version_after(source: Json, last: Version) -> Version:
    try:
        return Version(source, None, source, checked(source))
    except MistakeError as error:
        problem = Problem(error.place + error.cause, error.cause, error.steps)
    except InputError as error:
        problem = Problem(str(error), str(error))
    return last._replace(source=source, problem=problem)


def plain(source: Json) -> Json:
    """As it will be when it is read back: lists for tuples, and null for what is not a number."""
    try:
        stored: Json = orjson.loads(orjson.dumps(source, default=_as_json))
    except orjson.JSONEncodeError as error:
        raise InputError(f"That value can't be stored: {error}.") from None
    return stored


def _as_json(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value.tolist()


def read_source(path: Path) -> Json:
    source = with_linked_files(read_json(path), path)
    if not isinstance(source, dict):
        raise InputError(f"{path}: should be an object in braces.")
    return spelt(plain(source))


def spelt(source: Json) -> Json:
    proper: Json = in_proper_case(source, (Shape("model", model=Bundle),))
    return proper


def digest(source: Json | None) -> str | None:
    if source is None:
        return None
    return hashlib.sha256(orjson.dumps(source, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def write_draft(home: Home, members: Json) -> None:
    data = orjson.dumps({"format": DRAFT_FORMAT} | members, default=_as_json)
    attachments.keep(data)
    write_json(home.draft, data)
