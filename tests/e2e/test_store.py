"""Versions, several processes at once, and the views' contract."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

from support import ANIMALS, COMMAND, HANG_SECONDS, ROOT, CommandTest, lines, wait_until

LOG = [f"request {number} was served" for number in range(40)]


class StoreTest(CommandTest):
    def learn_files(self, *arguments):
        return self.json_lines("learn", self.STORE, *arguments)

    def corpus(self):
        return self.column("SELECT raw FROM occurrences ORDER BY occurrence")

    def tags(self):
        return self.column("SELECT tag FROM versions ORDER BY version")

    def start(self, *arguments):
        process = subprocess.Popen([COMMAND, *arguments], cwd=self.folder,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process


class Labels(StoreTest):
    def test_each_file_is_tagged_by_its_stem(self):
        names = ["may.txt", "2024.txt", "may.log", "empty.txt"]
        for name, content in zip(names, ["one\n", "two\n", "three\n", ""]):
            self.write(name, content)
        self.learn_files(*names, "--each-file")
        self.learn_files(self.write("june.txt", "four\n"), "--each-file", "--tag", "chat")
        self.assertEqual(self.tags(), ["may", "file-2024", "may-v3", "chat-june"])

    def test_a_tag_goes_to_the_last_of_several_versions(self):
        self.learn(LOG, "--batch-size", "15", "--tag", "all")
        self.assertEqual(self.tags(), [None, None, "all"])
        self.assertIn("already has the tag", self.error(
            "learn", self.STORE, "--tag", "all", "--batch-size", "1", stdin="one\ntwo\n"))
        self.assertEqual(len(self.tags()), 3)

    def test_bad_labels_leave_no_file(self):
        for option, value in [("--tag", "12"), ("--tag", ""), ("--date", "2023-02-30"),
                              ("--date", "31/05/2024"), ("--date", "2024-13"),
                              ("--date", "2024-05-31T25:00"), ("--message", os.fsdecode(b"\xff"))]:
            self.error("learn", self.STORE, option, value, stdin="one\n")
        self.assertEqual(os.listdir(self.folder), [])

    def test_dates(self):
        dates = ["2024", "2024-02", "2024-02-29", "2024-02-29T12:30:00+01:00"]
        for date in dates:
            self.learn([date], "--date", date)
        self.assertEqual(self.column("SELECT date FROM occurrences ORDER BY version"), dates)

    def test_the_method_changes_only_by_rebuilding(self):
        self.learn(ANIMALS, "--method", "egrids")
        self.assertIn("--rebuild", self.error("learn", self.STORE, "--method", "mdl", stdin="a\n"))
        self.assertEqual(self.learn(["the cat naps"])[0]["method"], "egrids")
        [summary] = self.learn_files("--rebuild", "--method", "mdl")
        self.assertEqual((summary["method"], summary["sentences"]), ("mdl", len(ANIMALS) + 1))

    def test_names_that_sqlite_would_interpret_are_plain_files(self):
        for name in (":memory:", "file:x?mode=memory"):
            self.learn(["one"], store=name)
            self.assertTrue((self.folder / name).is_file())


class Novelty(StoreTest):
    def test_a_batch_is_measured_by_the_grammar_before_it(self):
        [first] = self.learn(ANIMALS)
        self.assertEqual((first["unknown_share"], first["bits_per_token"]), (1, None))
        strange = "quarks spin oddly"
        [second] = self.learn(ANIMALS[:3] + [strange])
        self.assertEqual((second["unknown_words"], second["new_sentences"]), (3, 1))
        self.assertAlmostEqual(second["unknown_share"], 3 / 18)
        self.assertAlmostEqual(second["unparsed_share"], 1 / 4)
        self.assertEqual(second["surprises"][0]["text"], strange)

    def test_a_large_batch_is_sampled_yet_its_oddity_is_found(self):
        self.learn(ANIMALS)
        pairs = [f"{first} {second}" for first in ANIMALS for second in ANIMALS]
        [summary] = self.learn(pairs[:2] + ["quarks spin oddly"] + pairs[2:], "--effort", "0.01")
        self.assertLess(summary["measured_sentences"], len(pairs))
        self.assertEqual(summary["surprises"][0]["text"], "quarks spin oddly")


class Processes(StoreTest):
    def test_writers_at_once_all_land(self):
        batches = [[f"{who} says {line}" for line in LOG[:6]] for who in ("ann", "bob", "eve")]
        files = [self.write(f"{i}.txt", lines(batch)) for i, batch in enumerate(batches)]
        writers = [self.start("learn", self.STORE, name, "--batch-size", "2")
                   for name in files + files[:1]]
        self.assertEqual([writer.wait(HANG_SECONDS) for writer in writers], [0] * 4)
        self.assertCountEqual(self.corpus(), sum(batches, []))
        self.gramstore("check", self.STORE)

    def versions_so_far(self):
        if not (self.folder / self.STORE).exists():
            return 0
        return self.column("SELECT count(*) FROM versions")[0]

    def test_an_interrupted_command_goes_on_where_it_stopped(self):
        arguments = [self.write("app.log", lines(LOG)), "--batch-size", "1"]
        for ending in (signal.SIGKILL, signal.SIGINT, signal.SIGKILL):
            goal = min(self.versions_so_far() + 1, len(LOG))
            writer = self.start("learn", self.STORE, *arguments)
            wait_until(lambda: self.versions_so_far() >= goal)
            writer.send_signal(ending)
            writer.wait()
            self.assertEqual(self.corpus(), LOG[:self.versions_so_far()])
        self.learn_files(*arguments)
        self.assertEqual(self.corpus(), LOG)
        self.gramstore("check", self.STORE)

    def test_a_killed_creation_is_taken_over(self):
        self.write(self.STORE + "-unfinished", "half a page")
        self.write(self.STORE + "-lock", "")
        self.learn(["one"])
        self.assertEqual(os.listdir(self.folder), [self.STORE])


class Pruning(StoreTest):
    def test_pruning_returns_the_space_and_erases_what_was_taken_out(self):
        self.learn(ANIMALS)
        self.learn([f"secret {number} leaked" for number in range(1500)])
        self.gramstore("revert", self.STORE, "2", "--only")
        store = self.folder / self.STORE
        size, rules = store.stat().st_size, self.query("SELECT * FROM rules ORDER BY 1, 2")
        self.gramstore("prune", self.STORE, "--before", "3")
        self.assertLess(store.stat().st_size, size * 0.6)
        self.assertNotIn(b"secret", store.read_bytes())
        self.assertEqual(self.query("SELECT * FROM rules ORDER BY 1, 2"), rules)
        self.assertIn("pruned", self.error("sql", self.STORE, "SELECT 1", "--at", "2"))
        self.assertEqual(self.learn(["one more"])[0]["version"], 4)


class Views(StoreTest):
    def setUp(self):
        super().setUp()
        self.learn(ANIMALS, "--batch-size", "20")

    def stock_rows(self, query):
        with closing(sqlite3.connect(self.folder / self.STORE)) as connection:
            return connection.execute(query).fetchall()

    def test_look_ups_use_indexes(self):
        small = (r"SCAN (json_each|pair|word_use|version|later|holding|held|type_history"
                 r"|rule_history|CONSTANT ROW)\b")
        for query in ["rules WHERE head = 'T1'", "rules WHERE body = 'cat'",
                      "types WHERE type = 'T1'", "types WHERE name = 'Noun'",
                      "words WHERE word = 'cat'", "word_history WHERE word = 'cat'",
                      "sentences WHERE sentence = 3", "occurrences WHERE sentence = 3",
                      "occurrences WHERE version = 2", "versions WHERE tag = 'may'",
                      "lineage WHERE type = 'T1'", "lineage WHERE source = 'T1'",
                      "bigrams WHERE left_symbol = 'T1'",
                      "rule_history WHERE head = 'T1'", "type_history WHERE type = 'T1'",
                      "rule_lifetimes WHERE body = 'cat'",
                      "rules_by_version WHERE version = 1 AND head = 'T1'"]:
            plan = [row[3] for row in self.stock_rows(f"EXPLAIN QUERY PLAN SELECT * FROM {query}")]
            scans = [step for step in plan if step.startswith("SCAN") and not re.match(small, step)]
            self.assertEqual(scans, [], query)

    def test_every_view_is_documented_with_its_columns(self):
        manual = (ROOT / "docs" / "schema.md").read_text()
        source = (ROOT / "schema" / "views.sql").read_text()
        for view in re.findall(r"^CREATE VIEW (\w+)", source, re.MULTILINE):
            columns = [row[1] for row in self.stock_rows(f"PRAGMA table_info({view})")]
            self.assertIn(f"| `{view}` | `{', '.join(columns)}` |", manual)

    def test_the_snapshot_of_the_tables_is_current(self):
        snapshot = self.run_program(sys.executable, ROOT / "tools" / "schema_snapshot.py", COMMAND)
        self.assertEqual(snapshot.stdout, (ROOT / "schema" / "tables.sql").read_text(),
                         "run `make schema-snapshot`")
