"""`check` passes a sound store, and finds damage of each kind."""

import contextlib
import json
import shutil
import sqlite3

from support import ANIMALS, CommandTest

LONG = "the cat that sees the dog that hears the owl likes the fox"
FIRST_RULE = "(SELECT min(id) FROM rule WHERE frequency > 0)"

# A statement that does damage, and a part of the check that must find it.
DAMAGE = [
    ("DROP INDEX rule_by_head", "schema"),
    ("DROP TABLE pair", "schema"),
    ("DROP VIEW members; CREATE VIEW members AS SELECT 1", "schema"),
    ("DELETE FROM setting", "relations"),
    ("DELETE FROM version WHERE id = 2", "relations"),
    ("UPDATE version SET tag = '7' WHERE id = 1", "relations"),
    ("DELETE FROM arrival WHERE line = 2", "relations"),
    ("UPDATE arrival SET sentence = 1 WHERE sentence = 2", "relations"),
    ("DELETE FROM reading WHERE id = 1", "relations"),
    ("UPDATE holding SET from_version = 2 WHERE batch = 1", "relations"),
    ("UPDATE word_use SET counts = x'1b999c' WHERE piece = 0", "relations"),
    ("UPDATE word_use SET batch = batch + 10", "relations"),
    ("DELETE FROM counter", "relations"),
    ("UPDATE rule SET since = since + 9", "relations"),
    ("UPDATE type SET symbol = 'T99999' WHERE id = 0", "relations"),
    ("INSERT INTO descent VALUES (1, 999, 'merge', 0, 99999, NULL)", "relations"),
    ("UPDATE surprise SET sentence = 99999", "relations"),
    ("DELETE FROM run WHERE id = (SELECT min(id) FROM run)", "relations"),
    (f"DELETE FROM rule WHERE id = {FIRST_RULE}", "derivations"),
    (f"UPDATE rule SET body = body || ' cat' WHERE id = {FIRST_RULE}", "derivations"),
    (f"UPDATE rule SET head = 99999 WHERE id = {FIRST_RULE}", "derivations"),
    (f"UPDATE rule SET frequency = -1 WHERE id = {FIRST_RULE}", "derivations"),
    ("UPDATE sentence SET text = text || ' cat' WHERE id = 1", "derivations"),
    ("UPDATE sentence SET text = CAST(x'ff' AS TEXT) WHERE id = 1", "derivations"),
    ("UPDATE sentence SET derivation = x'' WHERE id = 1", "derivations"),
    ("UPDATE sentence SET derivation = x'80' WHERE id = 1", "derivations"),
    ("UPDATE sentence SET hash = hash + 1 WHERE id = 1", "symbols"),
    ("UPDATE sentence SET length = length + 1 WHERE id = 1", "symbols"),
    ("UPDATE word SET mentions = mentions + 1 WHERE text = 'cat'", "symbols"),
    ("UPDATE word SET text = 'cot' WHERE text = 'cat'", "symbols"),
    ("UPDATE type SET mentions = mentions + 1 WHERE id = 0", "symbols"),
    (f"UPDATE rule SET anchor = 99999 WHERE id = {FIRST_RULE}", "symbols"),
    ("INSERT INTO shape_list (numbers) VALUES (x'01050101')", "symbols"),
    ("UPDATE bigram SET frequency = frequency + 1", "bigrams"),
    ("INSERT INTO bigram VALUES ('no', 'such', 0)", "bigrams"),
    ("DELETE FROM word_bigram WHERE left_word = 1", "word_bigrams"),
    ("UPDATE word_bigram SET counts = x'1b2c'", "word_bigrams"),
    ("INSERT INTO word_member SELECT min(id), 0, 9, x'1a' FROM run", "members"),
    ("DELETE FROM phrase_member WHERE type = 0", "members"),
    ("UPDATE phrase_member SET first_outline = first_outline - 8", "members"),
    ("UPDATE phrase_member SET first_outline = first_outline + 1", "members"),
    ("UPDATE phrase_member SET counts = x'ff' WHERE type = 0", "members"),
    ("DELETE FROM residue WHERE id > 80", "members"),
    ("UPDATE rule_user SET first_group = first_group + 1", "rule_index"),
    ("UPDATE rule_user SET groups = x'ff'", "rule_index"),
    ("DELETE FROM ngram WHERE id = (SELECT min(id) FROM ngram)", "ngrams"),
    ("UPDATE ngram SET grams = x'ff'", "ngrams"),
    ("INSERT INTO correction VALUES (1, 1, 'put', 1, NULL, 'wren');"
     "INSERT INTO correction_term VALUES (1, 1, NULL)", "corrections"),
    ("DELETE FROM pair WHERE sentence = 1", "pairs"),
    ("UPDATE pair SET expression = 'cot' WHERE expression = 'cat'", "pairs"),
    ("UPDATE context SET prefix = prefix + 1 WHERE id = 1", "pairs"),
    ("DELETE FROM recent_group WHERE holder > 0", "pairs"),
    ("UPDATE setting SET pair_length = 1", "pairs"),
    (f"UPDATE rule SET frequency = frequency + 1 WHERE id = {FIRST_RULE}", "versions"),
    ("UPDATE rule_change SET prior = prior + 1", "versions"),
    ("DELETE FROM rule_change WHERE to_version = 2", "versions"),
    ("UPDATE type SET frequency = frequency + 1 WHERE id = 0", "versions"),
    ("UPDATE past_type SET rules = rules + 1 WHERE from_version = 1", "versions"),
    ("UPDATE past_sentence SET occurrences = occurrences + 1", "versions"),
    ("UPDATE past_sentence SET derivation = x'01010101'", "versions"),
    ("UPDATE sentence SET first_version = 2 WHERE id = 30", "relations"),
    ("UPDATE version SET tokens = tokens + 1 WHERE id = 1", "versions"),
    ("UPDATE version SET data_bits = data_bits + 0.1 WHERE id = 1", "versions"),
    ("UPDATE version SET adaptive_grammar_bits = 0 WHERE id = 2", "versions"),
    ("UPDATE version SET method = 'magic' WHERE id = 1", "versions"),
]


class CheckTest(CommandTest):
    COPY = "copy.db"

    def setUp(self):
        super().setUp()
        self.learn(ANIMALS[:40])
        self.learn(ANIMALS[35:] + [LONG])
        self.learn(["the yak sees the cat"])

    def copy(self):
        return shutil.copy(self.folder / self.STORE, self.folder / self.COPY)

    def damage(self, statement):
        with contextlib.closing(sqlite3.connect(self.copy())) as store:
            store.executescript(f"PRAGMA synchronous = OFF; {statement}")

    def failed_parts(self, *arguments):
        done = self.run_command("check", self.COPY, "--json", *arguments, status=1)
        return {problem["check"] for problem in json.loads(done.stdout)["problems"]}

    def test_passes_after_each_kind_of_commit(self):
        for command in (["revert", "2", "--only"], ["revert", "3"], ["revert", "1"],
                        ["learn", "--rebuild", "--method", "egrids"], ["revert", "3"],
                        ["learn", "--rebuild", "--method", "emile"], ["revert", "1"],
                        ["prune", "--before", "9"], ["revert", "9"], ["prune", "--before", "11"]):
            with self.subTest(command):
                self.gramstore(command[0], self.STORE, *command[1:])
                self.assertEqual(self.json("check", self.STORE)["problems"], [])

    def test_finds_planted_damage(self):
        for statement, part in DAMAGE:
            with self.subTest(statement):
                self.damage(statement)
                self.assertIn(part, self.failed_parts())

    def test_every_part_has_planted_damage(self):
        parts = {part for _, part in DAMAGE} | {"file"}
        self.assertEqual(set(self.json("check", self.STORE)["passed"]), parts)

    def test_finds_a_damaged_page(self):
        page, size = self.query("SELECT rootpage, (SELECT * FROM pragma_page_size)"
                                " FROM sqlite_schema WHERE name = 'sentence_by_hash'")[0].values()
        with open(self.copy(), "r+b") as file:
            file.seek((page - 1) * size)
            file.write(bytes(size))
        self.assertEqual(self.failed_parts(), {"file"})

    def test_finds_a_file_cut_short(self):
        sound = (self.folder / self.STORE).read_bytes()
        self.write(self.COPY, sound[:len(sound) // 2])
        self.assertEqual(self.failed_parts(), {"file"})

    def test_a_user_may_add_tables_and_views(self):
        self.damage("CREATE TABLE mine (x); CREATE VIEW my_rules AS SELECT * FROM rules")
        self.assertIn("ok", self.gramstore("check", self.COPY))

    def test_at_goes_back_only_that_far(self):
        self.damage("UPDATE version SET tokens = tokens + 1 WHERE id = 1")
        self.gramstore("check", self.COPY, "--at", "2")
        self.assertEqual(self.failed_parts("--at", "1"), {"versions"})
        self.assertIn("no version", self.error("check", self.COPY, "--at", "9"))
