"""Kinds, frames and slots, on made-up requests whose slots are known."""

import random
import re
import unittest
from collections import Counter, defaultdict

from support import CommandTest, lines

MUSIC = ["play {title} by {artist}", "play something by {artist} on {service}",
         "add {title} to my {list} playlist", "put on {title} using {service}"]
WEATHER = ["weather in {city}", "will it be {sky} in {city} on {day}",
           "is it {sky} in {city}", "what is the forecast for {day} in {city}"]
TABLES = ["book a table for {count} at {inn}", "reserve {count} seats at {inn} for dinner"]
OPENINGS = ["", "", "", "please ", "hey ", "can you ", "ok ", "i wonder "]
ENDINGS = ["", "", "", " please", " thanks", " right now", " for me", " ?"]
LISTS = {"service": "radio tape disc stream cloud", "sky": "hot cold wet dry windy foggy",
         "day": "monday tuesday wednesday thursday friday saturday sunday",
         "count": "2 3 4 5 6 7 8 9"}


def requests(frames, count, seed):
    """Pairs of a sentence and its slots by span."""
    rng = random.Random(seed)

    def name():
        return "".join(rng.choice("bdfgklmnprstvz") + rng.choice("aeiou") for _ in range(3))

    made = []
    for _ in range(count):
        words, slots = [], {}
        for part in (rng.choice(OPENINGS) + rng.choice(frames) + rng.choice(ENDINGS)).split():
            slot = part.strip("{}")
            if slot == part:
                words.append(part)
                continue
            value = ([rng.choice(LISTS[slot].split())] if slot in LISTS
                     else [name() for _ in range(rng.randint(1, 3))])
            slots[len(words), len(words) + len(value)] = slot
            words += value
        made.append((" ".join(words), slots))
    return made


class Frames(CommandTest):
    def setUp(self):
        super().setUp()
        self.made = requests(MUSIC + WEATHER, 1500, seed=1)
        self.learn(text for text, _ in self.made)

    def parse(self, sentences):
        return self.json_lines("parse", self.STORE, stdin=lines(sentences))

    def share_of_slots(self, made):
        """Of the true slots, those that are spans of a type which mostly covers that slot."""
        votes = defaultdict(Counter)
        for (_, slots), result in zip(made, self.parse(text for text, _ in made)):
            for span in result["spans"]:
                votes[span["type"]][slots.get((span["first"], span["last"]))] += 1
        commonest = [counts.most_common(1)[0] for counts in votes.values()]
        return sum(uses for slot, uses in commonest if slot) / sum(len(slots) for _, slots in made)

    def templates(self):
        return set(self.column("SELECT template FROM templates"))

    def test_slots_are_found_in_old_and_new_sentences(self):
        self.assertGreater(self.share_of_slots(self.made), 0.85)
        self.assertGreater(self.share_of_slots(requests(MUSIC + WEATHER, 200, seed=2)), 0.8)

    def test_scrambled_wording_is_refused(self):
        results = self.parse(["in weather qux", "will be it hot in qux on monday", "by qux play"])
        self.assertEqual([result["status"] for result in results], ["partial"] * 3)

    def test_a_new_value_in_a_known_frame_is_no_change(self):
        new = ["is it wet in upper quexton", "play quex of quim by joxa quill"]
        self.assertEqual([result["status"] for result in self.parse(new)], ["full"] * 2)
        before = self.templates()
        self.learn(new)
        self.assertEqual(self.templates(), before)
        self.gramstore("check", self.STORE)

    def test_a_batch_of_a_new_kind_gets_frames_of_its_own(self):
        before = self.templates()
        self.learn(text for text, _ in requests(TABLES, 300, seed=3))
        self.assertLessEqual(before, self.templates())
        self.assertGreater(self.share_of_slots(requests(TABLES, 100, seed=4)), 0.8)
        self.gramstore("check", self.STORE)

    def test_generated_sentences_are_new_and_fit_the_frames(self):
        def choice(options):
            return "(?:" + "|".join(options) + ")"

        def pattern(slot):
            name = "(?:[b-z][aeiou]){3}"
            return choice(LISTS[slot[1]].split()) if slot[1] in LISTS else f"{name}(?: {name})*"

        true = re.compile(choice(map(re.escape, OPENINGS))
                          + choice(re.sub(r"{(\w+)}", pattern, frame) for frame in MUSIC + WEATHER)
                          + choice(map(re.escape, ENDINGS)))
        drawn = self.json_lines("generate", self.STORE, "-n", 300)
        new = set(drawn) - {text for text, _ in self.made}
        self.assertGreater(len(new), 240)
        self.assertGreater(sum(bool(true.fullmatch(text)) for text in new) / len(new), 0.9)


if __name__ == "__main__":
    unittest.main()
