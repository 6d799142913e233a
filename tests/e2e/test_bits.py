"""`bits` is a true code, on one scale, and comes from the stored counts."""

import itertools
import random
from collections import Counter

from support import ANIMALS, CommandTest, lines


def chatter(seed, count):
    """Loose sentences over classes of skewed words, so that many pairs of words are never seen."""
    rng = random.Random(seed)

    def word(stem, size):
        return stem + chr(97 + int(size ** rng.random()) % 26) + "x" * rng.randrange(size // 20 + 1)

    def phrase():
        return [word("d", 4), *(word("a", 60) for _ in range(rng.randrange(2))), word("n", 200)]

    return [" ".join([*phrase(), word("v", 100), *phrase(),
                      *([word("p", 6), *phrase()] * rng.randrange(2))]) for _ in range(count)]


class BitsTest(CommandTest):
    def bits(self, sentences, *arguments):
        results = self.json_lines("parse", self.STORE, *arguments, stdin=lines(sentences))
        return [result["bits"] for result in results]

    def test_all_sentences_together_claim_nearly_everything_and_no_more(self):
        self.learn(["a b", "a a b", "b", "a b b", "a b", "b a"] * 5)
        every = [" ".join(words) for length in range(1, 11)
                 for words in itertools.product("ab", repeat=length)]
        claimed = sum(2 ** -bits for bits in self.bits(every))
        self.assertLessEqual(claimed, 1)
        self.assertGreater(claimed, 0.9)

    def test_smoothed_draws_come_as_often_as_their_bits_say(self):
        rng = random.Random(1)
        self.learn([" ".join(rng.choices("abcdef", range(6, 0, -1), k=rng.randint(1, 4)))
                    for _ in range(60)], "--method", "emile")
        draws = 30000
        drawn = Counter(self.json_lines("generate", self.STORE, "--smoothed", "-n", draws))
        often = drawn.most_common(12)
        for (text, count), bits in zip(often, self.bits([text for text, _ in often])):
            self.assertAlmostEqual(2 ** -bits * draws / count, 1, delta=0.25, msg=text)
        self.assertTrue(any(set(text.split()) - set("abcdef") for text in drawn))

    def test_bits_rise_with_the_distance_from_the_language(self):
        self.learn(ANIMALS)
        bits = self.bits(["the cat sees the dog", "the cat the sees dog", "the cat the sees qwzx"])
        self.assertEqual(bits, sorted(set(bits)))

    def test_a_batch_changes_the_bits_and_an_older_version_keeps_its_own(self):
        old, new = chatter(1, 300), chatter(2, 40)
        self.learn(old)
        before = self.bits(new)
        summary, = self.learn(new)
        self.assertLess(sum(self.bits(new)), 0.9 * sum(before))
        self.assertEqual(self.bits(new, "--at", "1"), before)
        surprise = summary["surprises"][0]
        self.assertAlmostEqual(surprise["bits"], before[new.index(surprise["text"])], delta=0.5)
        self.gramstore("revert", self.STORE, "1")
        self.assertEqual(self.bits(new), before)

    def test_counts_survive_many_small_batches(self):
        self.learn(chatter(3, 400), "--batch-size", "20")
        self.gramstore("check", self.STORE)
        self.assertLess(self.column("SELECT count(*) FROM ngram_run")[0], 10)

    def test_the_types_earn_their_place(self):
        self.learn(chatter(4, 1500))
        test = self.write("new.txt", lines(chatter(5, 200)))
        scores = self.json("eval", self.STORE, "--sentences", test)["sentences"]
        self.assertLess(scores["bits_per_token"], 0.97 * scores["bits_per_token_without_types"])
