"""diff on voice commands with planted changes, and on batches that did not change."""

import random

from support import CommandTest

SCREEN_LINES = 40

# For each type, its bodies and their weights. Types are in capitals.
COMMANDS = {
    "S": {"CMD": 6, "POLITE CMD": 3, "CMD please": 1},
    "POLITE": {"please": 5, "can you": 3, "could you": 2},
    "CMD": {"turn STATE the DEVICE": 15, "turn STATE the DEVICE in the ROOM": 20,
            "set a timer for NUM UNIT": 7, "play GENRE in the ROOM": 10, "play GENRE": 5,
            "book a flight from CITY to CITY": 15, "book a flight from CITY to CITY DAY": 15,
            "show the weather in CITY DAY": 13},
    "STATE": {"on": 1, "off": 1},
    "DEVICE": {"lights": 8, "fan": 4, "heater": 3, "air conditioner": 3, "radio": 2},
    "ROOM": {"kitchen": 7, "bedroom": 5, "living room": 5, "garage": 2, "hall": 1},
    "NUM": dict.fromkeys(["two", "three", "five", "ten", "twenty"], 1),
    "UNIT": {"minutes": 12, "seconds": 5, "hours": 3},
    "GENRE": dict.fromkeys(["jazz", "rock", "hip hop", "the news"], 1),
    "CITY": {"Paris": 25, "New York": 20, "Tokyo": 15, "San Diego": 12, "Lagos": 10, "Lima": 8},
    "DAY": {"today": 7, "tomorrow": 7, "on Monday": 3, "on Friday": 3},
}


def changed(grammar, **weights):
    return {head: {**bodies, **weights.get(head, {})} for head, bodies in grammar.items()}


PLANTED = changed(
    COMMANDS, CITY={"Nairobi": 10},
    CMD={"remind me to clean the ROOM DAY": 8, "show the weather in CITY DAY": 0,
         "set a timer for NUM UNIT": 23})


def draw(grammar, count, seed):
    chance = random.Random(seed)

    def expand(symbol):
        if symbol not in grammar:
            return symbol
        body, = chance.choices(list(grammar[symbol]), list(grammar[symbol].values()))
        return " ".join(map(expand, body.split()))

    return [expand("S") for _ in range(count)]


def examples(items):
    return " / ".join(item["example"] for item in items)


class PlantedChanges(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(draw(COMMANDS, 2000, 1))
        self.city = self.json("types", self.STORE, "--word", "Paris")["types"][0]["type"]
        self.gramstore("name", self.STORE, self.city, "city")
        self.learn(draw(PLANTED, 2000, 2))

    def test_each_is_on_the_first_screen(self):
        screen = "\n".join(self.gramstore("diff", self.STORE).split("\n")[:SCREEN_LINES])
        self.assertRegex(screen, rf"new +Nairobi \(\d+\) +in {self.city}<city>")
        self.assertRegex(screen, r"new +0% → .*remind me to clean")
        self.assertRegex(screen, r"vanished .* → +0% .*show the weather in")
        self.assertRegex(screen, r"rose .*set a timer for")

        report = self.json("diff", self.STORE)
        timer, = (shift for shift in report["drift"]["rose"] if "timer" in shift["example"])
        self.assertAlmostEqual(timer["rate_after"] / timer["rate_before"], 3, delta=0.7)
        self.assertTrue(report["language_changed"])
        self.assertEqual(report["languages"]["old_in_new"]["share"], 1)
        self.assertAlmostEqual(report["languages"]["new_in_old"]["share"], 0.93, delta=0.04)
        self.gramstore("diff", self.STORE, "--exit-code", status=1)

        slot = self.json("show", self.STORE, "city")
        self.assertEqual(slot["type"], self.city)
        self.assertLessEqual({"Paris", "Nairobi"}, {item["expression"] for item in slot["members"]})

    def test_one_type_and_the_full_list_and_the_way_back(self):
        one = self.json("diff", self.STORE, "--type", "city")
        self.assertEqual([item["word"] for item in one["words"]["new"]], ["Nairobi"])
        self.assertNotIn("timer", examples(one["drift"]["rose"]))

        full = self.json("diff", self.STORE, "--full")
        old, new = ({(row["head"], row["body"]) for row in
                     self.query("SELECT head, body FROM rules", "--at", at)} for at in (1, 2))
        for key, expected in (("added", new - old), ("removed", old - new)):
            listed = [(rule["head"], rule["body"]) for rule in full["rules"][key]]
            self.assertCountEqual(listed, expected)
        arrived = ["Nairobi", "remind", "me", "clean"]
        self.assertCountEqual([item["word"] for item in full["words"]["new"]], arrived)

        back = self.json("diff", self.STORE, 2, 1, "--full")
        self.assertCountEqual([item["word"] for item in back["words"]["gone"]], arrived)
        self.assertIn("remind", examples(back["drift"]["vanished"]))

    def test_a_revert_undoes_them(self):
        self.gramstore("revert", self.STORE, 1)
        self.assertIn("the same rules", self.gramstore("diff", self.STORE, 1, 3, "--exit-code"))
        self.assertEqual(self.json("diff", self.STORE)["words"]["gone_count"], 4)
        self.assertEqual(self.json("diff", self.STORE, 1, 2)["words"]["new_count"], 4)


class Combinations(CommandTest):
    def test_a_construction_of_two_rules_can_vanish_while_both_stay(self):
        self.write("parts.cfg", "S -> ACT | ACT 'now'\nACT -> 'call' WHO | 'text' WHO\n"
                   "WHO -> 'Ann' | 'Bo'\n")
        self.gramstore("import", self.STORE, "parts.cfg")
        before = {"S": dict.fromkeys(["call WHO", "text WHO", "call WHO now", "text WHO now"], 1),
                  "WHO": {"Ann": 1, "Bo": 1}}
        self.learn(draw(before, 500, 1))
        self.learn(draw(changed(before, S={"text WHO now": 0}), 500, 2))
        vanished = self.json("diff", self.STORE)["drift"]["vanished"]
        self.assertEqual([item["text"] for item in vanished], ["text <WHO> now"])


class LargeGrammar(CommandTest):
    """One that diff reads only in part, with more sentences than it samples."""

    def setUp(self):
        super().setUp()
        names = [f"n{number}" for number in range(6000)]
        self.write("large.cfg", "S -> VERB NAME\nVERB -> 'call' | 'text' | 'find'\nNAME -> "
                   + " | ".join(f"'{name}'" for name in names))
        self.gramstore("import", self.STORE, "large.cfg")
        self.language = {"S": {"VERB NAME": 10}, "VERB": {"call": 1, "text": 5, "find": 4},
                         "NAME": dict.fromkeys(names[:300], 1)}

    def test_familiar_words_in_a_new_order(self):
        self.learn(draw(self.language, 3000, 1))
        self.learn(draw(changed(self.language, S={"NAME VERB": 1}), 3000, 2))
        drift = self.json("diff", self.STORE, "--full")["drift"]
        self.assertFalse(drift["reparsed"])
        new = {item["word"]: item for item in drift["new"] if "word" in item}
        self.assertCountEqual(new, ["call (end)", "text (end)", "find (end)"])
        self.assertRegex(new["text (end)"]["example"], r"^n\d+ text$")
        self.assertAlmostEqual(new["text (end)"]["rate_after"], 1 / 22, delta=0.01)

    def test_a_shifted_word_and_a_new_one(self):
        for grammar, seed in ((self.language, 1), (self.language, 2),
                              (changed(self.language, VERB={"call": 3, "ring": 1}), 3)):
            self.learn(draw(grammar, 9000, seed))
        self.assertEqual(self.json("diff", self.STORE, 2, 3)["drift"]["count"], 0)
        report = self.json("diff", self.STORE)
        self.assertFalse(report["drift"]["reparsed"])
        self.assertEqual([item["word"] for item in report["drift"]["rose"]], ["call"])
        self.assertEqual([item["word"] for item in report["drift"]["new"]], ["ring"])
        newer = report["languages"]["new_in_old"]
        self.assertAlmostEqual(newer["share"], 1 - 1 / 39, delta=0.02)
        self.assertRegex(newer["rejected"][0], "^ring n")


class UnchangedLanguage(CommandTest):
    def test_at_most_two_of_twenty_pairs_drift(self):
        drifted = 0
        for pair in range(20):
            store = f"{pair}.db"
            for seed in (100 + pair, 200 + pair):
                self.learn(draw(COMMANDS, 2000, seed), store=store)
            drift = self.json("diff", store)["drift"]
            self.assertGreater(drift["tests"], 30)
            drifted += drift["count"] > 0
        self.assertLessEqual(drifted, 2)

    def test_refactoring_is_no_change_of_language(self):
        self.write("flat.cfg", "S -> 'a' 'x' | 'a' 'y' | 'b' 'x' | 'b' 'y'\n")
        self.write("nested.cfg", "S -> L R\nL -> 'a' | 'b'\nR -> 'x' | 'y'\n")
        self.write("less.cfg", "S -> L 'x' | 'a' 'y'\nL -> 'a' | 'b'\n")
        for grammar in ("flat.cfg", "nested.cfg", "less.cfg"):
            self.gramstore("import", self.STORE, grammar)
        self.assertFalse(self.json("diff", self.STORE, 1, 2)["language_changed"])
        self.assertIn("rearranged", self.gramstore("diff", self.STORE, 1, 2))
        lost = self.json("diff", self.STORE)["languages"]["old_in_new"]
        self.assertEqual(lost["rejected"], ["b y"])
        self.assertAlmostEqual(lost["share"], 0.75, delta=0.06)

    def test_types_under_new_ids_are_matched_by_their_members(self):
        template = "S -> {0} {1}\n{0} -> 'a' | 'b'\n{1} -> 'x' | 'y'\n"
        self.gramstore("import", self.STORE, self.write("old.cfg", template.format("L", "R")))
        self.learn(["a x", "a y", "b x", "b y"])
        self.gramstore("import", self.STORE, self.write("new.cfg", template.format("P", "Q")))
        types = self.json("diff", self.STORE)["types"]
        self.assertCountEqual([(item["source"]["name"], item["name"])
                               for item in types["renumbered"]], [("L", "P"), ("R", "Q")])
        self.assertEqual((types["born"], types["gone"]), ([], []))

    def test_versions_that_share_no_batch_get_no_verdict_on_drift(self):
        self.learn(draw(COMMANDS, 100, 1))
        self.gramstore("revert", self.STORE, "1", "--only")
        self.learn(draw(PLANTED, 100, 2))
        heading = self.gramstore("diff", self.STORE, "1", "3").splitlines()[0]
        self.assertTrue(heading.endswith(": the language changed"), heading)

    def test_one_version_has_nothing_before_it(self):
        self.learn(["a b"])
        self.assertIn("learn another batch", self.error("diff", self.STORE))
        self.gramstore("diff", self.STORE, 1, 1, "--exit-code")


class OpenTypes(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("songs.cfg", '#: {"type":"SONG","open":"any"}\n'
                   "S -> 'play' SONG | 'skip' SONG 'now'\nSONG -> 'a0' | 'a1'\n")
        self.gramstore("import", self.STORE, "songs.cfg")
        self.language = {"S": {"play SONG": 1, "skip SONG now": 1}, "SONG": {"a0": 1, "a1": 1}}
        self.learn(draw(self.language, 300, 1))

    def test_new_members_are_no_change_however_common(self):
        self.learn(draw(changed(self.language, SONG={"b0": 8, "b1": 1}), 300, 2))
        report = self.json("diff", self.STORE, "--exit-code")
        self.assertEqual((report["open_members"]["added"], report["rules"]["added"]), (2, []))
        self.assertEqual([(word["word"], word["open"]) for word in report["words"]["new"]],
                         [("b0", True), ("b1", True)])
        self.assertFalse(report["language_changed"])
        self.assertRegex(self.gramstore("types", self.STORE), r"SONG +600 +4 +open +b0 \| a")

    def test_a_frame_that_rose_still_is(self):
        self.learn(draw(changed(self.language, S={"play SONG": 9}, SONG={"b0": 1}), 300, 2))
        self.gramstore("diff", self.STORE, "--exit-code", status=1)

    def test_each_example_is_raw_text_with_its_place(self):
        self.write("late.txt", "play a0\n\nstop  it,  now!\n")
        self.gramstore("learn", self.STORE, "late.txt")
        word = next(item for item in self.json("diff", self.STORE, "--full")["words"]["new"]
                    if item["word"] == "stop")
        self.assertEqual((word["example"], word["source"], word["line"], word["start"]),
                         ("stop  it,  now!", "late.txt", 3, 0))
        self.assertIn('only in 3: late.txt:3 "stop  it,  now!"', self.gramstore("diff", self.STORE))
