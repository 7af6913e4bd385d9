"""Refits `blades.FITTED`: `uv run -m benchmarks.validation.fit_blades [DATA_FOLDER]`."""

from benchmarks.validation.options import parser
from benchmarks.validation.propellers import apc_sweeps, fit
from systems.physics.propulsion.blades import FITTED


def main() -> None:
    section = fit(apc_sweeps(parser(__doc__).parse_args().data))
    for name, value, present in zip(section._fields, section, FITTED):
        print(f"{name}: float = {value:.3g}  # now {present}")


if __name__ == "__main__":
    main()
