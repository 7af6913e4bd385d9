"""The `schema` command."""

from pathlib import Path
from typing import Annotated

import typer

from components.base.storage.guard import declare_outputs
from engine.cli.options import AsJson
from engine.cli.output import print_json, print_raw, print_table


def schema(
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A file to write it to.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the JSON Schema of an aircraft's file, for a text editor's completion."""
    from aircraft.schema import schema_text
    from components.base.storage.files import write_atomically

    if out is None:
        print_raw(schema_text().encode())
        return
    declare_outputs(out)
    with write_atomically(out) as file:
        file.write(schema_text().encode())
    if as_json:
        print_json({"path": str(out)})
    else:
        print_table([("Saved", str(out))])
