"""Reruns the papers' experiments: reproduce.py BUILD DATA [EXPERIMENT...]"""

import sys
import tempfile
from pathlib import Path

import egrids
import emile
from lab import Lab

EXPERIMENTS = {experiment.__name__: experiment for experiment in (
    egrids.curves, egrids.lengths, egrids.dyck_search, egrids.incremental, egrids.forecasts,
    egrids.tags, emile.table_9, emile.students, emile.abstracts, emile.bible_growth,
    emile.table_12)}


def main(arguments: list[str]) -> None:
    if len(arguments) < 2 or not set(arguments[2:]) <= set(EXPERIMENTS):
        sys.exit(f"{__doc__}\nThe experiments are: {' '.join(EXPERIMENTS)}")
    with tempfile.TemporaryDirectory() as scratch:
        lab = Lab(Path(arguments[0]).resolve(), Path(arguments[1]), Path(scratch))
        for name in arguments[2:] or EXPERIMENTS:
            EXPERIMENTS[name](lab)
    print(f"The tables and plots are in {lab.results}")


if __name__ == "__main__":
    main(sys.argv[1:])
