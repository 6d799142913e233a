"""A linguist's files: word/TAG text, bracketed trees and CoNLL-U."""

from support import CommandTest, lines

WORDS = ["The dog ( a pup ) ate 1/2 a pie .", "It can't sleep ."]
TAGGED = ("The/DT dog/NN -LRB-/-LRB- a/DT pup/NN )/) ate/VBD 1\\/2/CD a/DT pie/NN ./.\n\n"
          "\t[ It/PRP ] can't/MD sleep/VB ./.\n")
TREES = """( (S (NP (DT The) (NN dog) (PRN (-LRB- -LRB-) (NP (DT a) (NN pup)) (-RRB- -RRB-)))
     (VP (VBD ate) (NP (CD 1/2) (DT a) (NN pie))) (. .)) )
(S (NP (PRP It)) (VP (MD can't) (VP (NP (-NONE- *)) (VB sleep))) (. .))
"""
GRAMMAR = "S -> NP VP '.'\nNP -> D N\nVP -> V NP\nD -> 'the'\nN -> 'cat' | 'dog'\nV -> 'sees'\n"


def conllu(*words):
    return "# text = x\n" + "".join(f"{i}\t{form}\t_\t{tag}\t_\t_\t{head}\t_\t_\t_\n"
                                    for i, (form, tag, head) in enumerate(words, 1)) + "\n"


class Reading(CommandTest):
    def read(self, name, content, *options):
        store = f"{name}{len(options)}.db"
        self.gramstore("learn", store, self.write(name, content), *options)
        return self.query("SELECT text, line FROM occurrences JOIN sentences USING (sentence)"
                          " ORDER BY line", store=store)

    def test_both_give_the_words_with_their_lines(self):
        expected = [{"text": WORDS[0], "line": 1}, {"text": WORDS[1], "line": 3}]
        self.assertEqual(self.read("a.tagged", TAGGED), expected)
        self.assertEqual(self.read("a.mrg", TREES.replace("\n", "\r\n")), expected)
        self.assertEqual(self.read("a.mrg", TREES, "--column", "tag")[1]["text"], "PRP MD VB .")

    def test_under_another_name_they_are_not_taken_for_plain_lines(self):
        for content, name in (TAGGED, "tagged"), (TAGGED.lower(), "tagged"), (TREES, "trees"):
            self.assertIn(f"--format {name}", self.error("learn", self.STORE, stdin=content))
        self.assertEqual(len(self.read("a.txt", TAGGED, "--format", "lines")), 2)

    def test_paths_fractions_and_lisp_are_plain_lines(self):
        for i, line in enumerate(["src/a.c src/b.c src/c.c", "1/2 3/4 5/6", "usr/bin",
                                  "/a/b /c/d /e/f", "(ADD x (MUL y z))", "(define (f x) (g x))",
                                  "( ( ) ( ) )"]):
            self.gramstore("learn", f"{i}.db", stdin=lines([line] * 20))

    def test_faults_name_their_line_and_can_be_skipped(self):
        for name, content in ("b.tagged", "a/A\nb/B c\nd/D\n"), ("b.mrg", "(S a)\nb\n(S d)\n"):
            self.write(name, content)
            self.assertIn(f"{name}, line 2", self.error("learn", self.STORE, name))
            kept = self.read(name, content, "--skip-bad")
            self.assertEqual([row["text"] for row in kept], ["a", "d"])
        self.write("c.mrg", "(S a)\n(S (A b)\n(S c)\n")
        self.assertIn("line 2", self.error("learn", self.STORE, "c.mrg", "--skip-bad"))


class Scoring(CommandTest):
    def test_conllu_gives_tags_and_the_brackets_of_its_dependencies(self):
        self.gramstore("import", self.STORE, self.write("g.cfg", GRAMMAR))
        self.write("gold.txt", conllu(("The", "DET", 2), ("cat", "NOUN", 3), ("sees", "VERB", 0),
                                      ("the", "DET", 5), ("dog", "NOUN", 3), (".", "PUNCT", 3)))
        scores = self.json("eval", self.STORE, "--trees", "gold.txt", "--tags", "gold.txt")
        self.assertEqual(scores["trees"]["recall"], 1)
        self.assertAlmostEqual(scores["trees"]["precision"], 2 / 3)
        self.assertEqual((scores["tags"]["tokens"], scores["tags"]["many_to_one"]), (6, 1))
        self.write("bare.conllu", conllu(("cat", "NOUN", "_")))
        self.assertIn("line 2", self.error("eval", self.STORE, "--trees", "bare.conllu"))
