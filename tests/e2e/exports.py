"""Grammars and sentences on which each export's real reader must agree with gramstore."""

import itertools
import json

from support import ANIMALS, CommandTest

AWKWARD_WORDS = [
    "it's", '"', 'a"b', "\\", "\\\\", "a\\", '\\"', "\\n", "\\u0041", "(", "[0.5]", "{x}", "<y>",
    "|", "#", "->", ";", "/*", "//", "=1+1", "@a", "&amp;", "%start", "public", "é", "東京", "😀",
    "\x1b[0m", "a,b",
]


def word(text):
    return {"word": text}


def rules(head, *bodies):
    return [
        {"head": head, "body": [{"type": s} if isinstance(s, str) else s for s in body]}
        for body in bodies
    ]


A, B, AB = word("a"), word("b"), word("ab")

# Each has names that some format reserves, forbids, or would confuse.
LEFT_RECURSIVE = (
    rules("S", ["start"], ["root", B])
    + rules("start", ["root", A], ["NP-1"], [AB])
    + rules("root", ["start", B], ["np_1"])
    + rules("NP-1", ["start"], [B, "名詞"])
    + rules("np_1", [A, A])
    + rules("名詞", [A, "名詞"], [B])
)
NESTED = rules("S", [A, "S", B], ["S", "class"], [AB]) + rules(
    "class", [A], [A, B, A], [A, B, B], [B, "S", B])


def sentences_of(words, longest):
    return [
        " ".join(sentence)
        for length in range(1, longest + 1)
        for sentence in itertools.product(words, repeat=length)
    ]


class ReaderTest(CommandTest):
    """A subclass for each reader sets `FORMAT` and defines `accepted`."""

    FORMAT = None
    WORDS = AWKWARD_WORDS

    def accepted(self, export, sentences):
        """Those of the sentences that the reader accepts under the exported grammar."""
        raise NotImplementedError

    def assert_agrees(self, grammar, sentences):
        self.gramstore("import", self.STORE, "-", "--from", "json", "--tokens", "spaces",
                       stdin=json.dumps({"rules": grammar}))
        self.assert_agrees_with_store(sentences)

    def assert_agrees_with_store(self, sentences):
        results = self.json_lines("parse", self.STORE, stdin="\n".join(sentences))
        ours = [s for s, result in zip(sentences, results) if result["status"] == "full"]
        self.assertTrue(0 < len(ours) < len(sentences))
        export = self.gramstore("export", self.STORE, "--to", self.FORMAT)
        self.assertEqual(self.accepted(export, sentences), ours)


class SameLanguage:
    """The tests of a ReaderTest."""

    def test_left_recursion_and_unit_cycles(self):
        self.assert_agrees(LEFT_RECURSIVE, sentences_of(["a", "b", "ab"], 4))

    def test_nesting(self):
        self.assert_agrees(NESTED, sentences_of(["a", "b", "ab"], 4))

    def test_any_word_survives(self):
        grammar = rules("S", *([word(text), A] for text in self.WORDS))
        self.assert_agrees(grammar, [f"{text} {end}" for text in self.WORDS for end in "ab"])

    def test_learned_grammar(self):
        self.learn(ANIMALS)
        self.assert_agrees_with_store(ANIMALS + ["the cat", "cat the sees the dog"])
