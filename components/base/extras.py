"""The optional libraries, and how to get them."""

import sys
from importlib.metadata import requires


def install_command(extra: str) -> str:
    """By the libraries' own names, since Propwash isn't on an index and its name may be taken."""
    lines = (line.partition(";") for line in requires("propwash") or ())
    wanted = (f'"{library.strip()}"' for library, _, marker in lines if repr(extra) in marker)
    return f'uv pip install --python "{sys.executable}" {" ".join(wanted)}'
