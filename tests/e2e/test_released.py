"""A store written by each released format opens whole, and can be learned on.

A release that adds a format adds its fixture, and never touches an older one:

    cd tests/e2e && python3 test_released.py ../fixtures/format-N.db.gz
"""

import gzip
import json
import sys
from pathlib import Path

from support import ANIMALS, ROOT, CommandTest

FIXTURES = ROOT / "tests" / "fixtures"
EXAMPLES = ROOT / "examples"
# The columns that format 1 promises. A later view may have more.
VIEWS = {
    "versions": "version, created_at, method, tag, message, sentences, tokens, rules, types, "
                "round(grammar_bits), round(data_bits)",
    "sentences": "sentence, text, occurrences, first_version",
    "occurrences": "sentence, version, source, line, metadata",
    "rules": "head, body, frequency, round(probability, 6)",
    "rule_history": "head, body, frequency, from_version, to_version",
    "types": "type, name, frequency, first_version",
    "members": "type, expression, frequency",
    "lineage": "version, operator, type, source",
    "bigrams": "left_symbol, right_symbol, frequency",
    "word_bigrams": "left_word, right_word, frequency",
    "pairs": "context, expression, frequency",
    "type_contexts": "type, context, role",
    "type_expressions": "type, expression, role",
}


def contents_beside(fixture):
    return fixture.with_name(fixture.name.replace(".db.", ".json."))


class Released(CommandTest):
    def contents(self, versions):
        return {f"{view} at {version}": sorted(
                    json.dumps(list(row.values()))
                    for row in self.query(f"SELECT {columns} FROM {view}", "--at", version))
                for version in range(1, versions + 1) for view, columns in VIEWS.items()}

    def test_each_fixture_reads_back_and_takes_a_batch(self):
        fixtures = sorted(FIXTURES.glob("format-*.db.gz"))
        self.assertTrue(fixtures)
        for fixture in fixtures:
            with self.subTest(fixture=fixture.name):
                self.write(self.STORE, gzip.decompress(fixture.read_bytes()))
                expected = json.loads(gzip.decompress(contents_beside(fixture).read_bytes()))
                versions = len(expected) // len(VIEWS)
                self.gramstore("check", self.STORE)
                self.assertEqual(self.contents(versions), expected)
                self.assertEqual(self.learn(["The OWL sees 7 cats"])[0]["version"], versions + 1)
                self.assertEqual(self.column("SELECT text FROM sentences WHERE first_version = "
                                             f"{versions + 1}"), ["the owl sees <N> cats"])
                self.gramstore("check", self.STORE)
                self.assertEqual(self.contents(versions), expected)

    def test_what_format_1_read_is_not_read_again(self):
        self.write(self.STORE, gzip.decompress((FIXTURES / "format-1.db.gz").read_bytes()))
        rows = (EXAMPLES / "tuesday.csv").read_text().splitlines(keepends=True)
        for length, already_read in ((40, 39), (50, 39), (60, 49)):
            summary = self.json("learn", self.STORE, self.write("new.csv", "".join(rows[:length])),
                                "--column", "order", "--keep", "channel")
            self.assertEqual(summary["already_read"], already_read)
        self.assertEqual(self.column("SELECT count(*) FROM occurrences JOIN sentences "
                                     "USING (sentence) WHERE version = 2 AND raw = text"), [39])

    def write_fixture(self, fixture):
        """Every kind of version, under every method, with settings, metadata and names."""
        rows = (EXAMPLES / "tuesday.csv").read_text().splitlines(keepends=True)
        self.learn(ANIMALS, "--lowercase", "--mask", "N=[0-9]+", "--tag", "animals")
        self.gramstore("name", self.STORE, "T1", "first")
        self.gramstore("learn", self.STORE, self.write("orders.csv", "".join(rows[:40])),
                       "--column", "order", "--keep", "channel", "--message", "orders")
        self.gramstore("learn", self.STORE, "--rebuild", "--method", "egrids")
        self.gramstore("learn", self.STORE, "--rebuild", "--method", "emile")
        self.gramstore("revert", self.STORE, "2")
        self.gramstore("revert", self.STORE, "animals", "--only")
        self.gramstore("import", self.STORE, EXAMPLES / "cafe.cfg")
        self.learn(ANIMALS[:5], "--again")
        self.learn(["the yak sees the cat", "the gnu sees the cat"], "--meta", "keeper=ann")
        self.gramstore("teach", self.STORE, "put", "beast", "yak", "gnu")
        self.gramstore("forget", self.STORE, "--matching", "owl hears")
        versions, = self.column("SELECT max(version) FROM versions")
        fixture.write_bytes(gzip.compress((self.folder / self.STORE).read_bytes(), mtime=0))
        contents_beside(fixture).write_bytes(
            gzip.compress(json.dumps(self.contents(versions), indent=0).encode(), mtime=0))


if __name__ == "__main__":
    writer = Released()
    writer.setUp()
    writer.write_fixture(Path(sys.argv[1]))
    writer.doCleanups()
