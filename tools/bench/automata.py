"""Bits on strings of random weighted automata, beside n-gram models: automata.py BUILD SHARED

SHARED holds tools/trials/bits.py, whose Kneser-Ney models are the yardstick.
"""

import importlib
import math
import os
import random
import sys
from statistics import mean

from timing import heading, row

TRAIN, TEST, LONGEST = 5000, 500, 40
# States, symbols, and the most targets of one arc: 1 makes an automaton deterministic.
SHAPES = ((6, 4, 1), (12, 8, 2), (20, 6, 1), (20, 15, 3), (35, 10, 2), (50, 20, 1))


def weights(rng: random.Random, count: int) -> list[float]:
    drawn = [rng.expovariate(1) for _ in range(count)]
    return [weight / sum(drawn) for weight in drawn]


class Automaton:
    def __init__(self, states: int, symbols: int, targets: int, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.tried = self.kept = 0
        self.stops = [rng.uniform(0.05, 0.35) if state % 2 else 0.0 for state in range(states)]
        self.arcs: list[list[tuple[str, int, float]]] = []
        for state in range(states):
            ways = [(f"s{symbol}", target)
                    for symbol in rng.sample(range(symbols), max(2, symbols // 3))
                    for target in rng.sample(range(states), rng.randint(1, targets))]
            self.arcs.append([(symbol, target, weight * (1 - self.stops[state]))
                              for (symbol, target), weight in zip(ways, weights(rng, len(ways)))])

    def draw(self) -> list[str]:
        state = 0
        string: list[str] = []
        while self.rng.random() >= self.stops[state] and len(string) <= LONGEST:
            arcs = self.arcs[state]
            symbol, state, _ = self.rng.choices(arcs, [weight for _, _, weight in arcs])[0]
            string.append(symbol)
        self.tried += 1
        if not 1 < len(string) <= LONGEST:
            return self.draw()
        self.kept += 1
        return string

    def bits(self, string: list[str]) -> float:
        """Given that the string has a length that `draw` keeps."""
        forward = {0: 1.0}
        for wanted in string:
            reached: dict[int, float] = {}
            for state, chance in forward.items():
                for symbol, target, weight in self.arcs[state]:
                    if symbol == wanted:
                        reached[target] = reached.get(target, 0) + chance * weight
            forward = reached
        total = sum(chance * self.stops[state] for state, chance in forward.items())
        return -math.log2(total * self.tried / self.kept)


def main() -> None:
    build, shared = sys.argv[1:]
    os.environ["GRAMSTORE"] = f"{build}/gramstore"
    sys.path.insert(0, f"{shared}/tools")
    trial = importlib.import_module("trials.bits").trial
    heading("Random automata", "states, symbols, targets", "against the trigram",
            "against the 5-gram", "against the automaton")
    results = []
    for seed, shape in enumerate(SHAPES):
        automaton = Automaton(*shape, seed)
        train, test = ([automaton.draw() for _ in range(count)] for count in (TRAIN, TEST))
        scores = trial(train, test)
        true_bits = sum(map(automaton.bits, test)) / sum(len(string) + 1 for string in test)
        results.append((scores["against_trigram"], scores["against_5gram"],
                        scores["bits"] / true_bits))
        row(str(shape), *(f"{ratio:.3f}" for ratio in results[-1]))
    row("mean", *(f"{mean(column):.3f}" for column in zip(*results)))


if __name__ == "__main__":
    main()
