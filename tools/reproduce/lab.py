"""Runs the command on temporary stores, and collects the tables and plots."""

import itertools
import json
import resource
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from plots import Series, line_plot

GRAMMARS = Path(__file__).resolve().parents[2] / "tests" / "grammars"


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*arguments: object, lines: Iterable[str] = ()) -> list[str]:
    words = [str(argument) for argument in arguments]
    done = subprocess.run(words, input="".join(f"{line}\n" for line in lines),
                          capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{' '.join(words)} failed: {done.stderr}")
    return done.stdout.splitlines()


class Store:
    def __init__(self, command: Path, path: Path):
        self.command, self.path = command, path
        self.seconds = 0.0  # of processor time in the last `learn`

    def verb(self, verb: str, *arguments: object, lines: Iterable[str] = ()) -> list[str]:
        return run(self.command, verb, self.path, *arguments, lines=lines)

    def learn(self, sentences: Iterable[str], *options: object) -> dict[str, Any]:
        """The summary of the last version made."""
        before = children_seconds()
        summaries = self.verb("learn", "--json", *options, lines=sentences)
        self.seconds = children_seconds() - before
        return dict(json.loads(summaries[-1]))

    def generate(self, count: int, longest: int, seed: int) -> list[str]:
        return self.verb("generate", "-n", count, "--max-length", longest, "--seed", seed)

    def share_parsed(self, sentences: Sequence[str]) -> float:
        trees = self.verb("parse", "--threads", 1, lines=sentences)
        return sum(not tree.startswith("(PARTIAL") for tree in trees) / len(sentences)

    def query(self, query: str) -> list[tuple[Any, ...]]:
        rows = json.loads("".join(self.verb("sql", query, "--json")))
        return [tuple(row.values()) for row in rows]


class Lab:
    def __init__(self, build: Path, data: Path, scratch: Path):
        self.build, self.data, self.scratch = build, data, scratch
        self.results = build / "reproduce"
        self.results.mkdir(exist_ok=True)
        self.numbers = itertools.count()

    def store(self) -> Store:
        return Store(self.build / "gramstore", self.scratch / f"{next(self.numbers)}.db")

    def gold(self, name: str) -> Store:
        store = self.store()
        store.verb("import", GRAMMARS / f"{name}.cfg", "--tokens", "spaces")
        return store

    def file(self, lines: Iterable[str]) -> Path:
        path = self.scratch / f"{next(self.numbers)}.txt"
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def corpus(self, name: str) -> list[str]:
        path = self.data / name
        if not path.is_file():
            sys.exit(f"{path} is missing; name its folder with `make reproduce DATA=FOLDER`")
        return path.read_text(encoding="utf-8").splitlines()

    def measure(self, *arguments: object) -> list[str]:
        return run(self.build / "tools" / "reproduce" / "measure", *arguments)

    def table(self, name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Writes NAME.md, and prints it."""
        cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row]
                 for row in (header, ["---"] * len(header), *rows)]
        text = "".join(f"| {' | '.join(row)} |\n" for row in cells)
        (self.results / f"{name}.md").write_text(text, encoding="utf-8")
        print(f"{name}\n{text}", flush=True)

    def plot(self, name: str, title: str, axes: tuple[str, str], series: list[Series]) -> None:
        (self.results / f"{name}.svg").write_text(line_plot(title, axes, series), encoding="utf-8")
