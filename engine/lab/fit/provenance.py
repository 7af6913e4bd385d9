"""The fitted bundle: its figures rounded, and each change marked with where it came from."""

from typing import Any

from aircraft.edits.values import Json
from aircraft.value_paths import Steps
from engine.lab.fit.adjustable import Adjustable, Edit
from engine.lab.fit.findings import Finding

_LONGEST_NAME, _LONGEST_NAMES = 120, 300


def path_of(aircraft: Adjustable, steps: Steps) -> str:
    """As `--change` takes it."""
    if steps[0] == "entities":
        steps = (aircraft.bundle.entities[int(steps[1])].id, *steps[2:])
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps)[1:]


def marked_source(
    aircraft: Adjustable, edits: list[Edit], findings: list[Finding], logs: str
) -> Json:
    source = aircraft.source(edit._replace(content=_rounded(edit.content)) for edit in edits)
    marks = {}
    for edit in edits:
        own = [findings[index] for index in edit.values]
        marks[path_of(aircraft, edit.steps)[-_LONGEST_NAME:]] = {
            "status": "calculated" if all(each.is_sure for each in own) else "estimated",
            "note": " ".join([f"Fitted to {logs[:_LONGEST_NAMES]}.", *map(_sentence, own)]),
        }
    return source | {"provenance": source.get("provenance", {}) | marks} if marks else source


def _sentence(finding: Finding) -> str:
    change = f"{finding.figure(finding.before)} to {finding.figure(finding.after)}"
    doubt = f": {finding.reason}" if finding.reason else ""
    return f"The {finding.name} went from {change}, and may be from {finding.range}{doubt}."


def _rounded(content: Any) -> Any:
    return list(map(_rounded, content)) if isinstance(content, list) else float(f"{content:.4g}")
