"""log, types and show, checked against the views."""

import random
from collections import Counter

from support import ANIMALS, CommandTest, lines

BIRDS = [sentence.replace("owl", "hen") for sentence in ANIMALS if "owl" in sentence]


def counts(items, key="expression"):
    return {item[key]: item["frequency"] for item in items}


class TwoBatches(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("first.txt", lines(ANIMALS))
        self.write("second.txt", lines(BIRDS))
        self.gramstore("learn", self.STORE, "first.txt", "second.txt", "--each-file", "--lowercase")
        self.animal = self.json("types", self.STORE, "--word", "FOX")["types"][0]["type"]

    def test_log_says_how_new_each_batch_was(self):
        self.assertEqual(self.json("log", self.STORE)["versions"],
                         self.query("SELECT * FROM versions ORDER BY version"))
        self.assertRegex(self.gramstore("log", self.STORE), r"2 +second .* 21 +1 +100% +\d")
        self.assertEqual(len(self.json("log", self.STORE, "--at", "first")["versions"]), 1)

    def test_types_and_members_agree_with_the_views_at_each_version(self):
        for at in ("first", "second"):
            listed = self.json("types", self.STORE, "--all", "--at", at)["types"]
            self.assertEqual(counts(listed, "type"),
                             counts(self.query("SELECT * FROM types", "--at", at), "type"))
            for entry in listed:
                shown = self.json("show", self.STORE, entry["type"], "--all", "--at", at)
                members = f"SELECT * FROM members WHERE type = '{entry['type']}'"
                self.assertEqual(counts(shown["members"]), counts(self.query(members, "--at", at)))
                self.assertLessEqual(counts(entry["members"]).items(),
                                     counts(shown["members"]).items())

    def test_a_word_finds_its_types(self):
        for at, types in (("first", []), ("second", [self.animal])):
            found = self.json("types", self.STORE, "--word", "hen", "--at", at)["types"]
            self.assertEqual([entry["type"] for entry in found[:1]], types)
        old = self.json("types", self.STORE, "--word", "fox", "--at", "first")["types"]
        self.assertEqual(old[0]["type"], self.animal)
        self.assertIn("no word 'yak'", self.error("types", self.STORE, "--word", "yak"))

    def test_show_gives_real_examples_and_history(self):
        shown = self.json("show", self.STORE, self.animal)
        self.assertEqual(shown["label"], "cat|dog|fox|…")
        self.assertEqual([state["tag"] for state in shown["history"]], ["first", "second"])
        self.assertEqual(counts(shown["contexts"], "context")["the (.)"], len(ANIMALS + BIRDS))
        self.assertEqual(len(shown["examples"]), 10)
        text = self.gramstore("show", self.STORE, self.animal)
        for example in shown["examples"]:
            source = (self.folder / example["source"]).read_text().split("\n")
            self.assertEqual(source[example["line"] - 1], example["text"])
            words = example["text"].split()
            self.assertIn(words[example["first"]], counts(shown["members"]))
            words[example["first"]] = f"[{words[example['first']]}]"
            self.assertIn(" ".join(words) + "\n", text)

    def test_a_name_stands_in_for_the_label(self):
        self.gramstore("name", self.STORE, self.animal, "beast")
        self.assertIn(f"{self.animal} beast", self.gramstore("types", self.STORE))
        self.assertIn("<beast>", self.json("show", self.STORE, "beast")["used_in"][0]["text"])


class OtherMethods(CommandTest):
    def test_types_without_a_choice_come_last(self):
        self.learn(ANIMALS, "--method", "egrids")
        listed = self.json("types", self.STORE)["types"]
        self.assertEqual({entry["label"] for entry in listed[:2]},
                         {"cat|dog|fox|…", "hears|likes|sees"})
        self.gramstore("name", self.STORE, listed[-1]["type"], "mine")
        self.assertEqual(self.json("types", self.STORE)["types"][0]["name"], "mine")

    def test_show_has_emiles_roles(self):
        self.learn(ANIMALS, "--method", "emile")
        verb = self.json("types", self.STORE, "--word", "sees")["types"][0]["type"]
        shown = self.json("show", self.STORE, verb, "--all")
        for item in ("expression", "context"):
            rows = self.query(f"SELECT {item}, role FROM type_{item}s WHERE type = '{verb}'")
            self.assertTrue(rows)
            self.assertCountEqual(shown[f"emile_{item}s"], rows)
            self.assertIn(f"EMILE's {item}s", self.gramstore("show", self.STORE, verb))


class MoreThanASample(CommandTest):
    def test_estimates_are_marked_and_close(self):
        chance = random.Random(1)
        self.write("pairs.cfg", "S -> P P P P P\nP -> L R\nL -> 'a' | 'b'\nR -> 'x' | 'y'\n")
        pairs = chance.choices(["a x", "a y", "b x", "b y"], [8, 4, 2, 1], k=60000)
        self.gramstore("import", self.STORE, "pairs.cfg")
        self.learn(" ".join(pairs[i:i + 5]) for i in range(0, len(pairs), 5))
        self.learn(["a x a x a x a x a x"])
        shown = self.json("show", self.STORE, "S", "--at", 2)
        self.assertTrue(shown["estimated"])
        truth = Counter(" ".join(pairs[i:i + 5]) for i in range(0, len(pairs), 5))
        first = shown["members"][0]
        self.assertEqual(first["expression"], truth.most_common(1)[0][0])
        self.assertAlmostEqual(first["frequency"] / truth[first["expression"]], 1, delta=0.2)
