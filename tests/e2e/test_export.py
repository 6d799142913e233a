"""`export` and `import`, with the readers that are light to install."""

import csv
import io
import json
import unittest
from xml.etree import ElementTree

import lark
import nltk

from exports import AWKWARD_WORDS, ReaderTest, SameLanguage, rules, word
from support import ANIMALS, COMMAND, GRAMMARS, CommandTest


class NltkTest(SameLanguage, ReaderTest):
    FORMAT = "cfg"
    GRAMMAR = nltk.CFG

    def accepted(self, export, sentences):
        grammar = self.GRAMMAR.fromstring(export)
        parser = nltk.BottomUpLeftCornerChartParser(grammar)

        def accepts(words):
            try:
                chart = parser.chart_parse(words)
            except ValueError:  # an unknown word
                return False
            return any(chart.select(start=0, end=len(words), lhs=grammar.start(), is_complete=True))

        return [sentence for sentence in sentences if accepts(sentence.split())]


class NltkProbabilitiesTest(NltkTest):
    FORMAT = "pcfg"
    GRAMMAR = nltk.PCFG


class LarkTest(SameLanguage, ReaderTest):
    FORMAT = "lark"
    WORDS = AWKWARD_WORDS + ["'\"", "\\'"]

    def accepted(self, export, sentences):
        parser = lark.Lark(export)

        def accepts(sentence):
            try:
                return bool(parser.parse(sentence))
            except lark.UnexpectedInput:
                return False

        return list(filter(accepts, sentences))


class AwkwardWords(CommandTest):
    def load(self, words):
        grammar = rules("S", ["class"]) + rules("class", *([word(text)] for text in words))
        self.gramstore("import", self.STORE, "-", "--from", "json", "--tokens", "spaces",
                       stdin=json.dumps({"rules": grammar}))

    def test_no_word_of_a_class_is_a_formula(self):
        self.load(["=1+1", "-", "@a", "'=b", "plain"])
        export = self.gramstore("export", self.STORE, "--to", "classes")
        self.assertCountEqual(export.split()[::2], ["'=1+1", "-", "'@a", "''=b", "plain"])

    def test_nltk_reads_a_tree_whose_word_ends_in_a_backslash(self):
        self.load(["a\\"])
        tree = self.gramstore("parse", self.STORE, stdin="a\\")
        self.assertEqual(nltk.Tree.fromstring(tree).leaves(), ["a\\"])

    def test_a_write_that_fails_leaves_the_old_file(self):
        self.load([f"word{number}" for number in range(200)])
        self.write("old.txt", "precious")
        done = self.run_program("bash", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "bash",
                                COMMAND, "export", self.STORE, "-o", "old.txt", status=2)
        self.assertIn("cannot write old.txt", done.stderr)
        self.assertEqual([path.read_text() for path in self.folder.glob("old*")], ["precious"])


class ExportTest(CommandTest):
    def export(self, to, *arguments, store=CommandTest.STORE):
        return self.gramstore("export", store, "--to", to, *arguments)

    def load(self, text, *arguments, store=CommandTest.STORE):
        self.gramstore("import", store, "-", *arguments, stdin=text)

    def load_words(self, words):
        grammar = rules("S", *([word(text)] for text in words))
        self.load(json.dumps({"rules": grammar}), "--from", "json", "--tokens", "spaces")

    def test_graphviz_shows_every_word(self):
        self.load_words(AWKWARD_WORDS + ["\\" * 8000])
        picture = self.run_program("dot", "-Tsvg", stdin=self.export("dot"))
        shown = [text.text for text in ElementTree.fromstring(picture.stdout).findall(".//{*}text")]
        for text in AWKWARD_WORDS:
            self.assertIn("'" + text.replace("'", "''").replace("\x1b", "\\x1b") + "'", shown)

    def test_csv_keeps_every_word_and_holds_no_formula(self):
        self.load_words(AWKWARD_WORDS)
        rows = list(csv.DictReader(io.StringIO(self.export("csv"))))
        self.assertCountEqual([row["body"][1:-1].replace("''", "'") for row in rows], AWKWARD_WORDS)
        self.assertFalse([cell for row in rows for cell in row.values() if cell[0] in "=+-@"])

    def test_export_import_export_is_the_same(self):
        self.learn(ANIMALS + ANIMALS[:7] + ["it's an owl"])
        for to in ("pcfg", "cfg", "json"):
            with self.subTest(to):
                self.load(self.export(to), "--from", to, store=f"{to}.db")
                same = "cfg" if to == "cfg" else "pcfg"
                self.assertEqual(self.export(same, store=f"{to}.db"), self.export(same))

    def test_json_carries_the_token_settings(self):
        self.learn(["Gate 12 is open"], "--lowercase", "--mask", "N=[0-9]+")
        self.gramstore("import", "copy.db", self.write("g.JSON", self.export("json")))
        self.assertEqual(self.json("parse", "copy.db", stdin="GATE 7 is open")["status"], "full")

    def test_names_are_kept_and_words_follow_the_store(self):
        self.load("ROOT -> S '.'\nS -> 'Visit' NP-OBJ\nNP-OBJ -> 'New York'", "--lowercase")
        self.assertEqual(self.export("cfg"),
                         "ROOT -> _S '.'\nNP-OBJ -> 'new' 'york'\n_S -> 'visit' NP-OBJ\n")

    def test_a_probability_may_stand_anywhere_in_a_body(self):
        self.load("S -> [0.75] 'a' | 'b' [.25] 'c'")
        self.assertEqual(self.export("pcfg"), "S -> 'a' [0.75]\nS -> 'b' 'c' [0.25]\n")

    def test_learning_extends_an_import(self):
        self.gramstore("import", self.STORE, GRAMMARS / "arithmetic.cfg")
        self.learn(["x + y", "w * 2"])
        results = self.json_lines("parse", self.STORE, stdin="sin ( z / 3 )\nw * 2")
        self.assertEqual([result["status"] for result in results], ["full", "full"])
        self.assertIn("ATOM", self.column("SELECT name FROM types"))

    def test_a_bad_grammar_makes_no_store(self):
        message = self.error("import", self.STORE, self.write("g.cfg", "S -> 'a'\nS -> B\n"))
        self.assertIn("g.cfg, line 2", message)
        self.assertFalse((self.folder / self.STORE).exists())

    def test_one_version_one_type_or_the_common_rules(self):
        self.load("S -> A 'x' | B\nA -> 'a' | 'b' A\nB -> 'c'")
        self.load("S -> 'z'")
        self.assertEqual(self.export("cfg", "--at", "1", "--type", "A"), "A -> 'a'\nA -> 'b' A\n")
        self.assertIn("--at", self.error("export", self.STORE, "--type", "A"))
        self.learn(["a"] * 3 + ["b"], "--method", "egrids", store="rare.db")
        common = nltk.PCFG.fromstring(self.export("pcfg", "--min-frequency", "2", store="rare.db"))
        bodies = [rule.rhs() for rule in common.productions() if rule.is_lexical()]
        self.assertEqual(bodies, [("a",)])
        self.assertEqual({rule.prob() for rule in common.productions()}, {1})
        message = self.error("export", "rare.db", "--min-frequency", 9)
        self.assertIn("lower --min-frequency", message)


if __name__ == "__main__":
    unittest.main()
