"""compare, on voice commands and logs with planted differences."""

import collections
import csv
import io
import random

from support import CommandTest, lines
from test_diff import COMMANDS, PLANTED, changed, draw


def word_counts(sentences):
    return collections.Counter(word for sentence in sentences for word in sentence.split())


def by(key, findings):
    return {finding[key]: finding for finding in findings}


class TwoBatches(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.old, cls.new = draw(COMMANDS, 1500, 1), draw(PLANTED, 1000, 2)

    def setUp(self):
        super().setUp()
        self.write("old.txt", lines(self.old))
        self.write("new.txt", lines(self.new))
        self.gramstore("learn", self.STORE, "old.txt", "--tag", "old")

    def learn_new(self):
        self.gramstore("learn", self.STORE, "new.txt", "--tag", "new")

    def test_counts_are_exact_and_quotes_lead_to_their_lines(self):
        self.learn_new()
        report = self.json("compare", self.STORE, "old", "new")
        old, new = word_counts(self.old), word_counts(self.new)
        words = by("word", report["words"])
        self.assertLessEqual({"Nairobi", "remind", "weather", "timer"}, set(words))
        for word, found in words.items():
            self.assertEqual((found["left"], found["right"]), (old[word], new[word]))
            self.assertAlmostEqual(found["right_rate"], new[word] / new.total())
            for quote in found["quotes"]:
                side = self.old if quote["source"] == "old.txt" else self.new
                self.assertEqual(quote["text"], side[quote["line"] - 1])
                self.assertEqual(quote["text"][quote["start"]:quote["end"]], word)
        effects = [found["effect"] for found in report["words"]]
        self.assertEqual(effects, sorted(effects, reverse=True))
        self.assertRegex(words["timer"]["summary"], rf'^"timer" is [\d.]+ times as frequent in new '
                         rf'\({new["timer"]}, or \d+ per 10,000 tokens\) '
                         rf'as in old \({old["timer"]},')
        self.assertIn("Nairobi", by("member", report["members"]))

        self.assertTrue(report["phrases"] and report["types"])
        for found in report["phrases"][:3] + report["types"][:3] + report["members"][:3]:
            pattern = found.get("phrase") or "{%s}" % found["type"]
            for side, batch in ("left", "old"), ("right", "new"):
                hits = self.json_lines("find", self.STORE, pattern, "--in", batch)
                self.assertEqual(found[side], sum(found.get("member") in (None, hit["match"])
                                                  for hit in hits))

    def test_text_outside_the_store_is_compared_and_not_learned(self):
        before = (self.folder / self.STORE).read_bytes()
        outside = self.json("compare", self.STORE, "rest", "@new.txt")
        piped = self.json("compare", self.STORE, "old", "@-", stdin=lines(self.new))
        self.assertEqual(piped["count"], outside["count"])
        self.assertEqual((self.folder / self.STORE).read_bytes(), before)
        self.learn_new()
        inside = self.json("compare", self.STORE, "rest", "new")
        self.assertEqual(*([(found["word"], found["left"], found["right"], found["quotes"])
                            for found in report["words"]] for report in (outside, inside)))

    def test_the_exit_code_the_short_list_and_sql(self):
        self.learn_new()
        screen = self.gramstore("compare", self.STORE, "1", "2", "--exit-code", status=1)
        self.assertRegex(screen, r'"Nairobi" is in 2 .*never in 1\.\n +new.txt:\d+ .*\[Nairobi\]')
        self.assertIn("remind", screen)
        echoes = [word for word in ("remind", "me", "clean") if f'"{word}" is' in screen]
        self.assertLessEqual(len(echoes), 1)
        self.assertIn("no difference", self.gramstore("compare", self.STORE, 1, 1, "--exit-code"))
        self.assertEqual(self.column("SELECT count(*) FROM gramstore_compare('old', 'rest')"),
                         [self.json("compare", self.STORE, "old", "new")["count"]])

    def test_a_trend_finds_where_a_word_changed(self):
        self.learn(draw(COMMANDS, 500, 3), "--date", "2027-01-31")
        self.learn(draw(COMMANDS, 500, 4), "--date", "2027-02-01")
        for seed, date in (5, "2027-03-01"), (6, "2027-03-09T10:00"):
            self.learn(draw(PLANTED, 500, seed), "--date", date)
        report = self.json("compare", self.STORE, "--over", "month")
        self.assertEqual([(group["name"], group["sentences"]) for group in report["groups"]],
                         [("2027-01", 500), ("2027-02", 500), ("2027-03", 1000)])
        remind = by("word", report["words"])["remind"]
        expected = word_counts(draw(PLANTED, 500, 5) + draw(PLANTED, 500, 6))["remind"]
        self.assertEqual((remind["counts"], remind["right_name"]), ([0, 0, expected], "2027-03"))
        self.assertRegex(self.gramstore("compare", self.STORE, "old..3", "rest", "--over", "batch"),
                         r"old +2 +3 +4 +5\n(.*\n)* +Nairobi +0 +0 +0 +\d+ +\d+\n")


class Chance(CommandTest):
    def test_random_halves_differ_in_at_most_one_of_twenty_trials(self):
        chance = random.Random(1)
        keys = [f"k{trial}" for trial in range(20)]
        table = io.StringIO()
        csv.writer(table).writerows([["text", *keys]] + [
            [text, *chance.choices("ab", k=len(keys))] for text in draw(COMMANDS, 2000, 1)])
        self.gramstore("learn", self.STORE, self.write("all.csv", table.getvalue()),
                       *(f"--keep={key}" for key in keys))
        counts = [self.json("compare", self.STORE, f"{key}=a", "rest")["count"] for key in keys]
        self.assertLessEqual(sum(count > 0 for count in counts), 1)

    def test_one_passage_or_one_source_is_no_trend(self):
        files = [self.write(f"{'ab'[i % 2]}{i}.txt", lines(
            draw(changed(COMMANDS, CITY={"Oslo": 200 * (i == 1)}), 150, i))) for i in range(30)]
        self.gramstore("learn", self.STORE, *files)
        self.assertEqual(self.json("compare", self.STORE, "source=a*", "source=b*")["count"], 0)
        alone = self.json("compare", self.STORE, "source=b1.txt", "rest")
        self.assertIn("Oslo", by("word", alone["words"]))
        passage = draw(COMMANDS, 1000, 99) + [f"play jazz in Oslo {n}" for n in range(20)]
        self.write("passage.txt", lines(passage))
        self.assertEqual(self.json("compare", self.STORE, "@passage.txt", "source=a*")["count"], 0)


class Sets(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "talk").mkdir()
        self.write("talk/a.csv", 'text,who,page\na 1,Ann,9\na 2,"Bo, Jr",10\na 3,Ann,11\n')
        self.gramstore("learn", self.STORE, "talk/a.csv", "--keep=who", "--keep=page", "--tag=x=y",
                       "--date=2026-12-31")
        self.gramstore("learn", self.STORE, self.write("b.txt", "b 1\nb 2\n"), "--meta=who=Ann",
                       "--tag=two", "--date=2027-01-15")
        self.write("c.csv", "text,at\nc 1,2027-03-31T23:59:59Z\nc 2,2027-04-01T00:00:00Z\n")
        self.gramstore("learn", self.STORE, "c.csv", "--time=at")

    def picked(self, text, *options):
        hits = self.json_lines("find", self.STORE, "* *", "--in", text, *options)
        in_sql = self.column(f"SELECT occurrence FROM gramstore_set('{text}')", *options)
        self.assertEqual([hit["occurrence"] for hit in hits], in_sql)
        return "".join(hit["match"].replace(" ", "") for hit in hits)

    def test_each_kind_of_condition(self):
        for text, expected in {"two": "b1b2", "x=y": "a1a2a3", "two..3": "b1b2c1c2",
                               "..1": "a1a2a3",
                               "who=Ann": "a1a3b1b2", "who=Bo\\, Jr": "a2", "page=9..10": "a1a2",
                               "who=Ann, 2..": "b1b2", "who=Cy": "", "source=a.csv": "a1a2a3",
                               "source=talk/*": "a1a2a3", "date=2027": "b1b2c1c2",
                               "date=2027-01..2027-03": "b1b2c1", "date=..2026": "a1a2a3",
                               "date=2027-03-31 23:59": "c1"}.items():
            self.assertEqual(self.picked(text), expected, text)

    def test_a_set_follows_the_version_and_outlasts_pruning(self):
        self.gramstore("revert", self.STORE, "1", "--only")
        self.assertEqual(self.picked("who=Ann"), "b1b2")
        self.assertEqual(self.picked("who=Ann", "--at", "1"), "a1a3")
        self.gramstore("prune", self.STORE, "--before", "4")
        self.assertEqual(self.picked("two"), "b1b2")

    def test_what_was_forgotten_is_in_no_report(self):
        self.gramstore("forget", self.STORE, "page=10")
        self.assertEqual(self.picked("1"), "a1a3")
        for verb in ("types", "--all"), ("show", "S", "--all"), ("compare", "1", "rest"):
            self.assertNotIn("a 2", self.gramstore(verb[0], self.STORE, *verb[1:]))
        self.assertEqual(self.json("diff", self.STORE)["drift"]["sampled_before"], 1)

    def test_a_slip_is_an_error(self):
        for sets, cause in ((("tow", "1"), "no batch 'tow'"), (("9", "1"), "no batch '9'"),
                            (("3..1", "1"), "backwards"), (("woh=Ann", "rest"), "'woh'"),
                            (("who=Cy", "rest"), "no sentences"),
                            (("date=27-1", "1"), "not a date"),
                            (("1,", "2"), "empty"), (("rest", "rest"), "name that one"),
                            (("1",), "two sets"), (("2", "--over", "who"), "1 value"),
                            (("@missing.txt", "1"), "missing.txt")):
            self.assertIn(cause, self.error("compare", self.STORE, *sets))


def log(count, seed, failing, address=None):
    chance = random.Random(seed)
    return lines(f"2027-01-0{seed} 10:{i // 60 % 60:02}:{i % 60:02} " + (
        f"login failed for user {chance.randrange(9999)} from "
        f"{address if address and i % 2 else f'10.0.{i % 250}.{chance.randrange(250)}'}"
        if chance.random() < failing else f"request {chance.randrange(9999)} took {i % 97} ms")
        for i in range(count))


class Logs(CommandTest):
    def setUp(self):
        super().setUp()
        self.gramstore("learn", self.STORE, self.write("monday.log", log(1500, 1, 0.1)))

    def test_a_template_that_rose_is_found_before_and_after_it_is_learned(self):
        text = log(1500, 2, 0.3)
        outside = self.json("compare", self.STORE, "rest", "@" + self.write("tuesday.log", text))
        self.gramstore("learn", self.STORE, "tuesday.log")
        for report in outside, self.json("compare", self.STORE, "date=2027-01-01", "rest"):
            first = report["templates"][0]
            self.assertEqual((first["text"], first["right"]),
                             ("login failed for user <*> from <*>", text.count("failed")))
            self.assertIn(first["quotes"][0]["text"] + "\n", text)
            self.assertNotIn(1500, [found["left"] for found in report["types"]])

    def test_a_value_that_took_over_its_field_is_found(self):
        text = log(1500, 2, 0.1, "192.0.2.7")
        outside = self.json("compare", self.STORE, "rest", "@" + self.write("tuesday.log", text))
        self.gramstore("learn", self.STORE, "tuesday.log")
        for report in outside, self.json("compare", self.STORE, "1", "2"):
            found, = report["members"]
            self.assertEqual((found["member"], found["left"], found["right"]),
                             ("192.0.2.7", 0, text.count("192.0.2.7")))
            quote = found["quotes"][0]
            self.assertEqual(quote["text"][quote["start"]:quote["end"]], "192.0.2.7")
        self.assertEqual(self.json("show", self.STORE, found["type"], "--all")["members"][0],
                         {"expression": "192.0.2.7", "frequency": found["right"]})
        self.assertEqual(len(self.json_lines("find", self.STORE, "from 192.0.2.7")), found["right"])
