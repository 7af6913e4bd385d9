"""Refits `FITTED_BLADE`: `uv run -m benchmarks.validation.fit_blades [DATA_FOLDER]`."""

from benchmarks.validation.options import parser
from benchmarks.validation.propellers import fit
from benchmarks.validation.stalled_propellers import fitted_sets
from systems.physics.fitted import FITTED_BLADE


def main() -> None:
    section = fit(fitted_sets(parser(__doc__).parse_args().data))
    for name, value, present in zip(section._fields, section, FITTED_BLADE):
        print(f"{name}: float = {value:.3g}  # now {present}")


if __name__ == "__main__":
    main()
