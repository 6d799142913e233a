"""The SQLite extension, from the stock shell, from Python and from `sql`."""

import gzip
import json
import sys

from support import ANIMALS, COMMAND, EXTENSION, ROOT, CommandTest, host_environment

NEW = "the yak sees the cat"

# Prints whether the store accepts a sentence before and after another process learns it.
PYTHON_HOST = """
import sqlite3, subprocess, sys
extension, command, store, sentence = sys.argv[1:]
connection = sqlite3.connect(store)
connection.enable_load_extension(True)
connection.load_extension(extension)
for _ in range(2):
    print(*connection.execute("SELECT gramstore_accepts(?)", [sentence]).fetchall()[0])
    subprocess.run([command, "learn", store, "--again"], input=sentence, text=True,
                   capture_output=True, check=True)
connection.close()
"""

# Scores the sentences into a table of the store itself, while holding each kind of lock.
LOCKING_HOST = """
import sqlite3, sys
extension, store, *statements = sys.argv[1:]
connection = sqlite3.connect(store, isolation_level=None)
connection.enable_load_extension(True)
connection.load_extension(extension)
for statement in statements:
    connection.execute(statement).fetchall()
connection.execute("CREATE TABLE mine AS SELECT gramstore_accepts(text) AS ok FROM sentences")
connection.execute("INSERT INTO mine SELECT 1 FROM gramstore_members(1, 'S') LIMIT 1")
connection.commit()
print(*connection.execute("SELECT sum(ok) FROM mine").fetchone())
connection.execute("DROP TABLE mine")
connection.close()
"""


class ExtensionTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(ANIMALS, "--tag", "first")
        self.learn([NEW])

    def run_shell(self, *statements, database=CommandTest.STORE, **options):
        return self.run_program("sqlite3", "-json", database, f".load '{EXTENSION}'", *statements,
                                env=host_environment(), **options)

    def shell(self, *statements, **options):
        return json.loads(self.run_shell(*statements, **options).stdout)

    def test_the_functions_agree_with_parse(self):
        for version in ("1", "first", "2"):
            expected = self.json("parse", self.STORE, "--at", version, stdin=NEW)
            arguments = f"'{NEW}', '{version}'"
            (row,) = self.shell(f"SELECT gramstore_parse({arguments}) AS tree,"
                                f" gramstore_accepts({arguments}) AS ok,"
                                f" gramstore_bits({arguments}) AS bits")
            self.assertEqual((row["tree"], row["ok"]), (expected["tree"], version == "2"))
            self.assertAlmostEqual(row["bits"], expected["bits"])

    def test_null_gives_null_and_no_text_is_no_sentence(self):
        self.assertEqual(self.shell("SELECT gramstore_bits(NULL) a, gramstore_parse('') b"),
                         [{"a": None, "b": "(PARTIAL)"}])

    def test_rules_of_each_version_equal_the_view(self):
        for version in (1, 2):
            columns = "head, body, frequency"
            self.assertCountEqual(
                self.shell(f"SELECT {columns} FROM gramstore_rules({version})"),
                self.query(f"SELECT {columns} FROM rules", "--at", version))
        counts = self.shell("SELECT v.rules, count(*) AS counted"
                            " FROM versions v, gramstore_rules(v.version) GROUP BY v.version")
        self.assertEqual([row["rules"] == row["counted"] for row in counts], [True, True])

    def test_members_of_two_versions_can_be_compared(self):
        gained = self.shell("SELECT type, expression FROM gramstore_members(2) EXCEPT"
                            " SELECT type, expression FROM gramstore_members('first')")
        self.assertIn({"type": "S", "expression": NEW}, gained)
        self.assertCountEqual(
            self.query("SELECT * FROM gramstore_members(1, 'S')"),
            self.query("SELECT type, expression, frequency FROM members WHERE type = 'S'",
                       "--at", "1"))

    def test_diff_has_a_row_for_each_change(self):
        rows = self.shell("SELECT * FROM gramstore_diff('first', 2)")
        changes = [(row["kind"], row["change"], row["item"]) for row in rows]
        self.assertIn(("words", "new", "yak"), changes)
        self.assertEqual([row["after"] for row in rows
                          if row["change"] == "added" and "yak" in row["item"]], [1])
        self.assertEqual(self.shell("SELECT * FROM gramstore_diff()"), rows)

    def test_an_attached_store_serves_another_database(self):
        rows = self.shell(f"CREATE TABLE said AS SELECT '{NEW}' AS text UNION ALL SELECT 'the the'",
                          f"ATTACH '{self.STORE}' AS grammar", f".load '{EXTENSION}'",
                          "SELECT gramstore_accepts(text) AS ok FROM said", database="own.db")
        self.assertEqual(rows, [{"ok": 1}, {"ok": 0}])

    def test_errors_say_what_is_wrong(self):
        for query in ("SELECT gramstore_bits('a', 'nope')",
                      "SELECT * FROM gramstore_rules('nope')"):
            self.assertIn("nope", self.run_shell(query, status=1).stderr)
        self.assertIn("ATTACH", self.run_shell("SELECT gramstore_bits('a')", database=":memory:",
                                               status=1).stderr)

    def test_sql_takes_its_version_as_the_default(self):
        query = f"SELECT gramstore_accepts('{NEW}')"
        self.assertEqual(self.column(query) + self.column(query, "--at", "first"), [1, 0])
        self.assertEqual(self.column("SELECT count(*) FROM gramstore_rules()", "--at", "first"),
                         self.column("SELECT rules FROM versions WHERE version = 1"))
        self.assertIn("yak", self.column("SELECT item FROM gramstore_diff(1, 2)"))

    def test_python_sees_versions_committed_meanwhile(self):
        done = self.run_program(sys.executable, "-c", PYTHON_HOST, EXTENSION, COMMAND, self.STORE,
                                "the elk sees the cat", env=host_environment())
        self.assertEqual(done.stdout.split(), ["0", "1"])

    def test_python_sees_them_in_wal_mode_too(self):
        self.run_program("sqlite3", self.STORE, "PRAGMA journal_mode = WAL")
        self.test_python_sees_versions_committed_meanwhile()

    def test_the_programs_own_lock_keeps_nothing_waiting(self):
        (self.folder / "temporary").mkdir()
        environment = dict(host_environment(), TMPDIR=str(self.folder / "temporary"))
        for statements in (["BEGIN EXCLUSIVE"],
                           ["SELECT gramstore_bits('a', 1)", "BEGIN EXCLUSIVE"],
                           ["PRAGMA cache_size = 1", "BEGIN",
                            "CREATE TABLE spilled AS SELECT zeroblob(1000000)"],
                           ["PRAGMA locking_mode = EXCLUSIVE", "DROP TABLE spilled"]):
            done = self.run_program(sys.executable, "-c", LOCKING_HOST, EXTENSION, self.STORE,
                                    *statements, env=environment)
            self.assertEqual(int(done.stdout), len(ANIMALS) + 2)
        self.assertEqual(list((self.folder / "temporary").iterdir()), [])

    def test_a_later_version_can_be_read_under_at(self):
        query = "SELECT count(*) FROM gramstore_rules(2)"
        self.assertEqual(self.column(query, "--at", 1), self.column("SELECT count(*) FROM rules"))

    def test_sql_has_the_functions_on_a_store_of_format_1(self):
        fixture = gzip.decompress((ROOT / "tests/fixtures/format-1.db.gz").read_bytes())
        query = "SELECT min(gramstore_accepts(text)) FROM sentences"
        self.assertEqual(self.column(query, store=self.write("old.db", fixture)), [1])

    def test_joins_agree_with_those_of_stored_tables(self):
        copies = ("CREATE TEMP TABLE a AS SELECT * FROM {0};"
                  "CREATE TEMP TABLE b AS SELECT * FROM {1};")
        for left, right, condition in (
                ("gramstore_rules(2)", "gramstore_rules(1)", "a.head = b.head AND a.body = b.body"),
                ("gramstore_members(2)", "gramstore_members(1)", "a.expression = b.expression"),
                ("spans", "spans", "a.sentence = b.sentence AND b.type = 'S'"),
                ("spans", "spans", "a.type = b.type AND a.expression = b.expression"),
                ("occurrences", "gramstore_set('first')", "a.occurrence = b.occurrence"),
                ("sentences", "gramstore_find('the *')", "a.sentence = b.sentence")):
            join = "SELECT count(*), count(b.rowid) m FROM {} a LEFT JOIN {} b ON " + condition
            expected = self.shell(copies.format(left, right), join.format("a", "b"))
            self.assertGreater(expected[0]["m"], 0)
            self.assertEqual(self.shell(join.format(left, right)), expected)

    def test_a_name_serves_wherever_an_id_does(self):
        animal = self.json("types", self.STORE, "--word", "cat")["types"][0]["type"]
        self.gramstore("name", self.STORE, animal, "text")
        in_any_program = ["gramstore_members(1, '{}')", "gramstore_members() WHERE type = '{}'",
                          "gramstore_rules() WHERE head IN ('S', '{}')", "spans WHERE type = '{}'",
                          "members WHERE type = gramstore_type('{}')"]
        in_sql = ["members WHERE type = '{}'", "rules r WHERE '{}' == r.\"head\"",
                  "types WHERE type /* 'text' */ NOT IN ('S', '{}') OR name = 'text' AND 0",
                  "type_history WHERE type IS NOT '{}'",
                  "word_members WHERE (type)='T0' OR type='{}'"]
        for tables, run in (in_any_program, self.shell), (in_any_program + in_sql, self.query):
            for table in tables:
                expected = run(f"SELECT * FROM {table.format(animal)}")
                self.assertTrue(expected, table)
                self.assertCountEqual(run(f"SELECT * FROM {table.format('text')}"), expected)
        self.assertIn("gramstore_type", self.error(
            "sql", self.STORE, "SELECT * FROM json_each('[1]') WHERE type = 'text'"))
        for query in "SELECT gramstore_type('nope')", "SELECT * FROM gramstore_members(1, 'nope')":
            self.assertIn("no type 'nope'", self.error("sql", self.STORE, query))
