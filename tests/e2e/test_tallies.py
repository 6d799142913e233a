"""Members, word bigrams and pairs as users meet them: look-ups, older versions, and their size."""

import contextlib
import random
import sqlite3

from support import ANIMALS, CommandTest

VIEWS = ["members", "short_members", "word_bigrams", "pairs", "all_pairs"]


class TalliesTest(CommandTest):
    def rows(self, view, *arguments):
        return sorted(self.query(f"SELECT * FROM {view}", *arguments), key=repr)

    def steps(self, query):
        """The work that stock SQLite does for a query that finds something."""
        with contextlib.closing(sqlite3.connect(self.folder / self.STORE)) as store:
            store.execute("SELECT * FROM versions").fetchall()
            calls = []
            store.set_progress_handler(lambda: calls.append(None), 10)
            self.assertTrue(store.execute(query).fetchall(), query)
            return len(calls)

    def test_the_stock_shell_finds_pairs(self):
        self.learn(["John likes tea", "John makes tea", "John likes tea", "Mary sleeps"])
        shown = self.run_program(
            "sqlite3", self.STORE, "PRAGMA trusted_schema = OFF",
            "SELECT expression, frequency FROM pairs WHERE context = 'John (.) tea' ORDER BY 1",
            "SELECT type, frequency FROM members WHERE expression = 'Mary sleeps' AND type = 'S'")
        self.assertEqual(shown.stdout.split(), ["likes|2", "makes|1", "S|1"])

    def test_a_word_that_looks_like_the_gap_stays_a_word(self):
        self.learn(["a (.) b c", "a (.) d c"], "--tokens", "spaces")
        for view in ("pairs", "all_pairs"):
            found = self.column(f"SELECT expression FROM {view} WHERE context = 'a (.) (.) c'")
            self.assertEqual(sorted(found), ["b", "d"])

    def test_an_older_version_shows_what_it_showed(self):
        self.learn(ANIMALS[:20])
        before = {view: self.rows(view) for view in VIEWS}
        self.learn(ANIMALS[15:])
        self.gramstore("learn", self.STORE, "--rebuild")
        for view in VIEWS:
            self.assertNotEqual(self.rows(view), before[view])
            self.assertEqual(self.rows(view, "--at", "1"), before[view])
        self.gramstore("revert", self.STORE, "1")
        self.assertEqual({view: self.rows(view) for view in VIEWS}, before)

    def test_every_view_gets_the_older_tables_that_it_reads(self):
        self.learn(ANIMALS[:20])
        views = self.column("SELECT name FROM sqlite_schema WHERE type = 'view'"
                            " AND name <> 'whole_arrival'")
        before = {view: self.rows(view) for view in views}
        self.learn(ANIMALS[15:])
        for view in views:
            self.assertEqual(self.rows(view, "--at", "1"), before[view], view)
        # A function that is added later hides from the store which tables the query reads.
        opaque = "SELECT count(*) FROM members WHERE gramstore_parse('the cat') IS NOT NULL"
        self.assertEqual(self.column(opaque, "--at", "1"), [len(before["members"])])

    def test_a_look_up_reads_a_small_part_of_its_view(self):
        draw = random.Random(1)
        words = [f"w{number}" for number in range(300)]
        openings = [" ".join(draw.choices(words, k=draw.randrange(2, 14))) for _ in range(400)]
        self.learn([f"{opening} {end}" for opening in openings for end in draw.sample(words, 2)])
        self.learn(ANIMALS)
        rare_type, = self.column("SELECT type FROM types ORDER BY frequency LIMIT 1")
        word, = self.column("SELECT expression FROM word_members LIMIT 1")
        phrase, = self.column("SELECT text FROM sentences ORDER BY length(text) DESC LIMIT 1")
        for view, condition in [("members", f"expression = '{word}'"),
                                ("members", f"expression = '{phrase}'"),
                                ("members", f"type = '{rare_type}'"),
                                ("word_bigrams", "left_word = 'w7'"),
                                ("word_bigrams", "right_word = 'w7'"),
                                ("pairs", f"expression = '{phrase.split()[-1]}'"),
                                ("pairs", f"context = '{openings[0]} (.)'"),
                                ("all_pairs", f"context = '{openings[0]} (.)'")]:
            with self.subTest(view=view, condition=condition):
                whole = self.steps(f"SELECT * FROM {view}")
                self.assertLess(self.steps(f"SELECT * FROM {view} WHERE {condition}"), whole / 5)

    def test_the_command_lists_the_members_that_the_view_has(self):
        self.learn(ANIMALS[:20])
        self.learn(ANIMALS[15:] + ANIMALS[:3])
        with contextlib.closing(sqlite3.connect(self.folder / self.STORE)) as store:
            for rest in ("ORDER BY frequency DESC, expression LIMIT 5 OFFSET 2",
                         "ORDER BY frequency DESC, expression LIMIT -1",
                         "AND frequency = 1 ORDER BY frequency DESC, expression LIMIT 3",
                         "AND length(expression) > 12 ORDER BY 2 DESC, 1 LIMIT 3",
                         "ORDER BY frequency DESC, expression DESC LIMIT 4",
                         "OR expression = 'cat' ORDER BY 1, 2"):
                query = f"SELECT expression, frequency FROM members WHERE type = 'S' {rest}"
                expected = [row[0] for row in store.execute(query)]
                self.assertTrue(expected, rest)
                self.assertEqual([row["expression"] for row in self.query(query)], expected, rest)

    def test_near_copies_of_a_long_sentence_take_linear_space(self):
        sizes = []
        for length in (500, 2000):
            store = f"{length}.db"
            self.learn([" ".join(["ha"] * (length + more)) for more in range(3)], store=store)
            sizes.append((self.folder / store).stat().st_size)
        self.assertLess(sizes[1], 4 * sizes[0])
