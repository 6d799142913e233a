"""Samples of reference formats, and the tests on which each reader of exact text must agree."""

import random
import sys

from support import GRAMMARS, ROOT, CommandTest

sys.path.append(str(ROOT / "tools" / "bench"))
from text_grammar import TextGrammar, damaged  # noqa: E402

# Escapes, comments, other scripts, the pictures of white space, and white space of varying width.
AWKWARD = [
    f'{name}{gap}= "{text}";{gap}/* {note} */\n\t{name} = [{number},{gap}{number}]; // so {note}\n'
    for name, gap, text, note, number in [
        ("größe", " ", 'a \\"b\\" c', "it's so", 1), ("b_2", "  ", "␣ ↵", "x * y", 20),
        ("élan", " ", "C:\\\\", "one two", 305), ("kk", "\t", "東京 😀", "no more", 4),
        ("lm", " ", "a\\nb", "the end", 77), ("no_1", "  ", "/* not */", "fine then", 8),
    ]
]


def reference(name):
    return TextGrammar(GRAMMARS / "formats" / f"{name}.cfg")


class FormatTest(CommandTest):
    def files(self, name, texts):
        (self.folder / name).mkdir()
        for number, text in enumerate(texts):
            self.write(f"{name}/{number}", text)
        return name

    def learn_format(self, texts, *arguments, name="samples"):
        return self.json_lines("learn", self.STORE, self.files(name, texts), "--format", "whole",
                               "--tokens", "code", *arguments)

    def in_language(self, texts):
        folder = self.files(f"texts{len(list(self.folder.iterdir()))}", texts)
        results = self.json_lines("parse", self.STORE, folder, "--format", "whole")
        self.assertEqual(len(results), len(texts))
        return [text for text, result in zip(texts, results) if result["status"] == "full"]


class SameText:
    """For a FormatTest that sets `FORMAT` and defines `accepted`, as a ReaderTest does."""

    def assert_same_text(self, samples, others):
        self.learn_format(samples)
        others = others + self.json_lines("generate", self.STORE, "--cover")
        texts = samples + others + damaged(samples + others, random.Random(1))
        ours = self.in_language(texts)
        self.assertEqual(ours[:len(samples)], samples)
        self.assertLess(len(ours), len(texts))
        export = self.gramstore("export", self.STORE, "--to", self.FORMAT)
        self.assertEqual(self.accepted(export, texts), ours)

    def assert_same_text_on(self, name):
        texts = reference(name).texts(45, 1)
        self.assert_same_text(texts[:30], texts[30:])

    def test_keywords_and_optional_spaces(self):
        self.assert_same_text_on("statements")

    def test_tokens_of_several_shapes(self):
        self.assert_same_text_on("formulas")

    def test_lines_strings_and_comments(self):
        self.assert_same_text_on("settings")

    def test_awkward_text(self):
        self.assert_same_text(AWKWARD, [text.replace("b", "bé") for text in AWKWARD])
