"""The default method finds known grammars through the command, at once and in batches."""

import random

from support import GRAMMARS, CommandTest


class TrueGrammar(CommandTest):
    def draw(self, name, count):
        self.gramstore("import", f"{name}.db", GRAMMARS / f"{name}.cfg")
        return self.gramstore("generate", f"{name}.db", "-n", count, "--seed", 1,
                              "--max-length", 30).splitlines()

    def scores(self, name, sentences, *options, store="store.db"):
        self.learn(sentences, "--tokens", "spaces", *options, store=store)
        self.gramstore("check", store)
        return self.json("eval", store, "--grammar", GRAMMARS / f"{name}.cfg")["grammar"]

    def test_the_papers_grammars_in_one_batch_and_in_four(self):
        for name in ("egrids-a", "egrids-b", "emile-mail"):
            sentences = self.draw(name, 200)
            for size in (200, 50):
                with self.subTest(name=name, size=size):
                    scores = self.scores(name, sentences, "--batch-size", size,
                                         store=f"{name}-{size}.db")
                    self.assertEqual((scores["f1"], scores["near_misses_rejected"]), (1, 1))

    def test_recursion_that_comes_late_replaces_the_short_cases(self):
        sentences = sorted(self.draw("palindrome", 300), key=len)
        self.assertEqual(self.scores("palindrome", sentences, "--batch-size", 60)["f1"], 1)
        self.assertEqual(len(self.query("SELECT * FROM rules")), 4)

    def test_broken_sentences_stay_rare(self):
        sentences = [line.split() for line in self.draw("emile-students", 400)]
        rng = random.Random(1)
        for words in rng.sample(sentences, 8):
            at = rng.randrange(len(words))
            words[at:at + 1] = [words[at]] * rng.choice((0, 2))
        self.assertGreater(self.scores("emile-students", map(" ".join, sentences))["f1"], 0.97)

    def test_a_new_id_joins_its_slot_and_types_keep_their_ids(self):
        def log(numbers):
            return [f"session s{n} opened from port {20000 + n}" for n in numbers]

        def type_of(word):
            return self.column(f"SELECT type FROM members WHERE expression = '{word}'")

        self.learn(log(range(100)))
        sessions, ports = type_of("s1"), type_of("20001")
        self.assertNotEqual(sessions, ports)
        self.learn(log(range(100, 300)))
        self.assertEqual((type_of("s299"), type_of("20299")), (sessions, ports))
