#!/usr/bin/env python3
"""Print a random probabilistic grammar in NLTK's notation: random_grammar.py SEED.

Each has word classes of skewed frequencies, a few words with two roles, keywords, and phrase
types that are lists, nests, optional parts or plain alternatives.
"""
import random
import sys

Body = list[str]
Rules = dict[str, list[tuple[Body, float]]]

SHARED_WORD_CHANCE = 0.06
LONGEST_MEAN_SENTENCE = 12.0
SHORTEST_MEAN_SENTENCE = 5.0


class Builder:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.rules: Rules = {}
        self.words: list[str] = []
        self.unused: list[str] = []

    def word(self) -> str:
        if self.words and self.rng.random() < SHARED_WORD_CHANCE:
            return self.rng.choice(self.words)
        self.words.append(f"'w{len(self.words)}'")
        return self.words[-1]

    def symbol(self) -> str:
        if self.rng.random() < 0.25:
            return self.word()
        if self.unused:
            return self.unused.pop(self.rng.randrange(len(self.unused)))
        return self.rng.choice(list(self.rules))

    def body(self, shortest: int, longest: int) -> Body:
        return [self.symbol() for _ in range(self.rng.randint(shortest, longest))]

    def define(self, head: str, bodies: list[Body], recursive: list[Body]) -> None:
        distinct = [body for index, body in enumerate(bodies) if body not in bodies[:index]]
        weights = [self.rng.uniform(1, 4) for _ in distinct]
        rare = self.rng.uniform(0.2, 0.5) * sum(weights)
        self.rules[head] = list(zip(distinct, weights)) + [(body, rare) for body in recursive]
        self.unused.append(head)

    def phrase_type(self, head: str) -> None:
        bodies = [self.body(1, 3) for _ in range(self.rng.randint(1, 3))]
        shape = self.rng.choice(["plain", "optional", "left", "right", "centre"])
        recursive = []
        if shape == "plain":
            bodies.append(self.body(2, 3))
        elif shape == "optional":
            bodies.append(bodies[0] + self.body(1, 2))
        elif shape == "centre":
            recursive.append([self.word(), head, self.symbol()])
        else:
            step = self.body(1, 2)
            recursive.append([head] + step if shape == "left" else step + [head])
        self.define(head, bodies, recursive)

    def build(self) -> Rules:
        for number in range(self.rng.randint(3, 7)):
            self.define(f"C{number}", [[self.word()] for _ in range(self.rng.randint(2, 6))], [])
        for number in range(self.rng.randint(2, 5)):
            self.phrase_type(f"P{number}")
        bodies = [self.body(2, 4)]
        while self.unused:
            bodies.append(self.body(2, 4))
        nested = [[self.word(), "S", self.symbol()]] if self.rng.random() < 0.3 else []
        self.define("S", bodies, nested)
        return dict(reversed(self.rules.items()))


def mean_length(rules: Rules) -> float:
    lengths = dict.fromkeys(rules, 0.0)
    for _ in range(200):
        for head, choices in rules.items():
            lengths[head] = sum(weight * sum(lengths.get(part, 1.0) for part in body)
                                for body, weight in choices) / sum(w for _, w in choices)
    return lengths["S"]


def random_grammar(seed: int) -> str:
    rng = random.Random(seed)
    rules = Builder(rng).build()
    while not SHORTEST_MEAN_SENTENCE <= mean_length(rules) <= LONGEST_MEAN_SENTENCE:
        rules = Builder(rng).build()
    lines = []
    for head, choices in rules.items():
        total = sum(weight for _, weight in choices)
        lines.append(f"{head} -> " + " | ".join(f"{' '.join(body)} [{weight / total:.4f}]"
                                                for body, weight in choices))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 2 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    print(random_grammar(int(sys.argv[1])), end="")
