"""Learns the reference formats of tests/grammars/formats from samples, and scores the results."""

import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Callable

from text_grammar import TextGrammar, damaged
from timing import COST_COLUMNS, Cost, heading, measure, row

FORMATS = Path(__file__).resolve().parents[2] / "tests" / "grammars" / "formats"
COMMAND = Path(sys.argv[1]).resolve() / "gramstore"
TESTED = 100
CASES: dict[str, tuple[Callable[[TextGrammar], list[str]], int]] = {
    "two small examples of each rule": (lambda grammar: grammar.examples(1), 1),
    "30 samples": (lambda grammar: grammar.texts(30, 1), 1),
    "300 samples": (lambda grammar: grammar.texts(300, 1), 1),
    "300 samples in ten batches": (lambda grammar: grammar.texts(300, 1), 10),
}


def as_files(folder: Path, texts: list[str]) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / str(number)).write_text(text, encoding="utf-8")
    return folder


def learn(store: Path, texts: list[str], batches: int = 1) -> Cost:
    store.unlink(missing_ok=True)
    return measure(COMMAND, "learn", store, as_files(store.with_name("samples"), texts), "--format",
                   "whole", "--tokens", "code", "--batch-size", len(texts) // batches)


def lines_of(*arguments: str | Path) -> list[str]:
    done = subprocess.run([COMMAND, *arguments, "--json"], capture_output=True, check=True)
    return done.stdout.decode().split("\n")[:-1]


def accepted(store: Path, texts: list[str]) -> float:
    folder = as_files(store.with_name("texts"), texts)
    results = lines_of("parse", store, folder, "--format", "whole")
    return [json.loads(line)["status"] for line in results].count("full") / len(results)


def score(store: Path, grammar: TextGrammar, samples: list[str], batches: int) -> list[float]:
    """Precision is over the draws that are new, so remembering the samples scores nothing."""
    cost = learn(store, samples, batches)
    drawn = set(map(json.loads, lines_of("generate", store, "-n", str(TESTED)))) - set(samples)
    new = [text for text in grammar.texts(TESTED, 9001) if text not in samples]
    wrong = [text for text in damaged(new, random.Random(1)) if not grammar.accepts(text)]
    precision, recall = sum(map(grammar.accepts, drawn)) / len(drawn), accepted(store, new)
    return [2 * precision * recall / (precision + recall), precision, recall,
            1 - accepted(store, wrong), cost.cpu_seconds]


def large_sample(rng: random.Random, grammar: TextGrammar) -> str:
    text = ""
    while len(text) < 2000:
        text += grammar.draw(rng)[0] + "\n"
    return text


def main() -> None:
    grammars = {path.stem: TextGrammar(path) for path in sorted(FORMATS.glob("*.cfg"))}
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "format.db"
        heading(f"Formats: means over {len(grammars)}", "from", "F1", "precision", "recall",
                "damaged texts refused", "CPU s")
        for title, (choose, batches) in CASES.items():
            scores = [score(store, each, choose(each), batches) for each in grammars.values()]
            row(title, *(f"{mean(column):.3f}" for column in zip(*scores)))
        heading("Formats: time", "samples of a small language", *COST_COLUMNS, "CPU against xz -9")
        rng, code = random.Random(1), grammars["statements"]
        for title, texts in (("30", code.texts(30, 1)),
                             ("300 of 2 KB", [large_sample(rng, code) for _ in range(300)])):
            cost = learn(store, texts)
            yardstick = measure("xz", "-9", "-c", *store.with_name("samples").iterdir())
            row(title, *cost.cells(), f"{cost.cpu_seconds / yardstick.cpu_seconds:.1f}")


if __name__ == "__main__":
    main()
