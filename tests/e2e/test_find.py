"""find and the view spans, against plain searches of the text."""

import csv
import io
import re

from support import CommandTest, lines
from test_diff import COMMANDS, draw

GRAMMAR = "S -> LIST\nLIST -> ITEM | ITEM 'and' LIST\nITEM -> 'tea' | 'cake' | 'hot' 'milk'\n"


class Find(CommandTest):
    def hits(self, pattern, *options):
        return self.json_lines("find", self.STORE, pattern, *options)

    def matches(self, pattern, *options):
        return [hit["match"] for hit in self.hits(pattern, *options)]

    def test_every_hit_is_where_a_regular_expression_has_it(self):
        said = draw(COMMANDS, 600, 1)
        self.write("said.txt", lines(said))
        self.gramstore("learn", self.STORE, "said.txt", "--batch-size", 400)
        for pattern, regex in (("the", "the"), ("Lima", "Lima"), ("in the *", r"in the \w+"),
                               ("* * to", r"\w+ \w+ to"), ("to*y", r"to\w*y"), ("Oslo", "Oslo")):
            for options, count in ((), 600), (("--at", 1), 400), (("--in", 1), 400):
                expected = [(line, *found.span(1)) for line, text in enumerate(said[:count], 1)
                            for found in re.finditer(rf"(?=\b({regex})\b)", text)]
                self.assertEqual([(hit["line"], hit["start"], hit["end"])
                                  for hit in self.hits(pattern, *options)], expected)

    def test_places_are_code_points_of_the_raw_text(self):
        raw = ["Ça  va, Mr. Zoe\u0308 😀 (12 €)?", "İZMİR'de 7 ZOË"]
        self.learn(raw, "--lowercase")
        for pattern, expected in (("zoë", ["Zoe\u0308", "ZOË"]), ("va, Mr.", ["va, Mr."]),
                                  ("(* €)", ["(12 €)"]), ("ÇA *", ["Ça  va"])):
            hits = self.hits(pattern)
            self.assertEqual([raw[hit["line"] - 1][hit["start"]:hit["end"]] for hit in hits],
                             expected)
            for hit in hits:
                self.assertEqual(hit["left"] + hit["match"] + hit["right"], raw[hit["line"] - 1])

    def test_types_nest_and_their_fillers_are_counted(self):
        self.gramstore("import", self.STORE, self.write("g.cfg", GRAMMAR))
        self.learn(["tea and hot milk and cake", "cake and tea", "cake and tea"])
        self.assertEqual(self.matches("{LIST}")[:3],
                         ["tea and hot milk and cake", "hot milk and cake", "cake"])
        self.assertEqual([hit["fillers"] for hit in self.hits("{ITEM} * {ITEM}")[:2]],
                         [["tea", "and", "hot milk"], ["hot milk", "and", "cake"]])
        counted = self.json("find", self.STORE, "and {ITEM}", "--count")
        self.assertEqual((counted["hits"], [(filler["text"], filler["frequency"])
                                            for filler in counted["slots"][0]["fillers"]]),
                         (4, [("tea", 2), ("cake", 1), ("hot milk", 1)]))
        spans = self.json("parse", self.STORE, stdin="tea and hot milk and cake")["spans"]
        self.assertEqual(self.query("SELECT type, first, last FROM spans"
                                    " JOIN sentences USING (sentence) WHERE text LIKE 'tea%'"),
                         [{key: span[key] for key in ("type", "first", "last")} for span in spans])
        self.assertEqual(len(self.json("show", self.STORE, "ITEM", "--all")["examples"]), 5)
        self.assertIn("ITME", self.error("find", self.STORE, "{ITME}"))
        self.assertIn("empty", self.error("find", self.STORE, " "))

    def test_sorting_goes_outward_from_the_match(self):
        self.learn(["a z x b", "Z b x C", "c b x a", "x B a"])
        for part, order in ("left", [4, 3, 2, 1]), ("right", [3, 1, 4, 2]):
            self.assertEqual([hit["line"] for hit in self.hits("x", "--sort", part)], order)
        shown = self.gramstore("find", self.STORE, "x").splitlines()
        self.assertEqual(len({line.index("[x]") for line in shown}), 1)

    def test_csv_is_safe_and_stars_and_braces_can_be_plain(self):
        self.learn(['=1+1 "is" two', "a * {b}"], "--tokens", "spaces")
        rows = csv.DictReader(io.StringIO(self.gramstore("find", self.STORE, "* two", "--csv")))
        self.assertEqual([(row["left"], row["filler_1"]) for row in rows], [("'=1+1 ", '"is"')])
        self.assertEqual(self.matches(r"\* \{b}"), ["* {b}"])

    def test_exact_text_is_searched_with_its_spaces(self):
        self.learn(["f(a, b)", "f(a,b)"], "--tokens", "code")
        self.assertEqual(self.matches(", *)") + self.matches("(*,b"), [", b)", "(a,b"])
