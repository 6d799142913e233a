"""Logs, as an operator uses them, on the log of examples/shop_log.py."""

import collections
import contextlib
import csv
import io
import random
import re
import sqlite3
import subprocess
import sys
from datetime import date, timedelta

from support import COMMAND, ROOT, CommandTest, lines
from test_cookbook import RECIPES

sys.path.insert(0, str(ROOT / "examples"))
import shop_log  # noqa: E402

MONDAY = date(2027, 1, 4)
FAILED = "Failed login for <*> from <*> port <*>"


def day(number, count=1500, **options):
    return list(shop_log.records(MONDAY + timedelta(number), count, **options))


def reweighed(beginning, factor):
    return [(weight * (factor if text.startswith(beginning) else 1), level, logger, text)
            for weight, level, logger, text in shop_log.STATEMENTS]


class LogTest(CommandTest):
    def learn_log(self, records, *options, name=None, store=CommandTest.STORE):
        name = name or f"{len(list(self.folder.glob('*.log')))}.log"
        texts = [each if isinstance(each, str) else each[0] for each in records]
        return self.json_lines("learn", store, self.write(name, lines(texts)), *options)

    def ids(self, *options, store=CommandTest.STORE):
        listed = self.json("templates", store, *options)["templates"]
        return {each["text"]: each["template"] for each in listed}

    def assert_grouped_as_written(self, records, templates):
        pairs = set(zip((statement for _, statement in records), templates, strict=True))
        self.assertEqual(len(pairs), len({statement for statement, _ in pairs}), sorted(pairs))
        self.assertEqual(len(pairs), len({template for _, template in pairs} - {None}))

    def stored_templates(self):
        return self.column("SELECT template FROM occurrences ORDER BY occurrence")


class Templates(LogTest):
    def test_each_statement_is_one_template_and_each_record_comes_back(self):
        records = day(0)
        self.learn_log(records)
        self.assert_grouped_as_written(records, self.stored_templates())
        self.assertLessEqual({FAILED, "Evicted keys <*>", 'Added "<*>" to cart <*>',
                              "Stock sync started", "Wrote <*> (<*> <*>)"}, set(self.ids()))
        stored = self.query("SELECT raw, time FROM occurrences ORDER BY occurrence")
        self.assertEqual([row["raw"] for row in stored], [text for text, _ in records])
        self.assertEqual([row["time"][:19] for row in stored],
                         [text[:19].replace(" ", "T") for text, _ in records])
        self.gramstore("check", self.STORE)

    def test_small_batches_find_the_same_templates(self):
        records = day(0, 600)
        self.learn_log(records, store="whole.db")
        self.learn_log(records, "--batch-size", 40, name="0.log")
        self.assertEqual(set(self.ids()), set(self.ids(store="whole.db")))
        self.gramstore("check", self.STORE)

    def test_a_log_that_comes_as_plain_lines_or_in_a_column(self):
        records = [(text.split("\n")[0], statement) for text, statement in day(0)]
        self.learn_log(records, name="plain.txt")
        self.assert_grouped_as_written(records, self.stored_templates())
        table = io.StringIO()
        csv.writer(table).writerows([("n", "text")] + list(enumerate(t for t, _ in records)))
        self.gramstore("learn", "table.db", self.write("log.csv", table.getvalue()),
                       "--column", "text", "--tokens", "log")
        self.assertIn(FAILED, self.ids(store="table.db"))

    def test_a_template_keeps_its_id_when_a_word_becomes_a_field(self):
        self.learn_log(["disk full", "queue mail is paused"])
        before = self.ids()
        self.learn_log([f"queue {name} is paused" for name in shop_log.USERS])
        after = {"disk full": before["disk full"],
                 "queue <*> is paused": before["queue mail is paused"]}
        self.assertEqual(self.ids(), after)
        self.assertEqual(self.ids("--at", 1), before)
        self.assertEqual(self.column("SELECT value FROM fields"), ["mail"] + shop_log.USERS)
        self.assertEqual(self.column("SELECT value FROM fields", "--at", 1), [])
        self.gramstore("revert", self.STORE, 1)
        self.assertEqual(self.ids(), before)
        self.gramstore("revert", self.STORE, 2)
        self.gramstore("prune", self.STORE, "--before", 4)
        self.assertEqual(self.ids(), after)
        self.gramstore("check", self.STORE)

    def test_a_large_store_too_turns_a_word_into_a_field(self):
        letters = "abcdefghijklmnopqrstuvwxyz"
        names = [f"u{a}{b}{c}x" for a in letters for b in letters for c in letters][:13000]
        padding = " and then" * 8
        self.learn_log([f"login by {name} was accepted{padding}" for name in names]
                       + ["queue mail is paused"])
        before = self.ids()
        for name in shop_log.USERS[:8]:
            self.learn_log([f"queue {name} is paused"])
        after = self.ids()
        self.assertEqual(len(after), 2)
        self.assertEqual(after["queue <*> is paused"], before["queue mail is paused"])

    def test_a_set_is_counted_by_itself(self):
        self.learn_log(day(0, 500))
        second = day(1, 500)
        self.learn_log(second)
        listed = self.json("templates", self.STORE, "--in", "date=2027-01-05")["templates"]
        failed, = (each for each in listed if each["text"] == FAILED)
        times = [text[:19].replace(" ", "T") for text, _ in second if "Failed login" in text]
        self.assertEqual((failed["frequency"], failed["first_time"][:19], failed["last_time"][:19]),
                         (len(times), times[0], times[-1]))

    def test_the_cookbook_answers_in_stock_sqlite(self):
        records = [text for text, _ in day(0, deploy=True)]
        self.learn_log(records)
        failures = [text for text in records if "Failed login" in text]
        with contextlib.closing(sqlite3.connect(self.folder / self.STORE)) as store:
            def ask(name, **parameters):
                return store.execute(RECIPES[name], parameters).fetchall()
            template = self.ids()[FAILED]
            self.assertEqual(dict(ask("field_values", template=template, position=2)),
                             collections.Counter(text.split()[-3] for text in failures))
            self.assertEqual(dict(ask("template_by_hour", template=template)),
                             collections.Counter(f"{text[:10]}T{text[11:13]}" for text in failures))
            self.assertEqual([row[1] for row in ask("first_seen_after", time="2027-01-04 14:00")],
                             ["Connection pool exhausted, <*> waiting"])

    def test_a_fields_members_are_its_values(self):
        self.learn_log(day(0))
        failed, = (each for each in self.json("templates", self.STORE)["templates"]
                   if each["text"] == FAILED)
        shown = self.json("show", self.STORE, failed["fields"][1]["type"])
        self.assertEqual(shown["members"][0]["expression"], "203.0.113.9")


class Parsing(LogTest):
    def test_parse_gives_the_fields_that_the_store_has(self):
        records = [text.replace("ada", "åda") for text, _ in day(0)]
        self.learn_log(records, name="app.log")
        results = self.json_lines("parse", self.STORE, "app.log")
        self.assertEqual([result["template"] for result in results], self.stored_templates())
        self.assertEqual([text[field["start"]:field["end"]]
                          for text, result in zip(records, results) for field in result["fields"]],
                         self.column("SELECT value FROM fields ORDER BY occurrence, position"))
        self.assertEqual([(result["source"], result["line"]) for result in results],
                         [("app.log", line) for line in
                          self.column("SELECT line FROM occurrences ORDER BY occurrence")])

    def test_hundreds_of_templates_are_told_apart(self):
        rng = random.Random(1)
        words = ["".join(rng.choices("ghjkmnprstvw", k=5)) for _ in range(300)]
        forms = [" ".join(rng.sample(words, 4) + ["{0} x={1}"] if n % 2 else
                          ["{0}"] + rng.sample(words, 4) + ["{0}"]) for n in range(400)]
        self.learn_log([form.format(7, name) for name in ("ada", "bo") for form in forms])
        results = self.json_lines("parse", self.STORE,
                                  stdin=lines(form.format(8, "cleo") for form in forms))
        self.assertEqual([result["template"] for result in results], self.stored_templates()[:400])
        self.assertEqual(len(self.ids()), 400)

    def test_only_new_lines_are_printed(self):
        self.learn_log(day(0))
        records = [text for text, _ in day(1, deploy=True)]
        self.assertEqual(self.gramstore("parse", self.STORE, "--only-new", stdin=lines(records)),
                         lines(text for text in records if "exhausted" in text))

    def test_a_new_line_is_printed_at_once_and_its_trace_follows(self):
        self.learn_log(day(0, 300))
        with subprocess.Popen([COMMAND, "parse", self.STORE, "--only-new"], cwd=self.folder,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as watcher:
            for line in "2027-01-05 00:00:00.000 ERROR [main] shop.Db: Disk on fire\n", "\tat x\n":
                watcher.stdin.write(line)
                watcher.stdin.flush()
                self.assertEqual(watcher.stdout.readline(), line)

    def test_dirt_costs_no_line(self):
        clean = [text.encode() for text, _ in day(0, 300) if "\n" not in text]
        dirty = [b"\0" * 5000 + clean[0], b"\x1b[31m" + clean[1] + b"\x1b[0m", clean[2] + b" \xff",
                 clean[3] + b" x" * (3 << 20), *clean[4:]]
        self.gramstore("learn", self.STORE, self.write("app.log.1", b"\n".join(dirty) + b"\n"),
                       self.write("app.log", b""))
        raw = self.column("SELECT substr(raw, 1, 200) FROM occurrences ORDER BY occurrence")
        self.assertEqual((len(raw), raw[0].encode(), raw[1].encode()), (len(clean), *clean[:2]))
        self.assertEqual(len(self.json_lines("parse", self.STORE, "app.log.1")), len(clean))


class Changes(LogTest):
    def changes(self, records):
        self.learn_log(records)
        done = self.run_command("diff", self.STORE, "--exit-code", status=None)
        report = self.json("diff", self.STORE)["templates"]
        found = {kind: [each["text"] for each in report[kind]]
                 for kind in ("new", "vanished", "rose", "fell") if report[kind]}
        self.assertEqual(done.returncode, bool(found))
        return found

    def test_only_templates_and_rates_are_changes_and_only_once(self):
        self.learn_log(day(0))
        self.assertEqual([self.changes(day(n, 1000 + 300 * n)) for n in range(1, 5)], [{}] * 4)
        self.assertEqual(self.changes(day(5, statements=reweighed("Failed", 30))),
                         {"rose": [FAILED]})
        self.assertEqual(self.changes(day(6)), {})
        quiet = reweighed("Evicted", 0)
        self.assertEqual(self.changes(day(7, statements=quiet)), {"vanished": ["Evicted keys <*>"]})
        self.assertEqual(self.changes(day(8, statements=quiet, deploy=True)),
                         {"new": ["Connection pool exhausted, <*> waiting"]})


class Exports(LogTest):
    def patterns(self, notation):
        rows = [row.split(None, 1)
                for row in self.gramstore("export", self.STORE, "--to", notation).splitlines()]
        stock = {"NOTSPACE": r"\S+", "DATA": ".*?"}
        for name, text in rows:
            if notation == "grok":
                text = re.sub(r"%\{(\w+):(\w+)\}", lambda m: f"(?<{m[2]}>{stock[m[1]]})", text)
                text = text.replace("(?<", "(?P<")
            yield name, re.compile(text)

    def test_the_first_pattern_that_matches_a_stored_line_is_its_own(self):
        awkward = [f"2027-01-04 23:59:59.000 INFO [main] a.B: {text}" for text in (
            "100% of %{x} [a-z]+ costs $5 \\o/", "user= since Mon Jan  4 01:02:03 2027",
            "user = bob  since 5")]
        self.learn_log(day(0, 600) + awkward)
        values = collections.defaultdict(list)
        for row in self.query("SELECT occurrence, value FROM fields ORDER BY 1, position"):
            values[row["occurrence"]].append(row["value"])
        stored = self.query("SELECT occurrence, raw, template FROM occurrences")
        for notation in "regex", "grok":
            patterns = list(self.patterns(notation))
            for row in stored:
                name, found = next((name, found) for name, pattern in patterns
                                   if (found := pattern.match(row["raw"].split("\n")[0])))
                self.assertEqual((name, list(found.groups()[1:])),
                                 (row["template"], values[row["occurrence"]]))

    def test_generated_messages_are_exact_text(self):
        self.learn_log(day(0, 600))
        messages = self.gramstore("generate", self.STORE, "-n", 200).splitlines()
        patterns = [pattern for _, pattern in self.patterns("regex")]
        for message in messages:
            self.assertNotIn("<*>", message)
            self.assertTrue(any(pattern.match(message) for pattern in patterns), message)
