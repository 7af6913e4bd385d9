"""Fits `sport` to a real log, and the trainer to logs of secretly altered trainers."""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from aircraft.spawn import load_bundle
from benchmarks.fitting.logs import flown, noisy, save
from benchmarks.fitting.secrets import altered_trainer, miss, truths
from benchmarks.validation.options import ROOT, parser
from engine.cli.output import load_physics_visibly
from engine.lab import plot_style
from engine.lab.fit import wording
from engine.lab.fit.findings import SURE
from engine.lab.fit.fit import fit_aircraft
from engine.lab.fit.plot import draw_fit
from engine.lab.flight_log.reader import read_log

_TURBULENCES = ("none", "light", "moderate")


def real(data: Path, plots: Path) -> None:
    started_s = time.perf_counter()
    log = read_log(data / "logs/ultrastick25e-first-half.csv")
    fit = fit_aircraft(load_bundle("sport"), [log])
    print(f"The real log took {time.perf_counter() - started_s:.0f} s.")
    for line in wording.errors(fit.score):
        print("|", " | ".join(line), "|")
    for finding in fit.changes:
        print(f"{wording.title(finding)}: {wording.change(finding)}. {wording.certainty(finding)}")
    print(*(f"{name}: {words}" for name, words in wording.conditions(fit.days[0])), sep="\n")
    with plot_style.styled(12):
        plot_style.save(draw_fit(fit.score, "Sport"), plots / "validation-log.png")


def secret(seeds: range) -> None:
    trainer, rows = load_bundle("trainer"), defaultdict(list)
    for seed in seeds:
        source, turbulence = altered_trainer(seed), _TURBULENCES[seed % len(_TURBULENCES)]
        with tempfile.TemporaryDirectory() as folder:
            flight = noisy(flown(source, 120, seed, turbulence), seed)
            fit = fit_aircraft(trainer, [read_log(save(flight, Path(folder, "log.csv")))])
        truth = truths(source)
        for each in (each for each in fit.findings if not each.is_minor):
            rows[each.name].append((each, truth[each.name]))
    print("| Value | Given as found | Worst of those | Out by over 10% | Their middle miss |")
    for name, own in rows.items():
        found = [miss(each, each.after, truth) for each, truth in own if each.is_sure]
        far = [miss(e, e.after, truth) for e, truth in own if miss(e, e.before, truth) > SURE]
        worst, middle = f"{max(found):.0%}" if found else "", f"{median(far):.0%}" if far else ""
        print(f"| {name.capitalize()} | {len(found)} | {worst} | {len(far)} | {middle} |")
    covered = [each.least <= truth <= each.most for own in rows.values() for each, truth in own]
    print(f"The truth was in the stated range for {sum(covered)} of {len(covered)} values.")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--plots", type=Path, default=ROOT / "docs/images")
    arguments.add_argument("--secrets", type=int, default=18, help="how many trainers")
    options = arguments.parse_args()
    load_physics_visibly()
    real(options.data, options.plots)
    secret(range(options.secrets))


if __name__ == "__main__":
    main()
