"""Which kind of text the default method takes a batch for."""

import random

from support import CommandTest, lines


def filled(rng, frames, count):
    """Sentences in which each _ is one to three made-up words."""
    def name():
        return " ".join("".join(rng.choice("bdgklmnprst") + rng.choice("aeiou") for _ in range(3))
                        for _ in range(rng.randint(1, 3)))
    return [" ".join(name() if word == "_" else word for word in rng.choice(frames).split())
            for _ in range(count)]


class Choice(CommandTest):
    FRAMES = ["add _ to my _ playlist", "find _ near _", "play _ by _ please",
              "what is the weather in _", "book a table at _ for tonight"]

    def test_new_values_in_known_frames_are_no_new_kind_of_text(self):
        rng = random.Random(1)
        [first] = self.learn(filled(rng, self.FRAMES, 1500))
        [second] = self.learn(filled(rng, self.FRAMES, 400))
        self.assertGreater(second["unknown_share"], 0.25)
        self.assertEqual(second["types"], first["types"])

    def test_frames_that_are_new_get_their_own_rules(self):
        rng = random.Random(1)
        self.learn(filled(rng, ["session _ closed by peer", "disk _ has no room left"], 800))
        self.learn(filled(rng, self.FRAMES, 1500))
        results = self.json_lines("parse", self.STORE, stdin=lines(filled(rng, self.FRAMES, 50)))
        self.assertGreater(sum(result["status"] == "full" for result in results), 40)
