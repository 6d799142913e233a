"""parse and generate."""

import math
import re

from support import ANIMALS, CommandTest, lines


def leaves(tree):
    return re.sub(r"\(\S+|\)", " ", tree).split()


class ParseTest(CommandTest):
    def parse(self, sentences, *arguments):
        return self.json_lines("parse", self.STORE, *arguments, stdin=lines(sentences))

    def write_grammar(self, text):
        self.gramstore("import", self.STORE, self.write("grammar.pcfg", text))

    def test_a_full_parse_is_the_most_probable_derivation(self):
        self.write_grammar("S -> A B [0.75] | 'x' 'y' [0.25]\n"
                           "A -> 'x' [0.5] | 'z' [0.5]\nB -> 'y' [1.0]\n")
        (result,) = self.parse(["x y"])
        self.assertEqual((result["status"], result["exact"], result["unknown"]), ("full", True, []))
        self.assertEqual(result["tree"], "(S (A x) (B y))")
        # A written grammar has nine tenths of the model, and the spelling the rest.
        self.assertAlmostEqual(result["bits"], -math.log2(0.9 * 0.375), places=4)

    def test_spans_locate_types_in_the_line(self):
        self.write_grammar("S -> 'zu' CITY [1.0]\nCITY -> 'Köln' '(' 'Süd' ')' [1.0]\n")
        line = "  zu   Köln (Süd)"
        (result,) = self.parse([line])
        self.assertEqual(result["tree"], "(S zu (CITY Köln -LRB- Süd -RRB-))")
        city = result["spans"][1]
        self.assertEqual((city["label"], city["first"], city["last"]), ("CITY", 1, 5))
        self.assertRegex(city["type"], r"^T\d+$")
        self.assertEqual(line[city["start"]:city["end"]], "Köln (Süd)")

    def test_other_sentences_come_in_pieces_and_cost_more(self):
        self.write_grammar("S -> NP V NP [1.0]\nNP -> 'the' N [1.0]\n"
                           "N -> 'cat' [0.5] | 'dog' [0.5]\nV -> 'sees' [1.0]\n")
        full, guessed, broken = self.parse(
            ["the cat sees the dog", "the yak sees the dog", "the cat the dog sees"])
        self.assertEqual((guessed["status"], guessed["unknown"]), ("partial", ["yak"]))
        self.assertEqual(guessed["tree"],
                         "(PARTIAL (S (NP the (N yak)) (V sees) (NP the (N dog))))")
        self.assertEqual(broken["tree"], "(PARTIAL (NP the (N cat)) (NP the (N dog)) (V sees))")
        self.assertLess(full["bits"], min(guessed["bits"], broken["bits"]))

    def test_a_result_depends_on_its_sentence_alone(self):
        self.learn(ANIMALS)
        odd = ["the yak sees the cat", "sees the the owl", "owl", "the dog hears the fox"]
        alone = [self.parse([sentence])[0] for sentence in odd]
        many = (odd + ANIMALS) * 120
        together = self.parse(many, "--threads", "3")
        self.assertEqual([leaves(result["tree"]) for result in together],
                         [sentence.split() for sentence in many])
        self.assertEqual([{**result, "line": 1} for result in together[:4]], alone)
        self.assertEqual(together, self.parse(many, "--threads", "1"))

    def test_an_earlier_version_lacks_later_words(self):
        self.learn(ANIMALS)
        self.learn(["the yak sees the cat"])
        self.assertEqual(self.parse(["the yak sees the cat"])[0]["status"], "full")
        self.assertEqual(self.parse(["the yak sees the cat"], "--at", "1")[0]["unknown"], ["yak"])

    def test_a_stored_sentence_parses_in_full_past_the_budget(self):
        # B -> B 'a' is so rare that pruning always drops it for A, which leads nowhere.
        needed = "S -> B 'z' [0.5] | A 'y' [0.5]\nB -> B 'a' [0.001] | 'a' [0.999]\n"
        stored, unseen = "a " * 900 + "z", "a " * 901 + "z"
        self.write_grammar(needed + "A -> 'x' [1.0]\n")
        self.learn([stored] + ["a z"] * 20000)
        self.write_grammar(needed + "A -> A A [0.5] | 'a' [0.5]\n")
        results = self.parse([stored, unseen])
        self.assertEqual([(result["status"], result["exact"]) for result in results],
                         [("full", False), ("partial", False)])
        self.assertEqual(leaves(results[0]["tree"]), stored.split())

    def test_a_contradicting_token_setting_is_refused(self):
        self.learn(ANIMALS)
        self.assertIn("--tokens", self.error("parse", self.STORE, "--tokens", "chars", stdin="a\n"))

    def test_generation_is_seeded_bounded_and_in_the_language(self):
        self.write_grammar("S -> S S [0.7] | A 'b' [0.3]\nA -> 'a' [1.0]\n")
        draw = ["generate", self.STORE, "-n", "50", "--max-length", "8", "--seed"]
        sentences = self.gramstore(*draw, "1").splitlines()
        self.assertEqual({len(sentence.split()) for sentence in sentences}, {2, 4, 6, 8})
        self.assertEqual([result["status"] for result in self.parse(sentences)], ["full"] * 50)
        self.assertEqual(sentences, self.gramstore(*draw, "1").splitlines())
        self.assertNotEqual(sentences, self.gramstore(*draw, "2").splitlines())
        self.assertEqual(self.gramstore("generate", self.STORE, "-n", "1", "--type", "A"), "a\n")
        self.assertIn("2 tokens", self.error("generate", self.STORE, "--max-length", "1"))
