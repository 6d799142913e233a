"""A log's verbs beside gzip, and the alarms of `diff`: logs.py BUILD"""

import runpy
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import Iterable

from timing import Argument, heading, measure, median, row

SHOP = runpy.run_path(str(Path(__file__).resolve().parents[2] / "examples/shop_log.py"))
FIRST_DAY = date(2027, 1, 4)
LINES, DAYS, LINES_A_DAY = 10 ** 6, 100, 5000


def write(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w") as log:
        log.writelines(f"{line}\n" for line in lines)
    return path


def time_verbs(name: str, command: Path, log: Path) -> None:
    store = log.with_suffix(".db")
    gzip = median(lambda: measure("gzip", "-6", "--stdout", log)).cpu_seconds
    verbs: list[list[Argument]] = [
        ["learn", log], ["parse", log], ["parse", log, "--only-new"], ["parse", log, "--json"],
        ["templates"], ["export", "--to", "regex"]]
    for verb, *arguments in verbs:
        cost = measure(command, verb, store, *arguments)
        size = f"{store.stat().st_size / log.stat().st_size:.2f}" if verb == "learn" else ""
        row(name, " ".join(str(word) for word in (verb, *arguments) if word != log),
            f"{cost.cpu_seconds / gzip:.2f}", f"{cost.mebibytes:.0f}", size)


def count_alarms(command: Path, folder: Path, factor: float) -> int:
    """Each day is taken back if it was changed, so that the next has an ordinary past."""
    store, alarms = folder / f"{factor}.db", 0
    for number in range(DAYS + 1):
        statements = list(SHOP["STATEMENTS"])
        changed = number % len(statements)
        if number:
            statements[changed] = (statements[changed][0] * factor, *statements[changed][1:])
        records = SHOP["records"](FIRST_DAY + timedelta(number), LINES_A_DAY, False, statements)
        measure(command, "learn", store, write(folder / "day.log", (text for text, _ in records)))
        if number:
            alarms += subprocess.run([command, "diff", store, "--exit-code"], check=False,
                                     stdout=subprocess.DEVNULL).returncode == 1
        if number and factor != 1:
            measure(command, "revert", store, 1)
    return alarms


def main() -> None:
    command = Path(sys.argv[1]) / "gramstore"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        heading(f"A log of {LINES:,} records", "lines", "verb", "CPU, against gzip -6", "peak MiB",
                "file, against the text")
        records = [text for text, _ in SHOP["records"](FIRST_DAY, LINES)]
        time_verbs("with headers", command, write(folder / "whole.log", records))
        time_verbs("messages alone", command, write(
            folder / "bare.log", (text.split("\n")[0].split(": ", 1)[1] for text in records)))
        heading(f"`diff --exit-code` on {DAYS} days of {LINES_A_DAY:,} records", "days", "alarms")
        for days, factor in ("unchanged", 1), ("one template doubled", 2), ("one gone", 0):
            row(days, str(count_alarms(command, folder, factor)))


if __name__ == "__main__":
    main()
