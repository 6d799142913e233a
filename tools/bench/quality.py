"""Learns from sentences of known grammars, and has an outside judge score the results."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from random_grammar import random_grammar
from timing import Cost, heading, measure, row

GRAMMARS = Path(__file__).resolve().parents[2] / "tests" / "grammars"
RANDOM_SEEDS = range(101, 111)  # none was used in tuning
NOISE = 0.02
METHODS = ("mdl", "egrids", "emile")
SETS = ("reference", "other", "held-out", "random")


class Case(NamedTuple):
    title: str
    sentences: int
    batches: int = 1
    shortest_first: bool = False
    noisy: bool = False


CASES = {
    "200": Case("200 sentences", 200),
    "1000": Case("1,000 sentences", 1000),
    "batches": Case("1,000 in ten batches", 1000, batches=10),
    "shortest": Case("1,000 in ten batches, shortest first", 1000, batches=10, shortest_first=True),
    "noise": Case("1,000 with 2% broken", 1000, noisy=True),
    "10000": Case("10,000 sentences", 10000),
}


class Score(NamedTuple):
    grammar: str
    f1: float
    near_misses_rejected: float
    rule_ratio: float
    cost: Cost


def output(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def broken(words: list[str], rng: random.Random) -> list[str]:
    """With one word dropped or doubled."""
    at = rng.randrange(len(words))
    copies = 2 if len(words) == 1 else rng.choice((0, 2))
    return words[:at] + [words[at]] * copies + words[at + 1:]


class Bench(NamedTuple):
    command: Path
    judge: Path
    folder: Path

    def grammars(self, name: str) -> list[Path]:
        """The reference grammars are those that come with the judge."""
        reference = sorted((self.judge.resolve().parents[1] / "grammars").glob("*.cfg"))
        if name == "reference":
            return reference
        if name == "other":
            names = {path.name for path in reference}
            return [path for path in sorted(GRAMMARS.glob("*.cfg")) if path.name not in names]
        if name == "held-out":
            return sorted((GRAMMARS / "held-out").glob("*.cfg"))
        paths = [self.folder / f"random-{seed}.cfg" for seed in RANDOM_SEEDS]
        for path, seed in zip(paths, RANDOM_SEEDS):
            path.write_text(random_grammar(seed))
        return paths

    def corpus(self, gold: Path, case: Case, seed: int) -> str:
        drawn = output(sys.executable, self.judge, "sample", gold, str(case.sentences),
                       "--seed", str(seed))
        sentences = [line.split() for line in drawn.splitlines()]
        if case.noisy:
            rng = random.Random(seed)
            for index in rng.sample(range(len(sentences)), round(NOISE * len(sentences))):
                sentences[index] = broken(sentences[index], rng)
        if case.shortest_first:
            sentences.sort(key=len)
        return "".join(" ".join(words) + "\n" for words in sentences)

    def learn(self, gold: Path, case: Case, method: str, seed: int) -> tuple[Path, Cost]:
        stem = self.folder / f"{gold.stem}-{seed}"
        text, store, learned = (stem.with_suffix(suffix) for suffix in (".txt", ".db", ".pcfg"))
        text.write_text(self.corpus(gold, case, seed))
        store.unlink(missing_ok=True)
        cost = measure(self.command, "learn", store, text, "--tokens", "spaces", "--method", method,
                       "--batch-size", case.sentences // case.batches)
        learned.write_text(output(self.command, "export", store, "--to", "pcfg"))
        return learned, cost

    def score(self, gold: Path, learned: Path, cost: Cost) -> Score:
        verdict = json.loads(output(sys.executable, self.judge, "score", gold, learned))
        return Score(learned.stem, verdict["f1"], verdict["near_misses_rejected"],
                     verdict["rules"] / verdict["gold_rules"], cost)

    def run(self, golds: list[Path], case: Case, method: str, seeds: int) -> list[Score]:
        """Learns one at a time, for the sake of the timings, and then judges on every core."""
        runs = [(gold, *self.learn(gold, case, method, seed))
                for gold in golds for seed in range(1, seeds + 1)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return list(pool.map(lambda run: self.score(*run), runs))


def report(case: Case, name: str, scores: list[Score]) -> None:
    worst = min(scores, key=lambda score: score.f1)
    row(case.title, name, f"{mean(score.f1 for score in scores):.4f}",
        f"{worst.f1:.3f}" + (f" ({worst.grammar})" if worst.f1 < 1 else ""),
        f"{mean(score.near_misses_rejected for score in scores):.4f}",
        f"{median(score.rule_ratio for score in scores):.2f}",
        f"{median(score.cost.seconds for score in scores):.2f}",
        f"{median(score.cost.cpu_seconds for score in scores):.2f}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the gramstore program")
    parser.add_argument("judge", type=Path, help="judge.py")
    parser.add_argument("--seeds", type=int, default=3, help="samples of each grammar")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--sets", nargs="+", choices=SETS,
                        help="default: all for mdl, else reference")
    arguments = parser.parse_args()
    if not arguments.judge.is_file():
        parser.error(f"there is no judge at {arguments.judge}; name one with JUDGE=path")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.command.resolve(), arguments.judge, Path(folder))
        for method in arguments.methods:
            heading(f"Finding the true grammar: {method}", "case", "grammars", "mean F1",
                    "worst F1", "near misses rejected", "rules / true, median", "wall s, median",
                    "CPU s, median")
            for key in arguments.cases:
                for name in arguments.sets or (SETS if method == "mdl" else SETS[:1]):
                    if golds := bench.grammars(name):
                        case = CASES[key]
                        report(case, name, bench.run(golds, case, method, arguments.seeds))


if __name__ == "__main__":
    main()
