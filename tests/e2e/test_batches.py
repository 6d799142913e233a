"""A batch reads and writes only part of a store. That must not show in the results."""

import random
import shutil

from support import CommandTest, lines

# More than a batch loads before it learns.
MANY_PHRASE_RULES = 2500


def free_text(count, seed):
    """A Markov chain over sixty classes, each with a long tail of words."""
    chain = random.Random(0)
    successors = [chain.sample(range(60), 40) for _ in range(60)]
    draw = random.Random(seed)

    def sentence():
        state, words = 0, []
        for _ in range(draw.randint(4, 20)):
            state = successors[state][int(40 * draw.random() ** 3)]
            words.append(f"c{state}w{int(draw.paretovariate(0.7))}")
            if draw.random() < 0.2:
                words.append(",")
        return " ".join(words) + " ."

    return [sentence() for _ in range(count)]


class BatchesTest(CommandTest):
    def test_novelty_agrees_with_parsing_by_the_whole_grammar(self):
        self.learn(free_text(6000, 1))
        phrase_rules, = self.column("SELECT count(*) FROM rules WHERE body GLOB 'T*'")
        self.assertGreater(phrase_rules, MANY_PHRASE_RULES)
        batch = free_text(55, 2)
        parses = self.json_lines("parse", self.STORE, stdin=lines(batch))
        unparsed = sum(parse["status"] == "partial" for parse in parses) / len(batch)
        bits = sum(parse["bits"] for parse in parses)
        shutil.copy(self.folder / self.STORE, self.folder / "twin.db")

        summary, = self.learn(batch, "--threads", "2")
        self.assertEqual(summary["measured_sentences"], len(batch))
        self.assertAlmostEqual(summary["unparsed_share"], unparsed)
        self.assertAlmostEqual(summary["bits_per_token"] * summary["batch_tokens"] / bits, 1,
                               delta=0.02)
        self.gramstore("check", self.STORE)

        twin, = self.learn(batch, "--threads", "1", store="twin.db")
        self.assertEqual({**twin, "created_at": ""}, {**summary, "created_at": ""})

        self.run_program("sqlite3", "twin.db", "DELETE FROM shape_list WHERE rowid > 1")
        self.assertIn("list of shapes", self.gramstore("check", "twin.db", status=1))

    def test_a_type_that_a_small_batch_adds_has_its_lineage(self):
        self.learn(free_text(500, 4))
        self.learn(["c1w1 ( c2w1 c3w1 ) c4w1 ."])
        added = self.column("SELECT type FROM types WHERE first_version = 2 ORDER BY 1")
        self.assertTrue(added)
        created = "SELECT type FROM lineage WHERE version = 2 AND operator = 'create' ORDER BY 1"
        self.assertEqual(self.column(created), added)

    def test_pairs_do_not_depend_on_how_the_corpus_was_cut(self):
        corpus = free_text(2000, 3)
        corpus += [f"{line[:-1]}!" for line in corpus[::2]]
        self.learn(corpus, store="whole.db")
        self.learn(corpus[:-100], "--batch-size", "1000")
        self.learn(corpus[-100:])
        for table in ("context_group", "recent_group"):
            self.assertTrue(self.query(f"SELECT 1 FROM {table} LIMIT 1"), table)
        pairs = "SELECT context, expression, frequency FROM pairs ORDER BY 1, 2"
        self.assertEqual(self.query(pairs), self.query(pairs, store="whole.db"))
        self.gramstore("check", self.STORE)
