"""Scores the default method on real text, by an outside judge: free_text.py BUILD SHARED

SHARED holds tools/judge.py and the corpora in data/. Each corpus is learned from its lower-cased
words, in one batch and in ten.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean
from typing import Any

from timing import heading, row

TREEBANKS = ("wsj", "masc", "eve", "keyaki")
COMMANDS = ("atis", "snips")


def output(*command: str | Path, stdin: str = "") -> str:
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


class Trial:
    def __init__(self, build: Path, shared: Path, folder: Path, batches: int) -> None:
        self.command, self.data, self.batches = build / "gramstore", shared / "data", batches
        self.judge_path = shared / "tools" / "judge.py"
        self.store, self.answer = folder / "store.db", folder / "answer"

    def judge(self, *arguments: str | Path) -> str:
        return output(sys.executable, self.judge_path, *arguments)

    def scored(self, verb: str, gold: Path, answer: str) -> Any:
        self.answer.write_text(answer)
        return json.loads(self.judge(verb, gold, self.answer))

    def gramstore(self, verb: str, *arguments: str, stdin: str = "") -> str:
        return output(self.command, verb, self.store, *arguments, stdin=stdin)

    def learn(self, text: str) -> None:
        self.store.unlink(missing_ok=True)
        size = -(-text.count("\n") // self.batches)
        self.gramstore("learn", "--tokens", "spaces", "--batch-size", str(size), "--json",
                       stdin=text)

    def brackets(self, name: str) -> dict[str, float]:
        text = (self.data / f"{name}.txt").read_text().lower()
        self.learn(text)
        trees = self.gramstore("parse", stdin=text)
        scores = self.scored("brackets", self.data / f"{name}.mrg", trees)
        return {f"bracket F1, {name}": scores["f1"]}

    def classes(self) -> dict[str, float]:
        gold = self.data / "brown.tagged"
        self.learn("".join(" ".join(token.rsplit("/", 1)[0] for token in line.split()) + "\n"
                           for line in gold.read_text().lower().splitlines()))
        scores = self.scored("classes", gold, self.gramstore("export", "--to", "classes"))
        return {"word classes, many-to-one": scores["many_to_one"],
                "word classes, V-measure": scores["v_measure"]}

    def new_sentences(self, name: str) -> dict[str, float]:
        train, test = (self.data / f"{name}-{part}.txt" for part in ("train", "test"))
        self.learn(train.read_text())
        real, twins = ([json.loads(line) for line in self.gramstore(
            "parse", "--json", stdin=self.judge("unseen", train, test, *swap)).splitlines()]
            for swap in ((), ("--swap",)))
        return {f"{name}: new sentences parsed": mean(one["status"] == "full" for one in real),
                f"{name}: scrambled ones parsed": mean(one["status"] == "full" for one in twins),
                f"{name}: the real one costs fewer bits":
                    mean(one["bits"] < twin["bits"] for one, twin in zip(real, twins))}

    def figures(self) -> dict[str, float]:
        figures: dict[str, float] = {}
        for name in TREEBANKS:
            figures |= self.brackets(name)
        figures["bracket F1, mean"] = mean(figures.values())
        figures |= self.classes()
        for name in COMMANDS:
            figures |= self.new_sentences(name)
        return figures


def main() -> None:
    build, shared = map(Path, sys.argv[1:])
    if not (shared / "tools" / "judge.py").exists():
        sys.exit(f"{shared} has no tools/judge.py; name the folder that has it with SHARED=")
    with tempfile.TemporaryDirectory() as folder:
        at_once, in_ten = (Trial(build, shared, Path(folder), batches).figures()
                           for batches in (1, 10))
    heading("Real text", "measure", "one batch", "ten batches")
    for name, figure in at_once.items():
        row(name, f"{figure:.3f}", f"{in_ten[name]:.3f}")


if __name__ == "__main__":
    main()
