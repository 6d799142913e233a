"""Reference grammars of exact text: NLTK's notation, with nothing between the symbols."""
import random
import re
import string
from collections import defaultdict
from pathlib import Path

Body = tuple[str, ...]  # a character, or a longer name
Item = tuple[str, Body, int, int]

GIVEN = {"Lower": string.ascii_lowercase, "Upper": string.ascii_uppercase, "Digit": string.digits}


def damaged(texts: list[str], rng: random.Random) -> list[str]:
    """Each text with one word or mark dropped or doubled. Some may still be valid."""
    places = [(text, rng.choice(list(re.finditer(r"\w+ ?|\S", text)))) for text in texts]
    changed = (text[:at.start()] + at[0] * rng.choice((0, 2)) + text[at.end():]
               for text, at in places)
    return [text for text in changed if text]


class TextGrammar:
    """A body that is written twice is drawn twice as often. In quotes, \\n is a line break."""

    def __init__(self, path: Path) -> None:
        self.bodies: dict[str, list[Body]] = {}
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                head, bodies = line.split(" -> ", 1)
                self.bodies[head] = self._read(bodies)
        self.start = next(iter(self.bodies))
        self.bodies.update({name: [(c,) for c in characters] for name, characters in GIVEN.items()})

    @staticmethod
    def _read(text: str) -> list[Body]:
        bodies: list[Body] = [()]
        for part in re.findall(r"""'[^']*'|"[^"]*"|\S+""", text):
            if part == "|":
                bodies.append(())
            elif part[0] in "'\"":
                bodies[-1] += tuple(part[1:-1].replace("\\n", "\n"))
            else:
                bodies[-1] += (part,)
        return bodies

    def draw(self, rng: random.Random, longest: int = 160) -> tuple[str, set[tuple[str, Body]]]:
        """A text, and the rules that made it."""
        while True:
            text, used, stack = "", set(), [self.start]
            while stack and len(text) + len(stack) <= longest:
                symbol = stack.pop()
                if len(symbol) == 1:
                    text += symbol
                    continue
                body = rng.choice(self.bodies[symbol])
                stack.extend(reversed(body))
                if symbol not in GIVEN:
                    used.add((symbol, body))
            if not stack:
                return text, used

    def texts(self, count: int, seed: int) -> list[str]:
        rng, found = random.Random(seed), dict[str, None]()
        while len(found) < count:
            found[self.draw(rng)[0]] = None
        return list(found)

    def examples(self, seed: int, each: int = 2) -> list[str]:
        """What a manual would show: a few short texts for each rule."""
        rng, showing = random.Random(seed), defaultdict(set)
        for _ in range(400):
            text, used = self.draw(rng)
            for rule in used:
                showing[rule].add(text)
        shortest = (sorted(texts, key=lambda text: (len(text), text))[:4 * each]
                    for _, texts in sorted(showing.items()))
        return sorted({text for texts in shortest
                       for text in rng.sample(texts, min(each, len(texts)))})

    def accepts(self, text: str) -> bool:
        """Earley's recogniser."""
        waiting: list[dict[str, list[Item]]] = []
        agenda: list[Item] = [("", (self.start,), 0, 0)]
        seen: set[Item] = set()
        for position in range(len(text) + 1):
            waiting.append({})
            seen = set()
            while agenda:
                head, body, dot, origin = item = agenda.pop()
                if item in seen:
                    continue
                seen.add(item)
                if dot == len(body):
                    agenda += waiting[origin].get(head, ())
                    continue
                if body[dot] not in waiting[position]:
                    agenda += [(body[dot], each, 0, position)
                               for each in self.bodies.get(body[dot], ())
                               if len(each[0]) > 1 or each[0] == text[position:position + 1]]
                waiting[position].setdefault(body[dot], []).append((head, body, dot + 1, origin))
            agenda = list(waiting[position].get(text[position:position + 1], ()))
        return ("", (self.start,), 1, 0) in seen
