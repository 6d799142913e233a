"""Times gramstore beside a peer: speed.py BUILD PART...

PEER and PEER_PARSE in the environment are shell commands in which {} stands for the text. The first
learns; the second learns and then parses. Without PEER the baseline is `xz -9`.
"""

import os
import shlex
import sqlite3
import sys
import tempfile
from contextlib import closing
from functools import cached_property
from pathlib import Path

import corpora
from timing import COST_COLUMNS, Argument, Cost, copy_to_disk, heading, measure, median, row

BATCH_VERSES = 100
SMALL_BATCHES = 1000
# The published methods are timed on the start of each text.
PAPER_METHOD_TOKENS = 50000


def megabytes(store: Path) -> float:
    return store.stat().st_size / 1e6


def first_row(store: Path, query: str) -> list[str]:
    with closing(sqlite3.connect(store)) as connection:
        return [str(value) for value in connection.execute(query).fetchone() or ["none"]]


class Bench:
    def __init__(self, build: Path, folder: Path) -> None:
        self.build, self.folder = build, folder
        self.books = corpora.bible_books()
        self.verses = [verse for book in self.books for verse in book]
        # Verses from all over the Bible, held back to be a small batch of new ones.
        step = len(self.verses) // BATCH_VERSES
        self.held_back = self.verses[step // 2::step][:BATCH_VERSES]
        held = set(self.held_back)
        self.others = [verse for verse in self.verses if verse not in held]
        self.batch = self.write("batch", self.held_back)

    def write(self, name: str, lines: list[str]) -> Path:
        path = self.folder / f"{name}.txt"
        path.write_text("".join(f"{line}\n" for line in lines))
        return path

    def run(self, *arguments: Argument) -> Cost:
        return measure(self.build / "gramstore", *arguments)

    def learn(self, name: str, *arguments: Argument, times: int = 1) -> tuple[Path, Cost]:
        store = self.folder / f"{name}.db"

        def afresh() -> Cost:
            store.unlink(missing_ok=True)
            return self.run("learn", store, *arguments)

        return store, median(afresh, times)

    def scratch_copy(self, store: Path) -> Path:
        return copy_to_disk(store, self.folder / "copy.db")

    def small_batch(self, store: Path) -> Cost:
        return median(lambda: self.run("learn", self.scratch_copy(store), self.batch), 5)

    @cached_property
    def large_lines(self) -> list[str]:
        return corpora.large(self.others, 10)

    @cached_property
    def large(self) -> tuple[Path, Cost]:
        return self.learn("large", self.write("large", self.large_lines))


def ratio(what: str, ours: float, other: float, unit: str) -> None:
    row(what, f"{ours:.1f} {unit}", f"{other:.1f} {unit}", f"{ours / other:.3f}", "")


def time_ratio(what: str, ours: Cost, other: Cost) -> None:
    row(what, f"{ours.seconds:.3f} s", f"{other.seconds:.3f} s",
        f"{ours.seconds / other.seconds:.3f}", f"{ours.cpu_seconds / other.cpu_seconds:.3f}")


def against_peer(bench: Bench, text: Path, store: Path, learned: Cost) -> None:
    def peer(command: str) -> Cost:
        return measure("sh", "-c", command.replace("{}", shlex.quote(str(text))))

    name = "the peer" if os.environ.get("PEER") else "xz -9"
    baseline = peer(os.environ.get("PEER") or "xz -9 -c {}")
    time_ratio(f"the Bible learned, against {name}", learned, baseline)
    ratio(f"its peak memory, against {name}", learned.mebibytes, baseline.mebibytes, "MiB")
    parsed = median(lambda: bench.run("parse", store, text))
    if os.environ.get("PEER_PARSE"):
        both = peer(os.environ["PEER_PARSE"])
        parsing = Cost(*(whole - learning for whole, learning in zip(both, baseline)))
        time_ratio("the Bible parsed, against the peer's parsing", parsed, parsing)
    else:
        time_ratio(f"the Bible parsed, against {name}", parsed, baseline)


def many_small_batches(bench: Bench) -> None:
    size = len(bench.verses) // (SMALL_BATCHES + 5)
    store, first = bench.learn("many", bench.write("part", bench.verses[:size]))
    costs = [first] + [
        bench.run("learn", store, bench.write("part", bench.verses[start:start + size]))
        for start in range(size, (SMALL_BATCHES + 4) * size, size)]
    tenth, last = (sorted(costs[number - 5:number + 4])[4] for number in (10, SMALL_BATCHES))
    time_ratio(f"batch {SMALL_BATCHES:,} of {size} verses, against batch 10", last, tenth)


def headlines(bench: Bench) -> None:
    heading("Headlines", "measure", "ours", "against", "ratio", "ratio in CPU time")
    text = bench.write("bible", bench.verses)
    store, learned = bench.learn("bible", text, times=3)
    against_peer(bench, text, store, learned)
    batch = bench.small_batch(bench.learn("others", bench.write("others", bench.others))[0])
    time_ratio("100 new verses, against learning the Bible", batch, learned)
    large_store, large = bench.large
    time_ratio("that batch in a store ten times the size", bench.small_batch(large_store), batch)
    _, tenth = bench.learn("tenth", bench.write("tenth", bench.large_lines[::10]), times=3)
    tokens = corpora.token_count(bench.large_lines)
    time_ratio(f"{tokens:,} tokens, against every tenth line", large, tenth)
    ratio("their peak memory", large.mebibytes, tenth.mebibytes, "MiB")
    files = [bench.write(f"book{number}", book) for number, book in enumerate(bench.books, 1)]
    by_book, books = bench.learn("books", "--each-file", *files, times=3)
    time_ratio("the Bible in 66 versions, against one", books, learned)
    ratio("its file", megabytes(by_book), megabytes(store), "MB")
    many_small_batches(bench)


def queries(store: Path) -> dict[str, str]:
    word_class, = first_row(store, "SELECT head FROM rules WHERE body = 'moses'")
    phrase_type, = first_row(
        store, "SELECT type FROM members WHERE expression = 'the earth' ORDER BY frequency DESC")
    largest, = first_row(store, "SELECT type FROM types ORDER BY rules * frequency DESC")
    context = first_row(store, "SELECT context FROM pairs LIMIT 1")[0].replace("'", "''")
    return {
        "members by word": "SELECT * FROM members WHERE expression = 'moses'",
        "members by phrase": "SELECT * FROM members WHERE expression = 'the earth'",
        "members of a word class": f"SELECT * FROM members WHERE type = '{word_class}'",
        "members of a phrase type": f"SELECT * FROM members WHERE type = '{phrase_type}'",
        "members of the largest type": f"SELECT * FROM members WHERE type = '{largest}'",
        "rules by type": f"SELECT * FROM rules WHERE head = '{phrase_type}'",
        "word_bigrams by word": "SELECT * FROM word_bigrams WHERE left_word = 'moses'",
        "pairs by context": f"SELECT * FROM pairs WHERE context = '{context}'",
        "all_pairs by context": f"SELECT * FROM all_pairs WHERE context = '{context}'",
        "gramstore_parse": "SELECT gramstore_parse('and god saw the earth .')",
        "gramstore_diff": "SELECT * FROM gramstore_diff(1, 2)",
    }


def time_verbs(bench: Bench, store: Path) -> None:
    def both(name: str, *arguments: Argument, library: tuple[Argument, ...] = ()) -> None:
        verb = name.split()[0]
        row(name, "command", *median(lambda: bench.run(verb, store, *arguments)).cells())
        row(name, "library", *median(
            lambda: measure(bench.build / "bench_library", verb, store, *library)).cells())

    one = bench.write("one", bench.verses[:1])
    both("parse one sentence", one, library=(one,))
    both("parse 100", bench.batch, library=(bench.batch,))
    both("generate 1,000", "-n", 1000)
    both("show S", "S")
    for verb in ("log", "types", "diff", "export"):
        both(verb)
    for name, query in queries(store).items():
        row(name, "command", *median(lambda: bench.run("sql", store, query)).cells())
        row(name, "sqlite3", *median(lambda: measure(
            "sqlite3", "-cmd", f".load {bench.build}/gramstore", store, query)).cells())
    for view in ("types", "rules", "word_bigrams"):
        row(f"all {view} at version 1", "command",
            *bench.run("sql", store, f"SELECT count(*) FROM {view}", "--at", 1).cells())
    for verb, *arguments in (["report"], ["check"], ["eval", "--sentences", str(bench.batch)],
                             ["name", "T1", "first"], ["revert", "2", "--only"],
                             ["prune", "--before", "2"]):
        row(verb, "command", *bench.run(verb, bench.scratch_copy(store), *arguments).cells())


def interfaces(bench: Bench) -> None:
    small, _ = bench.learn("genesis", bench.write("genesis", bench.books[0]))
    for title, first in (("Genesis", small), ("Ten times the Bible", bench.large[0])):
        heading(f"{title}, and 100 verses more", "verb or query", "through", *COST_COLUMNS)
        store = copy_to_disk(first, bench.folder / "two.db")
        row("learn 100", "command", *bench.run("learn", store, bench.batch).cells())
        row("learn 100", "library", *measure(bench.build / "bench_library", "learn",
                                             bench.scratch_copy(first), bench.batch).cells())
        time_verbs(bench, store)


def learn_and_parse(bench: Bench, name: str, lines: list[str], method: str) -> None:
    text = bench.write("text", lines)
    store, learned = bench.learn("kind", text, "--method", method)
    tokens, rules = first_row(store, "SELECT tokens, rules FROM versions")
    row(name, method, f"{int(tokens):,}", *learned.cells(), f"{megabytes(store):.1f}", rules,
        f"{bench.run('parse', store, text).seconds:.3f}")


LEARNING_COLUMNS = ["text", "method", "tokens", *COST_COLUMNS, "store MB", "rules", "parse s"]


def start_of(lines: list[str], tokens: int) -> list[str]:
    """Counts characters where there are few spaces."""
    for count, line in enumerate(lines, 1):
        tokens -= max(line.count(" ") + 1, len(line.encode()) // 8)
        if tokens <= 0:
            return lines[:count]
    return lines


def kinds(bench: Bench) -> None:
    heading("Kinds of text", *LEARNING_COLUMNS)
    for name, lines in {"books": bench.verses, "utterances": corpora.utterances(100000),
                        "logs": corpora.log_lines(100000), "Chinese": corpora.chinese(),
                        "long sentences": corpora.long_sentences(bench.verses)}.items():
        for method in ("mdl", "egrids", "emile"):
            learn_and_parse(bench, name, start_of(lines, PAPER_METHOD_TOKENS), method)
        learn_and_parse(bench, name, lines, "mdl")


def extremes(bench: Bench) -> None:
    heading("Extreme texts, at two sizes", *LEARNING_COLUMNS)
    for size in (100000, 1000000):
        learn_and_parse(bench, "copies of one line", ["the same line again"] * size, "mdl")
        learn_and_parse(bench, "lines that differ in a number",
                        [f"request {number} was served" for number in range(size)], "mdl")
        learn_and_parse(bench, "one word repeated",
                        [" ".join("a" * (size // 100 - less)) for less in range(10)], "mdl")
    heading("S -> S S | 'a'", "tokens in the sentence", *COST_COLUMNS)
    store = bench.folder / "ambiguous.db"
    bench.run("import", store, bench.write("ambiguous", ["S -> S S | 'a'"]), "--from", "cfg")
    for size in (100, 1000, 10000):
        sentence = bench.write("a", [" ".join("a" * size)])
        row(f"{size:,}", *bench.run("parse", store, sentence).cells())


def main() -> None:
    parts = {part.__name__: part for part in (headlines, interfaces, kinds, extremes)}
    build = Path(sys.argv[1]).resolve()
    # Under the build folder, since /tmp may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=build) as folder:
        bench = Bench(build, Path(folder))
        for name in sys.argv[2:]:
            parts[name](bench)


if __name__ == "__main__":
    main()
