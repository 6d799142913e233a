"""Input as files, pipes and gzip data. The readers' own cases are in tests/text."""

import gzip
import json
import lzma
import unittest

from support import COMMAND, CommandTest


class InputTest(CommandTest):
    def arrivals(self):
        rows = self.query("SELECT source, line, text FROM occurrences JOIN sentences "
                          "USING (sentence) ORDER BY source, line")
        return [tuple(row.values()) for row in rows]

    def assert_refused(self, name, content, cause):
        good = self.write("good.txt", "a good line\n")
        message = self.error("learn", self.STORE, good, self.write(name, content))
        self.assertIn(name, message)
        self.assertIn(cause, message)
        self.assertFalse((self.folder / self.STORE).exists())

    def test_the_format_goes_by_extension_through_gzip(self):
        files = {
            "a.CSV.GZ": gzip.compress(b"id,text\n1,one\n") + gzip.compress(b"2,two\n") + bytes(9),
            "b.tsv": "id\ttext\n1\tthree, four\n",
            "c.jsonl": '{"text": "five"}\n',
            "d.log": "six\n",
        }
        self.gramstore("learn", self.STORE, *(self.write(*file) for file in files.items()), "-",
                       stdin=gzip.compress(b"seven"))
        self.assertEqual([arrival[1:] for arrival in self.arrivals()], [
            (1, "seven"), (2, "one"), (3, "two"), (2, "three , four"), (1, "five"), (1, "six")])

    def test_text_may_start_with_the_first_byte_of_gzip(self):
        self.gramstore("learn", self.STORE, self.write("a.txt", "\x1fone\n"))
        self.assertEqual(self.column("SELECT text FROM sentences"), ["one"])

    def test_kept_columns_are_in_sql(self):
        table = self.write("t.csv", "Date,Text\n2027-01-02,hello\n")
        self.gramstore("learn", self.STORE, table, "--keep", "date")
        metadata, = self.column("SELECT metadata FROM occurrences")
        self.assertEqual(json.loads(metadata), {"date": "2027-01-02"})

    def test_broken_files_commit_nothing(self):
        whole = gzip.compress(b"".join(b"line %d\n" % number for number in range(999)))
        for size in (1, 10, len(whole) // 2, len(whole) - 1):
            self.assert_refused("cut.gz", whole[:size], "cut off")
        self.assert_refused("sum.gz", whole[:-5] + b"\xff" + whole[-4:], "damaged")
        self.assert_refused("more.gz", whole + b"plain text\n", "followed by something else")
        self.assert_refused("binary.txt", b"SQLite format 3\0\x10", "binary")
        self.assert_refused("app.log.1.xz", lzma.compress(b"text"), "xz data")
        self.assert_refused("open.csv", 'text\n"a\nb\n', "unclosed")
        self.assertIn("is a folder", self.error("learn", self.STORE, "."))

    def test_an_endless_line_is_refused(self):
        done = self.run_program("sh", "-c", 'yes | tr -d "\\n" | "$0" learn "$1"', COMMAND,
                                self.STORE, status=2)
        self.assertIn("limit of 4 MiB", done.stderr)

    def test_a_sentence_of_several_hundred_tokens_works(self):
        sentence = " ".join(f"w{number * number % 97}" for number in range(600))
        self.learn([sentence, "a short one"])
        self.assertEqual(self.json("parse", self.STORE, stdin=sentence)["status"], "full")

    def test_a_setting_may_not_contradict_the_store(self):
        self.learn(["Gate 1"], "--mask", "N=[0-9]+")
        self.learn(["Gate 22"])
        self.assertEqual(self.column("SELECT text FROM sentences"), ["Gate <N>"])
        for options in (["--lowercase"], ["--tokens", "chars"], ["--mask", "N=[0-9]"]):
            message = self.error("learn", self.STORE, *options, stdin="a")
            self.assertIn("the store was made", message)


if __name__ == "__main__":
    unittest.main()
