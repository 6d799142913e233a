"""The experiments of the e-GRIDS paper's section 4, and its open question."""

import itertools
import random
import statistics
from collections.abc import Sequence
from typing import Any, NamedTuple

from lab import Lab, Store, children_seconds
from plots import Series

RUNS = 10
TEST_SIZE = 500
MEASURES = ("parses unseen", "parses longer", "generates valid")
EGRIDS = ("--method", "egrids", "--tokens", "spaces")


class Language:
    """The paper's pools: distinct sentences up to `longest` words, and up to five words more."""

    def __init__(self, lab: Lab, name: str, pool_size: int, longest: int):
        self.lab, self.name, self.longest = lab, name, longest
        self.gold = lab.gold(name)
        distinct: dict[str, None] = {}
        for seed in itertools.count(1):
            distinct.update(dict.fromkeys(self.gold.generate(100_000, longest + 5, seed)))
            if len(distinct) >= pool_size:
                break
        pool = list(distinct)[:pool_size]
        random.Random(0).shuffle(pool)
        short = [sentence for sentence in pool if sentence.count(" ") < longest]
        longer = [sentence for sentence in pool if sentence.count(" ") >= longest]
        self.split = len(short), len(longer)
        self.unseen, self.training = short[:TEST_SIZE], short[TEST_SIZE:]
        self.longer = longer[:TEST_SIZE]

    def from_pool(self, size: int, run: int) -> list[str]:
        return random.Random(run).sample(self.training, size)

    def as_drawn(self, size: int, run: int) -> list[str]:
        """The first distinct sentences that the grammar gives, which are mostly short."""
        return list(dict.fromkeys(self.gold.generate(40 * size, self.longest, 100 + run)))[:size]

    def score(self, learned: Store, unseen: Sequence[str] = ()) -> list[float]:
        return [learned.share_parsed(unseen or self.unseen), learned.share_parsed(self.longer),
                self.gold.share_parsed(learned.generate(TEST_SIZE, 2 * self.longest, 1))]


class Outcome(NamedTuple):
    scores: list[float]
    summary: dict[str, Any]
    seconds: float


def trial(language: Language, sentences: list[str], *options: object,
          unseen: Sequence[str] = ()) -> Outcome:
    store = language.lab.store()
    summary = store.learn(sentences, *EGRIDS, *options)
    outcome = Outcome(language.score(store, unseen), summary, store.seconds)
    store.path.unlink()
    return outcome


def bits(summary: dict[str, Any]) -> int:
    return round(float(summary["grammar_bits"] + summary["data_bits"]))


AVERAGES = (*MEASURES, "rules", "bits", "seconds")


def averages(outcomes: list[Outcome]) -> list[float]:
    return [*(statistics.fmean(column) for column in zip(*(one.scores for one in outcomes))),
            round(statistics.fmean(one.summary["rules"] for one in outcomes)),
            round(statistics.fmean(bits(one.summary) for one in outcomes)),
            statistics.fmean(one.seconds for one in outcomes)]


def curve(language: Language, sizes: Sequence[int], beam: int) -> None:
    runs = {size: [trial(language, language.from_pool(size, run), "--beam", beam)
                   for run in range(RUNS)] for size in sizes}
    name = f"{language.name}-beam-{beam}"
    language.lab.table(name, ("sentences", *AVERAGES),
                       [(size, *averages(runs[size])) for size in sizes])
    series = []
    for index, measure in enumerate(MEASURES):
        scores = [[one.scores[index] for one in runs[size]] for size in sizes]
        series.append(Series(measure, list(zip(sizes, map(statistics.fmean, scores))),
                             [statistics.stdev(column) for column in scores]))
    language.lab.plot(name, f"{language.name}, beam {beam}: mean and deviation of {RUNS} runs",
                      ("training sentences", "share"), series)


def languages(lab: Lab) -> tuple[Language, Language, Language]:
    return (Language(lab, "egrids-a", 22826, 15), Language(lab, "egrids-b", 11500, 15),
            Language(lab, "dyck", 10000, 20))


def curves(lab: Lab) -> None:
    a, b, dyck = languages(lab)
    lab.table("pools", ("grammar", "short", "longer"),
              [(one.name, *one.split) for one in (a, b, dyck)])
    for beam in (1, 3, 10):
        curve(a, (10, 25, 50, 100, 200, 350, 600, 700), beam)
    curve(b, (10, 20, 30, 40, 50), 3)
    curve(dyck, (25, 100, 300, 600, 900, 1500), 3)
    rows = []
    for language, size, beam in ((a, 600, 10), (a, 700, 3), (b, 50, 3)):
        fresh = language.gold.generate(TEST_SIZE, language.longest, 99)
        rows.append((language.name, size, beam, *averages([
            trial(language, language.as_drawn(size, run), "--beam", beam, unseen=fresh)
            for run in range(RUNS)])))
    lab.table("as-drawn", ("grammar", "sentences", "beam", *AVERAGES), rows)


def lengths(lab: Lab) -> None:
    """Tells a fault of the search from one of the score. No move gains a billion bits."""
    rows = []
    for language, size in zip(languages(lab), (600, 50, 900)):
        for drawing in (language.from_pool, language.as_drawn):
            runs = [[bits(lab.store().learn(sentences, *EGRIDS, "--min-gain", 1e9)),
                     bits(lab.store().learn(sentences, *EGRIDS)),
                     bits(lab.gold(language.name).learn(sentences, *EGRIDS, "--min-gain", 1e9))]
                    for sentences in (drawing(size, run) for run in range(RUNS))]
            rows.append((language.name, size, drawing.__name__.replace("_", " "),
                         *(round(statistics.median(column)) for column in zip(*runs))))
    lab.table("lengths", ("grammar", "sentences", "sample", "flat", "learned", "true"), rows)


def dyck_search(lab: Lab) -> None:
    """Whether another sample, beam or order of operators avoids joining the two brackets."""
    language = languages(lab)[-1]
    rows = [(size, drawing.__name__.replace("_", " "), " ".join(options),
             *averages([trial(language, drawing(size, run), *options) for run in range(RUNS)]))
            for size in (10, 100, 900)
            for drawing in (language.from_pool, language.as_drawn)
            for options in (("--beam", "3"), ("--beam", "30"), ("--interleave",))]
    lab.table("dyck-search", ("sentences", "sample", "options", *AVERAGES), rows)


def incremental(lab: Lab) -> None:
    rows = []
    for language, size in zip(languages(lab), (600, 50, 900)):
        for batches, options in ((1, ()), (1, ("--interleave",)), (2, ()), (10, ())):
            outcomes = [trial(language, language.from_pool(size, run),
                              "--batch-size", size // batches, *options) for run in range(RUNS)]
            rows.append((language.name, size, " ".join((str(batches), *options)),
                         *averages(outcomes)))
    lab.table("incremental", ("grammar", "sentences", "batches", *AVERAGES), rows)


def tag_sequences(lab: Lab) -> list[str]:
    sequences = [" ".join(token.rsplit("/", 1)[1] for token in line.split())
                 for line in lab.corpus("brown.tagged") if line.strip()]
    random.Random(0).shuffle(sequences)
    return sequences


def forecasts(lab: Lab) -> None:
    sequences = tag_sequences(lab)
    rows, fast, slow = [], [], []
    for size in (10, 20, 40, 80, 500, 1000, 2000):
        store = lab.store()
        row: list[object] = [size, bits(store.learn(sequences[:size], *EGRIDS, "--beam", 1)),
                             store.seconds, "", ""]
        fast.append((size, store.seconds))
        if size <= 80:
            before = children_seconds()
            length = float(lab.measure("grids", lab.file(sequences[:size]))[0])
            slow.append((size, children_seconds() - before))
            row[3:] = round(length), slow[-1][1]
        rows.append(row)
    lab.table("forecasts", ("sequences", "bits", "seconds", "bits without", "seconds without"),
              rows)
    lab.plot("forecasts", "e-GRIDS on tag sequences, beam 1", ("sequences", "seconds"),
             [Series("with forecasts", fast), Series("without", slow)])


def tags(lab: Lab) -> None:
    every = tag_sequences(lab)
    rows = []
    for name, sequences in (("any", every), ("1 to 10", [s for s in every if s.count(" ") < 10])):
        for start in (0, 2200, 4400):
            training, unseen = sequences[start:][:2000], sequences[start + 2000:][:200]
            store = lab.store()
            summary = store.learn(training, *EGRIDS, "--beam", 1)
            rows.append((name, sum(map(set(training).__contains__, unseen)),
                         round(store.share_parsed(unseen) * len(unseen)), summary["types"],
                         summary["rules"], store.seconds))
    lab.table("tags", ("length", "flat parses", "learned parses", "types", "rules", "seconds"),
              rows)
