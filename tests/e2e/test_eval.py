"""eval on written grammars, whose scores are known."""

from support import CommandTest

NESTED = """S -> NP VP
NP -> D N
VP -> V NP | V
D -> 'the'
N -> 'cat' | 'dog'
V -> 'sees'
"""


class Eval(CommandTest):
    def scores(self, learned, option, gold, *settings):
        self.gramstore("import", self.STORE, self.write("learned.cfg", learned), *settings)
        arguments = ("eval", self.STORE, f"--{option}", self.write("gold.txt", gold))
        self.assertIn("gold.txt", self.gramstore(*arguments))
        return self.json(*arguments)[option]

    def test_omission_and_commission(self):
        scores = self.scores("S -> 'a' | 'x'\n", "grammar", "S -> 'a' | 'b' | 'c' | 'd'\n")
        self.assertAlmostEqual(scores["omission"], 0.75, delta=0.05)
        self.assertAlmostEqual(scores["commission"], 0.5, delta=0.05)
        self.assertAlmostEqual(scores["f1"], 1 / 3, delta=0.05)
        self.assertEqual(scores["committed"], ["x"])

    def test_near_misses_expose_a_rare_catch_all(self):
        learned = "S -> 'a' 'b' [0.99999] | ANY [0.00001]\nANY -> 'a' | 'b' | ANY ANY\n"
        scores = self.scores(learned, "grammar", "S -> 'a' 'b'\n")
        self.assertEqual((scores["f1"], scores["near_misses_rejected"]), (1, 0))

    def test_recall_on_longer_sentences(self):
        self.learn(["a b", "a a b b"], "--method", "egrids")
        self.write("gold.cfg", "S -> 'a' 'b' | 'a' S 'b'\n")
        self.gramstore("import", self.STORE, "gold.cfg")
        for at, recall in ((1, 0), (2, 1)):
            scores = self.json("eval", self.STORE, "--grammar", "gold.cfg", "--at", at)["grammar"]
            self.assertEqual((scores["longest_seen"], scores["longer_recall"]), (4, recall))

    def test_gold_words_are_cut_as_the_store_cuts_them(self):
        learned = "S -> 'g' 'o' | 'u' 'p'\n"
        scores = self.scores(learned, "grammar", "S -> 'Go' | 'up'\n", "--tokens", "chars")
        self.assertEqual((scores["f1"], scores["longer_recall"]), (1, 1))

    def test_brackets_leave_out_punctuation_traces_and_trivial_spans(self):
        gold = """(S (NP (D The) (N cat)) (VP (V sees) (NP (D the) (N dog))) (. .))
                  (S (D the)
                     (X (N dog) (V sees) (NP (-NONE- *))))"""
        scores = self.scores(NESTED, "trees", gold)
        self.assertEqual((scores["sentences"], scores["precision"], scores["recall"]),
                         (2, 0.75, 0.75))
        self.assertEqual(scores["sentence_f1"], 0.5)

    def test_word_classes(self):
        scores = self.scores(NESTED, "tags", "The/D cat/N sees/V the/D dog/V\n(/X\n")
        self.assertAlmostEqual(scores["many_to_one"], 5 / 6)
        self.assertAlmostEqual(scores["classless"], 1 / 6)
        self.assertAlmostEqual(scores["v_measure"], 1 - (1 / 3) / 1.9182958)

    def test_new_sentences_against_scrambled_ones(self):
        text = "the cat sees\nthe cat sees\nthe dog sees the cat\nthe yak sees\n"
        scores = self.scores(NESTED, "sentences", text)
        self.assertEqual((scores["full"], scores["unknown_share"]), (0.75, 1 / 14))
        keys = ("unseen", "unseen_full", "scrambled_full", "real_cheaper")
        self.assertEqual([scores[key] for key in keys], [2, 1, 0, 1])
        self.learn(["the cat sees"])
        after = self.json("eval", self.STORE, "--sentences", "gold.txt")["sentences"]
        self.assertEqual(after["unseen"], 1)

    def test_bad_gold_files_are_named_with_the_line(self):
        self.learn(["a b"])
        for option, text, place in (("--trees", "(S (A a))\n(S (A a)\n", "line 2"),
                                    ("--trees", "(S (A a)))", "line 1"),
                                    ("--tags", "a/A\nb\n", "line 2"),
                                    ("--tags", "\n", "no sentences")):
            message = self.error("eval", self.STORE, option, self.write("bad.txt", text))
            self.assertRegex(message, f"bad.txt.*{place}")
        self.assertIn("--grammar", self.error("eval", self.STORE))
