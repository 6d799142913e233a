"""The default method on real prose: the first books of the Bible."""

import codecs
import subprocess
from functools import cache

from support import CommandTest, lines


@cache
def verses(passage):
    text = subprocess.run(["bible", "-f", passage], stdin=subprocess.DEVNULL, capture_output=True,
                          text=True, check=True).stdout
    return [line.split(" ", 1)[1] for line in text.splitlines()]


GENESIS, EXODUS, RUTH = "gen1:1-50:26", "exo1:1-40:38", "ruth1:1-4:22"
NOUN_PHRASE, ADPOSITIONAL_PHRASE, VERB_PHRASE = 1, 2, 3


class FreeText(CommandTest):
    def classes(self):
        exported = self.gramstore("export", self.STORE, "--to", "classes")
        return dict(line.split("\t") for line in exported.splitlines())

    def assert_sensible_classes(self):
        classes = self.classes()
        groups = [["Abraham", "Isaac", "Jacob"], ["seven", "three", "five"], ["went", "stood"]]
        found = [{classes[word] for word in group} for group in groups]
        self.assertEqual([len(each) for each in found], [1, 1, 1], found)
        self.assertEqual(len(set.union(*found)), 3)
        self.assertNotIn("-", classes.values())

    def assert_all_parse(self, sentences):
        results = self.json_lines("parse", self.STORE, stdin=lines(sentences))
        self.assertEqual([result["status"] for result in results], ["full"] * len(sentences))
        self.gramstore("check", self.STORE)

    def test_a_store_that_began_small_learns_prose_as_it_grows(self):
        self.learn(verses(GENESIS)[:10])
        self.learn(verses(GENESIS)[10:])
        self.learn(verses(EXODUS))
        self.assert_sensible_classes()
        self.assert_all_parse(verses(GENESIS) + verses(EXODUS))

    def test_a_small_batch_extends_the_grammar_and_classes_its_new_words(self):
        self.learn(verses(GENESIS))
        before = self.classes()
        self.learn(verses(RUTH))
        after = self.classes()
        kept = sum(after[word] == before[word] for word in before)
        self.assertGreater(kept, 0.99 * len(before))
        self.assertEqual(after["Boaz"], after["Abraham"])
        self.assert_all_parse(verses(RUTH))
        self.gramstore("revert", self.STORE, "2", "--only")
        self.learn(verses(RUTH)[::2], "--again")
        self.assert_all_parse(verses(RUTH)[::2] + verses(GENESIS)[::10])

    def test_a_large_batch_in_another_language_leaves_the_classes_as_they_were(self):
        self.learn(verses(GENESIS))
        before = self.classes()
        self.learn(codecs.encode(verse, "rot13") for verse in verses(GENESIS) + verses(EXODUS))
        after = self.classes()
        self.assertEqual({word: after[word] for word in before}, before)
        self.assertEqual(after["Noenunz"], after["Wnpbo"])  # Abraham, Jacob
        self.assertNotIn(after["Noenunz"], before.values())

    def test_spans_have_categories_and_leave_out_helpers(self):
        self.learn(verses(GENESIS))
        verse = "And the men of the city went into the house."
        [result] = self.json_lines("parse", self.STORE, stdin=lines([verse]))
        found = {(verse[span["start"]:span["end"]], span["category"]) for span in result["spans"]}
        self.assertLessEqual({("the city", NOUN_PHRASE), ("of the city", ADPOSITIONAL_PHRASE),
                              ("went into the house", VERB_PHRASE)}, found)
        self.assertEqual([span["type"] for span in result["spans"] if not span["category"]], ["S"])

    def test_threads_change_nothing(self):
        for threads in "13":
            for passage in (GENESIS, RUTH):
                self.learn(verses(passage), "--threads", threads, store=threads)
        self.assertEqual(self.gramstore("export", "1"), self.gramstore("export", "3"))
