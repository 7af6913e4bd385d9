"""Where the outside data are."""

import argparse
from pathlib import Path

ROOT = Path(__file__).parents[2]
_NEEDED = ("airframes", "airfoils", "f16", "motors", "props", "spitfire", "stall", "uav")


def _data_folder(text: str) -> Path:
    missing = [name for name in _NEEDED if not Path(text, name).is_dir()]
    if missing:
        raise argparse.ArgumentTypeError(
            f"{text} lacks {', '.join(missing)}. The outside data are not part of Propwash: "
            "give the folder that holds them. docs/validation.md lists their sources."
        )
    return Path(text)


def parser(description: str | None) -> argparse.ArgumentParser:
    found = argparse.ArgumentParser(description=description)
    found.add_argument(
        "data",
        metavar="DATA_FOLDER",
        nargs="?",
        type=_data_folder,
        default=str(ROOT.parent / "shared" / "data"),
        help="by default ../shared/data, beside the checkout",
    )
    return found
