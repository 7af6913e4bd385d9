"""The `import` command."""

from pathlib import Path
from typing import Annotated

import typer

from components.base.errors import InputError
from engine.cli.options import AsJson, refuse_to_overwrite
from engine.cli.output import print_json, print_table

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...", help="One file, or an airfoil's polars, or a propeller's tables."
    ),
]
Out = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The file to write. By default it goes to your folder."),
]


def import_files(files: Files, out: Out = None, as_json: AsJson = False) -> None:
    """Bring in an aircraft, an airfoil, a propeller or a motor test from another program."""
    from aircraft.importing import import_file
    from aircraft.links import FOLDERS
    from components.base.files import write_atomically
    from components.base.folders import user_folder

    refuse_to_overwrite(files, [out])
    imported = import_file(*files)
    if out is None:
        out = user_folder() / FOLDERS.get(imported.kind, "aircraft") / f"{files[0].stem}.json"
        if out.exists():
            raise InputError(f"{out}: exists already. To replace it, name it with -o.")
    with write_atomically(out) as file:
        file.write(imported.text().encode())
    if as_json:
        print_json({"kind": imported.kind, "warnings": imported.warnings, "output": str(out)})
    else:
        warnings = (("Warning", warning) for warning in imported.warnings)
        print_table([(imported.kind.capitalize(), str(out)), *warnings])
