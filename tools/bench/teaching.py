"""Measures `teach` on snips, and on a known grammar: teaching.py BUILD SHARED [PART...]"""

import csv
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any, Callable, Iterable

from timing import Argument, heading, measure, row

GRAMMARS = Path(__file__).resolve().parents[2] / "tests" / "grammars"
MARK = re.compile(r"\[([^\]]*)\]\((\w+)\)")
# Each loses a distinction when these two of its types are made one.
OVER_GENERAL = {"agreement": ("NPL", "NS"), "assistant": ("ROOM", "CITY")}


def unmarked(marked: str) -> str:
    return MARK.sub(r"\1", marked)


def marks(marked: str) -> set[tuple[int, int, str]]:
    starts = [(len(unmarked(marked[:found.start()])), found) for found in MARK.finditer(marked)]
    return {(start, start + len(found[1]), found[2]) for start, found in starts}


class Bench:
    def __init__(self, build: Path, shared: Path, folder: Path) -> None:
        self.command, self.folder = build / "gramstore", folder
        with open(shared / "data" / "snips.csv", encoding="utf-8", newline="") as table:
            self.rows = [{**entry, "marked": " ".join(entry["marked"].split())}
                         for entry in csv.DictReader(table)]
        self.base = self.folder / "base.db"

    def run(self, *arguments: Argument, lines: Iterable[str] = ()) -> str:
        return subprocess.run([self.command, *map(str, arguments)], input="\n".join(lines),
                              stdout=subprocess.PIPE, text=True, check=True).stdout

    def json_lines(self, *arguments: Argument, lines: Iterable[str] = ()) -> list[Any]:
        output = self.run(*arguments, "--json", lines=lines)
        return [json.loads(line) for line in output.split("\n") if line]

    def marked(self, split: str, weather: bool | None = None) -> list[str]:
        return [entry["marked"] for entry in self.rows if entry["split"] == split
                and weather in (None, entry["intent"] == "GetWeather")]

    def learn(self, store: Path, marked: list[str]) -> None:
        self.run("learn", store, "--lowercase", lines=map(unmarked, marked))

    def copy_of(self, store: Path) -> Path:
        return Path(shutil.copy(store, self.folder / "copy.db"))

    def snips(self) -> Path:
        if not self.base.exists():
            self.learn(self.base, self.marked("train"))
        return self.copy_of(self.base)

    def accepted(self, store: Path, sentences: Iterable[str]) -> list[bool]:
        return [r["status"] == "full" for r in self.json_lines("parse", store, lines=sentences)]

    def f1(self, store: Path) -> float:
        test = self.marked("test")
        gold = {(n, *mark) for n, line in enumerate(test) for mark in marks(line)}
        results = self.json_lines("parse", store, lines=map(unmarked, test))
        found = {(n, span["start"], span["end"], span["label"]) for n, result in enumerate(results)
                 for span in result["spans"] if span["label"] != span["type"]}
        return 2 * len(found & gold) / (len(found) + len(gold))

    def taught_at_random(self, count: int, seed: int) -> float:
        store, chosen = self.snips(), random.Random(seed).sample(self.marked("train"), count)
        self.run("teach", store, "--examples", "-", lines=chosen)
        return self.f1(store)

    def taught_as_suggested(self, count: int, rounds: int) -> float:
        store, gold = self.snips(), {unmarked(line): line for line in self.marked("train")}
        for _ in range(rounds):
            [page] = self.json_lines("teach", store, "suggest", "-n", count // rounds)
            self.run("teach", store, "--examples", "-",
                     lines=[gold[sentence["text"]] for sentence in page["sentences"]])
        return self.f1(store)

    def examples(self) -> None:
        heading("Slots of new requests, after marked examples", "examples", "F1")
        for count in 140, 490:
            scores = [self.taught_at_random(count, seed) for seed in (1, 2, 3)]
            row(f"{count} at random, three draws", ", ".join(f"{score:.3f}" for score in scores))

    def suggestions(self) -> None:
        heading("The same, with the examples that `suggest` chose", "examples", "F1")
        for rounds in 1, 2:
            row(f"140 in {rounds} round(s)", f"{self.taught_as_suggested(140, rounds):.3f}")

    def imports(self) -> None:
        heading("New weather requests accepted, after their batch", "before the batch", "share")
        others = self.folder / "others.db"
        self.learn(others, self.marked("train", weather=False))
        for to, into_new in (None, False), ("json", False), ("pcfg", False), ("json", True):
            store = self.copy_of(others)
            if to:
                export = self.run("export", store, "--to", to)
                if into_new:
                    store.unlink()
                self.run("import", store, "-", "--from", to, lines=[export])
            self.learn(store, self.marked("train", weather=True))
            share = mean(self.accepted(store, map(unmarked, self.marked("test", weather=True))))
            row(f"{to} imported{' into a new store' * into_new}" if to else "no import",
                f"{share:.3f}")

    def speed(self) -> None:
        heading("Time on snips", "command", "CPU s", "of a rebuild")
        examples = self.folder / "examples.txt"
        examples.write_text("\n".join(random.Random(1).sample(self.marked("train"), 490)))
        rebuild = measure(self.command, "learn", self.snips(), "--rebuild").cpu_seconds
        for arguments in (["put", "city", "boston", "paris", "new york"],
                          ["reject", "play the weather"], ["suggest"],
                          ["--examples", str(examples)]):
            seconds = measure(self.command, "teach", self.snips(), *arguments).cpu_seconds
            row(f"teach {arguments[0]}", f"{seconds:.3f}", f"{seconds / rebuild:.2f}")

    def rejections(self) -> None:
        heading("An over-general grammar, before and after five rejections",
                "grammar", "precision before", "after", "recall after")
        for name, (gone, kept) in OVER_GENERAL.items():
            text = (GRAMMARS / f"{name}.cfg").read_text()
            gold, loose = self.folder / f"{name}.db", self.folder / f"{name}-loose.db"
            self.run("import", gold, "-", lines=[text])
            self.run("import", loose, "-", lines=[text])
            self.run("teach", loose, "merge", kept, gone)
            self.run("learn", loose, lines=self.json_lines("generate", gold, "-n", 1000))
            shares = []
            for seed in range(6):
                drawn = self.json_lines("generate", loose, "-n", 1000, "--seed", seed)
                right = self.accepted(gold, drawn)
                shares.append(mean(right))
                if seed < 5 and not all(right):
                    self.run("teach", loose, "reject", drawn[right.index(False)])
            new = self.json_lines("generate", gold, "-n", 1000, "--seed", 9)
            recall = mean(self.accepted(loose, new))
            row(name, *(f"{share:.3f}" for share in (shares[0], shares[-1], recall)))


def main(build: str, shared: str, *chosen: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(build), Path(shared), Path(folder))
        parts: list[Callable[[], None]] = [bench.examples, bench.suggestions, bench.imports,
                                           bench.rejections, bench.speed]
        for part in parts:
            if not chosen or part.__name__ in chosen:
                part()


if __name__ == "__main__":
    main(*sys.argv[1:])
