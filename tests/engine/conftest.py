import json
import sys

import pytest

from engine.cli import main


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs the command line in this process, and gives its exit code, output and errors."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["propwash", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, errors = capsys.readouterr()
        return stopped.value.code, json.loads(out) if "--json" in arguments and out else out, errors

    return run
