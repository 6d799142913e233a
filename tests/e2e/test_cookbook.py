"""Each question of schema/cookbook.sql, asked from Python with no extension."""

import collections
import contextlib
import math
import re
import sqlite3

from support import ANIMALS, ROOT, CommandTest, lines

RECIPES = dict(re.findall(r"^-- name: (\w+)\n(.*?;)$", (ROOT / "schema/cookbook.sql").read_text(),
                          re.DOTALL | re.MULTILINE))

FIRST = ANIMALS + 5 * ["good night"]
SECOND = ([sentence.replace("fox", "yak") for sentence in ANIMALS if "fox" in sentence]
          + ["zebras never ever waltz"])
CORPUS = [sentence.split() for sentence in FIRST + SECOND]
WORDS = collections.Counter(word for sentence in CORPUS for word in sentence)


class CookbookTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.gramstore("learn", self.STORE, "--each-file", self.write("first.txt", lines(FIRST)),
                       self.write("second.txt", lines(SECOND)))
        self.store = self.enterContext(
            contextlib.closing(sqlite3.connect(self.folder / self.STORE)))
        self.animal, = self.store.execute("SELECT head FROM rules WHERE body = 'cat'").fetchone()
        self.asked = set()

    def ask(self, name, **parameters):
        self.asked.add(name)
        return self.store.execute(RECIPES[name], parameters).fetchall()

    def first_column(self, name, **parameters):
        return [row[0] for row in self.ask(name, **parameters)]

    def ask_about_types(self):
        animals = ["cat", "dog", "owl", "fox", "yak"]
        self.assertIn((self.animal, None, WORDS["cat"]), self.ask("types_of_word", word="cat"))
        self.assertEqual(self.ask("commonest_members", type=self.animal),
                         [(word, WORDS[word]) for word in animals])
        self.assertEqual(self.first_column("similar_words", word="cat"), animals[1:])
        uses = sum(WORDS[word] for word in animals)
        self.assertIn((self.animal, 5, uses), self.ask("most_varied_types"))
        self.assertEqual(self.ask("rules_of_type", type=self.animal)[0],
                         ("cat", WORDS["cat"], WORDS["cat"] / uses))
        users = self.ask("rules_using_type", type=self.animal)
        self.assertEqual(sum(body.split().count(self.animal) * n for _, body, n in users), uses)

    def ask_about_the_corpus(self):
        self.assertEqual(self.ask("next_words", word="good"), [("night", 5, 1.0)])
        *pair, bits = self.ask("collocations")[0]
        self.assertEqual(pair, ["good", "night", 5])
        self.assertAlmostEqual(bits, math.log2(sum(WORDS.values()) / 5))
        self.assertEqual(self.ask("fillers", context="the cat (.) the dog"),
                         [("hears", 1), ("likes", 1), ("sees", 1)])
        self.assertEqual(self.ask("templates")[0], ("the (.) hears the cat", 5, 5))
        self.assertEqual(self.ask("substitutes", word="sees")[:2], [("hears", 23), ("likes", 23)])
        self.assertEqual(self.ask("repeated_sentences"), [("good night", 5)])
        self.assertEqual(self.ask("sources_of_word", word="waltz"),
                         [("second.txt", len(SECOND), SECOND[-1])])

    def ask_about_change(self):
        growth = self.ask("growth")
        self.assertEqual([row[:3] for row in growth],
                         [(1, "first", len(FIRST)), (2, "second", len(SECOND))])
        self.assertEqual([sum(row[3] for row in growth)], self.column("SELECT count(*) FROM rules"))
        self.assertEqual(self.first_column("strangest_sentences", version=2)[0], SECOND[-1])
        self.assertEqual(self.ask("new_words", version=2)[0], ("yak", WORDS["yak"], self.animal))
        self.assertEqual(self.first_column("vanished_words", version=2), ["fox", "good", "night"])
        self.assertEqual([row[:3] for row in self.ask("word_over_time", word="yak")],
                         [(1, "first", 0), (2, "second", WORDS["yak"])])
        self.assertEqual([row[:2] for row in self.ask("type_over_time", type=self.animal)],
                         [(1, 4), (2, 5)])
        self.assertEqual(self.ask("new_members", type=self.animal, version=1), [("yak",)])
        added = self.ask("rules_added", version=2)
        self.assertIn((self.animal, "yak"), added)
        self.assertNotIn((self.animal, "cat"), added)

    def ask_about_planted_merges(self):
        self.store.executescript("""
            CREATE TEMP TABLE lineage (version, operator, type, source);
            INSERT INTO lineage VALUES (1, 'create', 'T1', NULL), (2, 'merge', 'T2', 'T3'),
                                       (3, 'merge', 'T1', 'T2'), (3, 'merge', 'T4', 'T5');""")
        self.assertEqual(self.ask("ancestors", type="T1"), [("T2", 3), ("T3", 2)])

    def test_every_question_gets_its_answer(self):
        self.ask_about_types()
        self.ask_about_the_corpus()
        self.ask_about_change()
        self.ask_about_planted_merges()
        self.assertEqual(self.asked, set(RECIPES) - {"field_values", "template_by_hour",
                                                     "first_seen_after"})  # see test_logs
