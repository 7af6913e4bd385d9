"""The `import` command."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from components.base.errors import InputError
from components.base.storage.guard import declare_outputs
from engine.cli.options import AsJson
from engine.cli.output import print_json, print_table

Files = Annotated[
    list[Path],
    typer.Argument(
        metavar="FILE...",
        help="One file; or an airfoil's polars, a propeller's tables, or AVL's shape and masses.",
    ),
]
Out = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The file to write. By default it goes to your folder."),
]


def import_files(files: Files, out: Out = None, as_json: AsJson = False) -> None:
    """Bring in an aircraft, an airfoil, a propeller or a motor test from another program."""
    from aircraft.importing.importer import import_file
    from components.base.storage.files import write_json

    imported = import_file(*files)
    out = out or _usual_path(imported.kind, files[0].stem)
    declare_outputs(out)
    write_json(out, imported.text().encode())
    warnings = [*imported.warnings, *_clashes(out, files[0].stem)]
    if as_json:
        print_json({"kind": imported.kind, "warnings": warnings, "output": str(out)})
    else:
        rows = (("Warning", warning) for warning in warnings)
        print_table([(imported.kind.capitalize(), str(out)), *rows])


def _usual_path(kind: str, stem: str) -> Path:
    """In the user's folder, where an aircraft doesn't take the place of a bundled one."""
    from aircraft.links import FOLDERS
    from aircraft.registry import AIRCRAFT
    from components.base.storage.folders import user_folder

    if kind == "aircraft" and stem.casefold() in AIRCRAFT.bundled_paths():
        stem += "-2"
    path = user_folder() / FOLDERS.get(kind, "aircraft") / f"{stem}.json"
    if os.path.lexists(path):
        raise InputError(f"{path}: exists already. To replace it, name it with -o.")
    return path


def _clashes(out: Path, stem: str) -> Iterator[str]:
    from aircraft.registry import AIRCRAFT, AIRFOILS

    folder, name = os.path.realpath(out.parent), out.stem
    if folder == os.path.realpath(AIRFOILS.users_folder()) and name in AIRFOILS.hidden_names():
        yield (
            f"A bundled airfoil is named {name!r} too. Your own aircraft that name it will use "
            "this one, and the bundled aircraft keep theirs."
        )
    elif folder == os.path.realpath(AIRCRAFT.users_folder()):
        if name in AIRCRAFT.hidden_names():
            yield f"It takes the place of the bundled aircraft {name!r}, until you remove it."
        elif stem.casefold() in AIRCRAFT.bundled_paths():
            yield f"A bundled aircraft is named {stem.casefold()!r}, so this one is {name!r}."
