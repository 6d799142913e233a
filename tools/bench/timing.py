"""Runs programs under GNU time, and prints tables."""

import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

Argument = str | Path | int


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mebibytes: float

    def cells(self) -> list[str]:
        return [f"{self.seconds:.3f}", f"{self.cpu_seconds:.3f}", f"{self.mebibytes:.0f}"]


COST_COLUMNS = ["wall s", "CPU s", "peak MiB"]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(*command: Argument) -> Cost:
    """A child of Python would report Python's memory as its own; one of `time` does not."""
    with tempfile.NamedTemporaryFile("r") as usage:
        start, cpu_before = time.perf_counter(), cpu_of_children()
        done = subprocess.run(["time", "-o", usage.name, "-f", "%M", *map(str, command)],
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, text=True, check=False)
        seconds = time.perf_counter() - start
        if done.returncode:
            raise SystemExit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
        return Cost(seconds, cpu_of_children() - cpu_before, int(usage.read()) / 1024)


def median(run: Callable[[], Cost], times: int = 3) -> Cost:
    return sorted(run() for _ in range(times))[times // 2]


def copy_to_disk(source: Path, target: Path) -> Path:
    """Flushed, so that the next commit does not pay for the copy."""
    subprocess.run(["cp", source, target], check=True)
    os.sync()
    return target


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
