"""Measures what history and forgetting cost, in bytes and in time: history.py BUILD"""

import datetime
import random
import sys
import tempfile
from pathlib import Path

import corpora
from speed import Bench, first_row, megabytes, ratio, time_ratio
from timing import Cost, heading, measure, median, row

WINDOW_DAYS, DAILY_VERSES = 30, 100
YOUNG_SENTENCES = 200


def versions_and_forgetting(bench: Bench) -> None:
    text = bench.write("bible", bench.verses)
    _, learned = bench.learn("bible", text)
    files = [bench.write(f"book{number}", book) for number, book in enumerate(bench.books, 1)]
    store, _ = bench.learn("books", "--each-file", *files)
    ratio("the Bible in 66 versions, against its text", megabytes(store), megabytes(text), "MB")
    for what, arguments in [("forgetting a book", ["book19"]),
                            ("forgetting a name", ["--matching", "melchizedek"]),
                            ("erasing it", ["--matching", "melchizedek", "--erase"])]:
        time_ratio(f"{what}, against learning the Bible",
                   bench.run("forget", bench.scratch_copy(store), *arguments), learned)


def window(bench: Bench) -> None:
    store, sizes = bench.folder / "window.db", []
    shuffled = random.Random(1).sample(bench.verses, len(bench.verses))
    for day in range(300):
        verses = bench.write(f"day{day}", shuffled[day * DAILY_VERSES:][:DAILY_VERSES])
        date = datetime.date(2027, 1, 1) + datetime.timedelta(day)
        bench.run("learn", store, verses, "--window", f"{WINDOW_DAYS}d", "--date", str(date))
        sizes.append(megabytes(store))
    ratio(f"a window of {WINDOW_DAYS} days on day 300, against day 60", sizes[-1], sizes[59], "MB")


def young_store(bench: Bench) -> None:
    text = bench.write("young", corpora.utterances(YOUNG_SENTENCES))
    _, cost = bench.learn("young", text, "--batch-size", 1)
    row(f"each of a store's first {YOUNG_SENTENCES} sentences, as a batch",
        f"{cost.seconds / YOUNG_SENTENCES:.4f} s", "", "", "")


def commonest_members(bench: Bench) -> None:
    store, _ = bench.large
    largest, = first_row(store, "SELECT 'T' || type FROM phrase_member WHERE type > 0"
                                " GROUP BY type ORDER BY sum(length(counts)) DESC")
    for symbol in (largest, "S"):
        query = (f"SELECT expression, frequency FROM members WHERE type = '{symbol}'"
                 " ORDER BY frequency DESC, expression LIMIT 20")

        def ours() -> Cost:
            return bench.run("sql", store, query)

        time_ratio(f"the commonest members of {symbol} in the large text, against the stock shell",
                   median(ours), measure("sqlite3", store, query))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        heading("History", "measure", "ours", "against", "ratio", "ratio in CPU time")
        for part in (versions_and_forgetting, window, young_store, commonest_members):
            part(bench)


if __name__ == "__main__":
    main()
