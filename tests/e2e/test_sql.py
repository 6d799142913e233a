"""`sql`, and stores that have been through the stock shell."""

import gzip

from support import ANIMALS, ROOT, CommandTest

NEW = "the yak sees the cat"


class Queries(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(ANIMALS)
        self.learn([NEW])

    def test_a_query_may_open_with_a_comment(self):
        for comment in "-- how many\n", "--csv\n", "--at=1\n":
            self.assertEqual(self.column(comment + "SELECT count(*) FROM versions"), [2])

    def test_a_users_view_shows_the_version_asked_for(self):
        self.run_program("sqlite3", self.STORE,
                         "CREATE VIEW said AS SELECT text FROM sentences;"
                         "create view if not exists main.sizes(n) as SELECT count(*) FROM said")
        self.assertEqual(self.column("SELECT n FROM sizes"), [len(ANIMALS) + 1])
        self.assertEqual(self.column("SELECT n FROM sizes", "--at", 1), [len(ANIMALS)])


class Dumps(CommandTest):
    def assert_a_dump_restores(self, store):
        dump = self.run_program("sqlite3", store, ".dump").stdout
        self.run_program("sqlite3", "restored.db", stdin=dump)
        self.assertEqual(self.json("log", "restored.db"), self.json("log", store))
        self.gramstore("check", "restored.db")
        self.learn([NEW], store="restored.db")
        self.gramstore("check", "restored.db")
        mark = self.run_program("sqlite3", "restored.db", "PRAGMA application_id").stdout
        self.assertEqual(int(mark).to_bytes(4, "big"), b"GRAM")

    def test_of_a_new_store(self):
        self.learn(ANIMALS)
        self.assert_a_dump_restores(self.STORE)

    def test_of_a_store_of_format_1(self):
        fixture = gzip.decompress((ROOT / "tests/fixtures/format-1.db.gz").read_bytes())
        self.assert_a_dump_restores(self.write("old.db", fixture))
