"""Follows docs/tutorial.md: its JSON builds the file, and its commands print what it shows."""

import json
import re
import shlex

from typer.testing import CliRunner

from engine.cli.commands import app
from tests.support import ROOT


def test_the_tutorial_builds_an_aircraft_that_takes_off(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    source, printed = None, []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "json" and source is None:
            source = json.loads(block)
        elif language == "json":
            entities = [*source["entities"], *json.loads(f"[{block.rstrip().rstrip(',')}]")]
            source["entities"] = list({entity["id"]: entity for entity in entities}.values())
        (tmp_path / "sparrow.json").write_text(json.dumps(source))
        for command, shown in re.findall(r"^\$ propwash (.*)\n((?:[^$].*\n)*)", block, re.M):
            result = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
            assert result.exit_code == 0
            printed.append(" ".join(result.output.split()))
            for line in shown.splitlines():
                assert " ".join(line.split()) in printed[-1]
    _, tail_heavy, balanced, _, flight = printed
    assert "tail-heavy" in tail_heavy
    assert "heavy" not in balanced
    assert "takeoff" in flight
    assert "flying" in flight
