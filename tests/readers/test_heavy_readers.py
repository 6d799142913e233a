"""The exports whose readers are heavy to install: `make test-readers`."""

import re
import unittest
from collections import defaultdict
from pathlib import Path

from exports import AWKWARD_WORDS, NESTED, ReaderTest, SameLanguage, rules, word
from formats import FormatTest, SameText
from support import BUILD

BOTH_QUOTES = AWKWARD_WORDS + ["'\"", "\\'"]


def on_lines(texts):
    """The programs that call the readers take U+001E for a line break."""
    return "".join(text.replace("\n", "\x1e") + "\n" for text in texts)


def from_lines(output):
    return [line.replace("\x1e", "\n") for line in output.split("\n")[:-1]]


class AntlrTest(SameLanguage, ReaderTest):
    FORMAT = "antlr"
    WORDS = BOTH_QUOTES
    CLASS_PATH = "/usr/share/java/antlr4-runtime.jar:."

    def accepted(self, export, sentences):
        self.run_program("antlr4", "-Werror", "-no-listener", self.write("Gramstore.g4", export))
        self.run_program("javac", "-encoding", "UTF-8", "-cp", self.CLASS_PATH, "-d", ".",
                         Path(__file__).with_name("Accepts.java"), *self.folder.glob("*.java"))
        done = self.run_program("java", "-cp", self.CLASS_PATH, "Accepts",
                                stdin=on_lines(sentences))
        return from_lines(done.stdout)

    def test_a_type_too_large_for_one_java_method(self):
        sentences = [" ".join(f"{number:09b}") for number in range(512)]
        self.assert_agrees(rules("S", *(map(word, s.split()) for s in sentences[1:])), sentences)


class LlamaTest(SameLanguage, ReaderTest):
    FORMAT = "gbnf"
    WORDS = BOTH_QUOTES

    def accepted(self, export, sentences):
        done = self.run_program(BUILD / "gbnf_accepts", self.write("g.gbnf", export),
                                stdin=on_lines(sentences))
        return from_lines(done.stdout)


class AntlrText(SameText, FormatTest):
    FORMAT, CLASS_PATH, accepted = "antlr", AntlrTest.CLASS_PATH, AntlrTest.accepted


class LlamaText(SameText, FormatTest):
    FORMAT, accepted = "gbnf", LlamaTest.accepted


class SphinxTest(SameLanguage, ReaderTest):
    """PocketSphinx's compiler makes an automaton of the grammar, which is run here."""

    FORMAT = "jsgf"
    WORDS = BOTH_QUOTES

    def accepted(self, export, sentences):
        done = self.run_program("sphinx_jsgf2fsg", "-jsgf", self.write("g.gram", export))
        self.assertNotIn("ERROR", done.stderr)
        moves, ends = defaultdict(set), {}
        for kind, *fields in map(str.split, done.stdout.splitlines()):
            if kind == "TRANSITION":
                token = "".join(fields[3:])
                token = re.sub(r"\\(.)", r"\1", token[1:-1]) if token[:1] == '"' else token
                moves[fields[0], token].add(fields[1])
            ends[kind] = fields

        def after(states, token):
            return {target for state in states for target in moves[state, token]}

        def closed(states):
            more = states | after(states, "")
            return states if more == states else closed(more)

        def accepts(sentence):
            states = closed(set(ends["START_STATE"]))
            for token in sentence.split():
                states = closed(after(states, token))
            return ends["FINAL_STATE"][0] in states

        return list(filter(accepts, sentences))

    def test_the_notations_own_words_are_not_quoted(self):
        words = ["import", "public", "grammar"]
        self.assert_agrees(rules("S", list(map(word, words))), [" ".join(words), "import"])
        self.assertNotIn('"', self.gramstore("export", self.STORE, "--to", "jsgf"))

    def test_nesting(self):
        with self.assertRaisesRegex(AssertionError, "only right recursion"):
            self.assert_agrees(NESTED, ["ab", "b"])


if __name__ == "__main__":
    unittest.main()
