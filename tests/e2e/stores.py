"""A store of each kind of text, in batches, for the tests of the report."""

import json
import random
import sys

from support import ROOT, CommandTest, lines
from test_free_text import verses

EXAMPLES = ROOT / "examples"
BOOKS = {"ruth": "ruth1:1-4:22", "esther": "est1:1-10:3", "jonah": "jonah1:1-4:11",
         "mark": "mark1:1-16:20"}


def json_value(rng, depth=0):
    kind = rng.randrange(4 if depth < 3 else 2)
    if kind < 2:
        return rng.randrange(1000) if kind else "".join(rng.choices("abcdefgh", k=4))
    values = [json_value(rng, depth + 1) for _ in range(rng.randint(1, 3))]
    return values if kind == 2 else {"".join(rng.choices("klmnop", k=3)): each for each in values}


class StoreTest(CommandTest):
    def learn_files(self, texts, *options):
        names = [self.write(name, text) for name, text in texts.items()]
        self.gramstore("learn", self.STORE, "--each-file", *names, *options)

    def learn_books(self):
        self.learn_files({f"{book}.txt": lines(verses(passage)) for book, passage in BOOKS.items()})

    def learn_log(self):
        days = {"monday.log": ["2027-03-01"], "tuesday.log": ["2027-03-02"],
                "wednesday.log": ["2027-03-03", "--deploy"]}
        self.learn_files({name: self.run_program(sys.executable, EXAMPLES / "shop_log.py", *day,
                                                 "--records=1500").stdout
                          for name, day in days.items()})

    def learn_format(self):
        rng = random.Random(1)
        names = [self.write(f"{n}.json", json.dumps([json_value(rng)])) for n in range(40)]
        self.gramstore("learn", self.STORE, *names, "--format=whole", "--tokens=code")

    def learn_utterances(self):
        """Requests with ever new titles and names, so that they have open slots."""
        rng = random.Random(1)

        def name():
            return " ".join("".join(rng.choices("bdgklmnprst", k=3)) + rng.choice("aeiou")
                            for _ in range(rng.randint(1, 3)))

        def request():
            asked = rng.choice([
                ["play", name(), rng.choice(["by", "from"]), name()],
                ["add", name(), rng.choice(["to my", "to the", "onto my"]), name(), "playlist"],
                [rng.choice(["what is", "tell me", "i need"]), "the weather in", name()],
                ["book a table for", str(rng.randint(1, 9)), "at", name()]])
            return " ".join(rng.choice([[], [], ["please"], ["can you"], ["hey"]]) + asked
                            + rng.choice([[], [], ["now"], ["today"], ["thanks"]]))
        self.learn_files({f"{month}.txt": lines(request() for _ in range(1200))
                          for month in ("may", "june")})

    def learn_cafe(self, *options):
        for name, *more in ["monday.txt"], ["tuesday.csv", "--column=order"], ["wednesday.txt"]:
            self.gramstore("learn", self.STORE, "--each-file", EXAMPLES / name, *more, *options)
