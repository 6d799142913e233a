"""--format whole and --tokens code: learning, generating, validating and exporting exact text."""

import random
import re
import unittest

import lark

from formats import AWKWARD, FormatTest, SameText, damaged, reference
from support import ANIMALS, lines


class Quality(FormatTest):
    def measure(self, name, samples):
        """Precision, recall, and the share of invalid texts that are refused."""
        grammar = reference(name)
        self.STORE = f"{name}.db"
        self.learn_format(samples, name=name)
        drawn = set(self.json_lines("generate", self.STORE, "-n", 40)) - set(samples)
        new = grammar.texts(40, 9)
        wrong = [text for text in damaged(new, random.Random(1)) if not grammar.accepts(text)]
        return (sum(map(grammar.accepts, drawn)) / len(drawn), len(self.in_language(new)) / 40,
                1 - len(self.in_language(wrong)) / len(wrong))

    def test_sixty_samples_give_the_format(self):
        for name in "formulas", "lists", "records", "typesetting":
            with self.subTest(name=name):
                self.assertGreaterEqual(min(self.measure(name, reference(name).texts(60, 1))), 0.85)

    def test_small_examples_give_the_recursion(self):
        for name in "elements", "sets", "procedures":
            with self.subTest(name=name):
                precision, recall, _ = self.measure(name, reference(name).examples(1))
                self.assertGreaterEqual(recall, 0.9)
                self.assertGreaterEqual(precision, 0.7)

    def test_threads_do_not_change_the_grammar(self):
        exports = set()
        for threads in 1, 3:
            self.STORE = f"{threads}.db"
            self.learn_format(reference("clauses").texts(30, 1), "--threads", threads,
                              name=f"for{threads}")
            exports.add(self.gramstore("export", self.STORE))
        self.assertEqual(len(exports), 1)


class Input(FormatTest):
    def test_any_text_is_kept_exactly(self):
        odd = [" ", "\r\n\r\n", ")(", '"', "a\\", "e\u0301\u00a0\x1b\f", "((((", "</a><a", "# x"]
        for name, texts in ("awkward", AWKWARD), ("odd", odd):
            with self.subTest(name=name):
                self.STORE = f"{name}.db"
                self.learn_format(texts, name=name)
                self.assertEqual(self.in_language(texts), texts)
                self.assertCountEqual(
                    self.column("SELECT raw FROM occurrences", store=self.STORE), texts)
                self.gramstore("check", self.STORE)

    def test_a_folder_stands_for_its_visible_files(self):
        self.files("samples", ["(a)", "(b)"])
        self.files("samples/more", ["(c)"])
        self.write("samples/.hidden", "junk")
        summary = self.json("learn", self.STORE, "samples", "--format", "whole", "--tokens", "code")
        self.assertEqual(summary["sentences"], 3)
        self.assertIn("--format whole", self.error("learn", "other.db", "samples"))

    def test_a_fault_names_its_line(self):
        self.write("bad", b"a\nb\n\xff\n")
        self.assertIn("bad, line 3", self.error("learn", self.STORE, "bad", "--format", "whole"))

    def test_plain_learning_names_the_options(self):
        samples = lines(reference("lists").texts(30, 1))
        self.assertIn("--tokens code", self.gramstore("learn", self.STORE, stdin=samples))
        self.assertNotIn("--tokens", self.gramstore("learn", "other.db", stdin=lines(ANIMALS)))

    def test_a_search_that_is_cut_short_says_so(self):
        samples = lines(reference("statements").texts(100, 1))
        for tokens in "code", "chars":
            self.assertIn("--effort", self.gramstore("learn", f"{tokens}.db", "--tokens", tokens,
                                                     "--effort", 0.01, stdin=samples))
        self.assertNotIn("--effort", self.gramstore("learn", self.STORE, stdin=lines(ANIMALS)))


class Use(FormatTest):
    def setUp(self):
        super().setUp()
        self.samples = reference("messages").texts(60, 1)
        self.learn_format(self.samples)

    def validate(self, text, status):
        return self.run_command("parse", self.STORE, self.write("new", text), "--format", "whole",
                                "--exit-code", status=status).stderr

    def test_a_validator_says_where_and_what(self):
        self.assertEqual(self.validate("record Abc {\n  text cd = 1;\n}\n", 0), "")
        self.assertEqual(self.validate("record Abc {\n  text cd = ;\n}\n", 1),
                         'new:2:13: found ";", but expected number [0-9]+\n')
        self.assertIn('1:1: found the end, but expected "choice" or "record"', self.validate("", 1))
        error = self.json("parse", self.STORE, "--format", "whole",
                          stdin="choice Abc { Def")["error"]
        self.assertEqual(error, {"line": 1, "column": 17, "found": "the end",
                                 "expected": ['" "', '","']})

    def test_draws_are_exact_and_have_fresh_values(self):
        drawn = self.json_lines("generate", self.STORE, "-n", 30)
        self.assertEqual(self.in_language(drawn), drawn)
        fresh, seen = (set(re.findall(r"\w+", "".join(texts))) for texts in (drawn, self.samples))
        self.assertGreater(len(fresh - seen), 20)

    def test_the_cover_uses_every_rule_in_few_files(self):
        self.gramstore("generate", self.STORE, "--cover", "--to-dir", "seeds")
        seeds = [path.read_text() for path in (self.folder / "seeds").iterdir()]
        self.assertLess(len(seeds), 10)
        self.assertEqual(self.in_language(seeds), seeds)
        for part in "record", "choice", "optional", "text", "number", "[]", ", ":
            self.assertIn(part, "".join(seeds))
        self.gramstore("generate", self.STORE, "-n", 2, "--to-dir", "seeds")
        self.assertEqual(len(list((self.folder / "seeds").iterdir())), len(seeds) + 2)

    def test_a_later_batch_adds_a_keyword(self):
        newer = reference("messages").texts(20, 2)
        self.learn_format([text.replace("optional ", "repeated ") for text in newer], name="newer")
        self.assertEqual(self.validate("record Abc {\n  repeated text cd = 1;\n}\n", 0), "")
        self.assertIn("repeated", self.gramstore("diff", self.STORE))
        self.assertIn("repeated", self.gramstore("export", self.STORE, "--to", "ebnf"))
        self.gramstore("check", self.STORE)


class LarkText(SameText, FormatTest):
    FORMAT = "lark"

    def accepted(self, export, texts):
        parser = lark.Lark(export)

        def accepts(text):
            try:
                return bool(parser.parse(text))
            except lark.UnexpectedInput:
                return False

        return list(filter(accepts, texts))


class EbnfText(LarkText):
    """Lark reads it, once the notation is changed piece by piece."""

    FORMAT = "ebnf"

    @staticmethod
    def in_lark(piece):
        text = piece[0]
        if text[0] == "[":
            inner = re.sub("#x([0-9A-F]+)", lambda code: f"\\u{int(code[1], 16):04x}", text)
            return "/" + re.sub(r"\\(?!u)", r"\\\\", inner).replace("/", "\\/") + "/"
        if text[0] == "#":
            return f'"\\u{int(text[2:], 16):04x}"'
        if text[0] in "'\"":
            return '"' + text[1:-1].replace("\\", "\\\\").replace('"', '\\"') + '"'
        return ":" if text == "::=" else ""

    def accepted(self, export, texts):
        pieces = r""""[^"]*"|'[^']*'|\[[^]]*\]|#x[0-9A-F]+|/\*.*?\*/|::="""
        return super().accepted(re.sub(pieces, self.in_lark, export), texts)

    def test_lists_options_and_names(self):
        self.learn_format(reference("sets").texts(100, 1))
        export = self.gramstore("export", self.STORE, "--to", "ebnf")
        self.assertIn("number ::= [0-9]+", export)
        self.assertIn('number ("," number)*', export)


if __name__ == "__main__":
    unittest.main()
