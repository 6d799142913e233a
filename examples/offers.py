#!/usr/bin/env python3
"""Writes samples of an imaginary till's offers: offers.py FOLDER [--newer]"""

import random
import string
import sys
from pathlib import Path

NEWER = "--newer" in sys.argv
rng = random.Random(NEWER)


def some() -> range:
    return range(1 + int(rng.expovariate(1)))


def code() -> str:
    return "".join(rng.choices(string.ascii_lowercase, k=rng.randint(3, 6)))


def test() -> str:
    kind = rng.random()
    if kind < 0.25:
        return f"({test()} {rng.choice(['and', 'or'])} {test()})"
    if kind < 0.6:
        return f"has[{', '.join(code() for _ in some())}]"
    return f"total {rng.choice(['<', '>='])} {rng.randrange(1, 200)}"


def action() -> str:
    actions = [f"discount {rng.randrange(5, 50)}%", f"free {code()}", f'say "{code()} {code()}!"']
    return rng.choice(actions + [f"points {rng.randrange(10, 500)}"] * NEWER)


folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
for number in range(1, 31):
    rules = "".join(f"  when {test()} do {action()};\n" for _ in some())
    (folder / f"{number}.offer").write_text(f"offer {code()} {{\n{rules}}}\n", encoding="utf-8")
