"""Large batches, beside gzip, and how long they keep a reader waiting: streams.py BUILD"""

import random
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import corpora
from timing import Cost, heading, measure, row

MILLION = 10 ** 6
EVENTS = (
    "INFO gate[{pid}]: accepted key for user{small} from 10.0.{small}.{small} port {large}",
    "INFO web[{pid}]: GET /orders/{large} answered with 200 in {small} ms",
    "INFO store[{pid}]: received block blk_{large}{large} of size {large}",
    "WARN store[{pid}]: slow write to /data/{small}/part-{large}, retrying",
    "INFO cron[{pid}]: session closed for user root",
    "ERROR web[{pid}]: upstream timed out while reading the response header",
)


def write_log(path: Path, count: int) -> Path:
    draw = random.Random(1)
    with path.open("w") as log:
        for second in range(0, count, 100):
            stamp = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(1_800_000_000 + second // 100))
            for event in draw.choices(EVENTS, k=100):
                message = event.format(pid=400 + second // MILLION, small=draw.getrandbits(8),
                                       large=draw.getrandbits(16))
                log.write(f"{stamp} {message}\n")
    return path


def learn_while_reading(command: Path, store: Path, batch: Path) -> tuple[Cost, float]:
    """The batch's cost, and the longest that a query took meanwhile."""
    waits, is_over = [0.0], threading.Event()

    def read() -> None:
        while not is_over.wait(0.02):
            start = time.perf_counter()
            with closing(sqlite3.connect(store, timeout=60)) as connection:
                connection.execute("SELECT max(version) FROM versions").fetchall()
            waits.append(time.perf_counter() - start)

    reader = threading.Thread(target=read)
    reader.start()
    try:
        return measure(command, "learn", store, batch), max(waits)
    finally:
        is_over.set()
        reader.join()


def report(name: str, command: Path, first: Path, batch: Path) -> None:
    store = batch.with_suffix(".db")
    measure(command, "learn", store, first)
    gzip = measure("gzip", "-6", "--stdout", batch)
    cost, wait = learn_while_reading(command, store, batch)
    row(name, f"{cost.cpu_seconds / gzip.cpu_seconds:.2f}", f"{cost.mebibytes:.0f}",
        f"{store.stat().st_size / batch.stat().st_size:.2f}", f"{wait:.2f}")
    store.unlink()


def main() -> None:
    command = Path(sys.argv[1]) / "gramstore"
    heading("One large batch", "batch", "CPU, against gzip -6", "peak MiB",
            "file, against the text", "a reader's longest wait, s")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        first = write_log(folder / "first.log", 1000)
        for millions in (1, 10):
            report(f"{millions} million log lines", command, first,
                   write_log(folder / "batch.log", millions * MILLION))
        bible = [verse for book in corpora.bible_books() for verse in book]
        text = corpora.large(bible, 10)
        (folder / "first.txt").write_text("\n".join(text[:1000]) + "\n")
        (folder / "batch.txt").write_text("\n".join(text[1000:]) + "\n")
        report(f"{corpora.token_count(text) // MILLION} million tokens of prose", command,
               folder / "first.txt", folder / "batch.txt")


if __name__ == "__main__":
    main()
