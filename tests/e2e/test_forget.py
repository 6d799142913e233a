"""Taking sentences out, erasing them from the history, and keeping a window."""

import datetime
import random

from support import ANIMALS, ROOT, CommandTest, lines

MONDAY = ROOT / "examples" / "monday.txt"
CAFE = ROOT / "examples" / "cafe.cfg"
SECRET = "the cat sees Quillfeather"


def babble(count, seed):
    draw = random.Random(seed)
    return [" ".join(f"w{int(draw.paretovariate(0.4)) % 3000}" for _ in range(draw.randint(6, 20)))
            for _ in range(count)]


class ForgetTest(CommandTest):
    def corpus(self, *arguments):
        return self.column("SELECT raw FROM occurrences ORDER BY occurrence", *arguments)

    def assert_sound(self):
        self.assertEqual(self.json("check", self.STORE, status=None)["problems"], [])

    def assert_gone(self, text):
        self.assert_sound()
        self.assertNotIn(text.encode(), (self.folder / self.STORE).read_bytes())


class TakingOutTest(ForgetTest):
    def score(self):
        return self.json("eval", self.STORE, "--grammar", CAFE)["grammar"]["f1"]

    def test_a_set_and_a_text_pick_what_goes(self):
        self.learn(ANIMALS[:20], "--tag", "first", "--meta", "who=ann")
        self.learn(ANIMALS[20:], "--meta", "who=bob")
        report = self.json("forget", self.STORE, "who=bob", "--matching", "owl")
        kept = ANIMALS[:20] + [line for line in ANIMALS[20:] if "owl" not in line]
        self.assertEqual(self.corpus(), kept)
        self.assertEqual(report["arrivals"], len(ANIMALS) - len(kept))
        self.assertEqual(self.corpus("--at", "2"), ANIMALS)
        self.assertEqual(self.query("SELECT version FROM word_history WHERE word = 'owl'"),
                         [{"version": 1}])
        self.assertEqual(self.column("SELECT last_version FROM words WHERE word = 'owl'"), [1])
        self.assert_sound()
        self.gramstore("revert", self.STORE, "2")
        self.assertEqual(self.corpus(), ANIMALS)
        self.assert_sound()

    def test_nothing_changes_without_a_match_or_in_a_dry_run(self):
        self.learn(ANIMALS)
        before = (self.folder / self.STORE).read_bytes()
        self.assertIn("nothing changed", self.gramstore("forget", self.STORE, "--matching", "yak"))
        for more in ([], ["--erase"]):
            shown = self.gramstore("forget", self.STORE, "--matching", "owl", "--dry-run", *more)
            self.assertIn("-:4: the cat sees the owl", shown)
        self.assertIn("say what to forget", self.error("forget", self.STORE))
        self.assertIn("empty", self.error("forget", self.STORE, "--matching", "", "--erase"))
        self.assertIn("no batch 'frist'", self.error("forget", self.STORE, "frist"))
        self.assertEqual((self.folder / self.STORE).read_bytes(), before)

    def test_the_grammar_is_as_good_as_if_the_batch_had_never_come(self):
        orders = MONDAY.read_text().splitlines()
        self.learn(orders[:-10], "--lowercase")
        before, rules = self.score(), self.query("SELECT head, body, frequency FROM rules")
        self.learn(babble(400, 1), "--tag", "noise")
        self.gramstore("revert", self.STORE, "noise", "--only")
        self.assertEqual(self.query("SELECT head, body, frequency FROM rules"), rules)
        self.learn(babble(400, 2), "--tag", "more")
        self.learn(orders[-10:])
        self.gramstore("forget", self.STORE, "more")
        self.assertGreater(self.score(), before - 0.02)
        self.assert_sound()

    def test_a_batch_outlives_its_version_and_no_id_comes_again(self):
        self.learn(ANIMALS[:10], "--tag", "first")
        self.learn(ANIMALS[10:20])
        self.learn(ANIMALS[20:30])
        self.gramstore("prune", self.STORE, "--before", "3")
        self.gramstore("revert", self.STORE, "first", "--only")
        self.gramstore("forget", self.STORE, "2..3")
        self.assertEqual(self.corpus(), [])
        self.gramstore("prune", self.STORE, "--before", "5")
        self.learn(ANIMALS[30:])
        self.assertEqual(self.column("SELECT min(sentence) FROM sentences"), [31])
        self.assert_sound()

    def test_a_forgotten_file_is_not_read_again(self):
        self.learn(ANIMALS[:5])
        self.gramstore("learn", self.STORE, MONDAY, "--tag", "monday")
        self.gramstore("forget", self.STORE, "monday")
        self.assertIn("nothing new", self.gramstore("learn", self.STORE, MONDAY))


class ErasingTest(ForgetTest):
    def test_every_version_loses_the_text_and_nothing_else(self):
        for method in ("mdl", "egrids", "emile"):
            with self.subTest(method=method):
                self.STORE = f"{method}.db"
                for batch in (ANIMALS[:15] + [SECRET], ANIMALS[15:30], [SECRET] + ANIMALS[30:]):
                    self.learn(batch, "--method", method, store=self.STORE)
                self.gramstore("forget", self.STORE, "3", "--matching", "Quill")
                report = self.json("forget", self.STORE, "--matching", "Quill", "--erase")
                self.assertEqual((report["arrivals"], report["still_in"]), (2, []))
                self.assert_gone("Quill")
                self.assertEqual(
                    self.column("SELECT sentences FROM versions", store=self.STORE),
                    [15, 30, 48, 48, 48])
                self.assertEqual(
                    self.query("SELECT version, arrivals FROM erasures", store=self.STORE),
                    [{"version": 5, "arrivals": 2}])
                self.gramstore("revert", self.STORE, "1")
                self.learn(ANIMALS[40:], store=self.STORE)
                self.assert_gone("Quill")

    def test_imported_rules_lose_it_too(self):
        self.learn(ANIMALS)
        self.learn([SECRET, "owl owl fox hears hears"], "--tag", "private")
        self.gramstore("export", self.STORE, "-o", "all.pcfg")
        self.gramstore("import", self.STORE, "all.pcfg")
        report = self.json("forget", self.STORE, "private", "--erase")
        self.assertGreater(report["imported_rules"], 0)
        self.assert_gone("Quill")
        self.assert_gone("hears hears")
        self.assertEqual(self.corpus("--at", "3"), ANIMALS)
        self.assertGreater(self.column("SELECT count(*) FROM rules WHERE prior > 0")[0], 0)

    def test_labels_and_corrections_lose_it_too(self):
        name = self.write("Quillfeather.txt", lines(ANIMALS + [SECRET]))
        self.gramstore("learn", self.STORE, name, "--each-file", "--message", "from Quillfeather",
                       "--meta", "who=Quillfeather", "--meta", "room=7")
        self.gramstore("teach", self.STORE, "put", "Quillfeathers", "Quillfeather", "owl")
        self.gramstore("teach", self.STORE, "reject", "Quillfeather sees sees")
        self.gramstore("forget", self.STORE, "--matching", "Quillfeather", "--erase")
        self.assert_gone("Quill")
        self.assertEqual(self.corpus(), ANIMALS)
        self.assertEqual(self.column("SELECT DISTINCT metadata FROM occurrences"), ['{"room":"7"}'])
        self.assertEqual(self.column("SELECT expression FROM corrections"), ["owl"])

    def test_a_log_loses_its_values_and_templates(self):
        stamp = "2027-01-04 10:00:{:02} INFO"
        log = [f"{stamp.format(n)} user u{n % 7} logged in from 10.0.0.{n}" for n in range(50)]
        log += [f"{stamp.format(n)} password of Quillfeather reset by 10.9.9.{n}" for n in (55, 56)]
        self.gramstore("learn", self.STORE, self.write("app.log", lines(log)))
        self.gramstore("forget", self.STORE, "--matching", "10.0.0.33", "--erase")
        self.assert_gone("10.0.0.33")
        self.gramstore("forget", self.STORE, "--matching", "10.9.9.", "--erase")
        self.assert_gone("Quill")
        self.assertEqual(self.corpus("--at", "1"), log[:33] + log[34:50])

    def test_earlier_tokens_lose_it_too(self):
        self.learn(ANIMALS + [SECRET], "--lowercase")
        self.gramstore("learn", self.STORE, "--rebuild", "--tokens", "chars")
        self.gramstore("revert", self.STORE, "1")
        self.gramstore("forget", self.STORE, "--matching", "Quill", "--erase")
        for trace in ("Quill", "quill", "q u i"):
            self.assert_gone(trace)
        self.assertEqual(self.corpus("--at", "2"), ANIMALS)

    def test_a_file_is_read_on_from_an_erased_line(self):
        self.gramstore("learn", self.STORE, self.write("a.txt", lines(ANIMALS[:9]) + SECRET))
        self.gramstore("forget", self.STORE, "--matching", "Quill", "--erase")
        self.write("a.txt", lines(ANIMALS[:9] + [SECRET] + ANIMALS[9:]))
        self.gramstore("learn", self.STORE, "a.txt")
        self.assertEqual(self.corpus(), ANIMALS)
        self.assert_gone("Quill")

    def test_it_says_where_the_text_stays(self):
        self.learn([SECRET] + ANIMALS)
        self.learn([SECRET])
        report = self.json("forget", self.STORE, "1", "--matching", "Quill", "--erase")
        self.assertIn("sentence.text", report["still_in"])
        self.assertEqual(self.corpus(), ANIMALS + [SECRET])
        first = self.column("SELECT first_version FROM sentences WHERE text LIKE '%Q%'")
        self.assertEqual(first, [2])
        self.assert_sound()


def day(number):
    return str(datetime.date(2027, 1, 1) + datetime.timedelta(number))


class WindowTest(ForgetTest):
    def test_a_window_of_batches(self):
        for number in range(4):
            self.learn(ANIMALS[10 * number:10 * number + 10], *(["--window", "2"] * (number == 0)))
        self.assertEqual(self.corpus(), ANIMALS[20:40])
        self.assertEqual(self.column("SELECT batch_sentences FROM versions"), [10] * 4)
        self.learn(ANIMALS[40:], "--window", "off")
        self.assertEqual(self.corpus(), ANIMALS[20:])
        self.assert_sound()
        self.assertIn("--window takes", self.error("learn", self.STORE, "--window", "2w"))

    def test_a_window_of_days_goes_by_time_and_then_by_date(self):
        rows = [f"{day(n // 4)}T23:59:59,{ANIMALS[n]}" for n in range(20)]
        self.gramstore("learn", self.STORE, self.write("a.csv", lines(["at,text"] + rows)),
                       "--column", "text", "--time", "at", "--window", "3d")
        self.assertEqual(self.corpus(), ANIMALS[8:20])
        self.assertEqual(self.learn(ANIMALS[20:24], "--date", day(5))[0]["expired"], 4)
        self.assertEqual(self.corpus(), ANIMALS[12:24])
        self.learn(ANIMALS[24:28], "--date", day(0))
        self.assertEqual(self.corpus(), ANIMALS[12:24])
        self.assertIn("no time", self.error("learn", self.STORE, stdin="the cat\n"))
        self.assert_sound()

    def test_the_file_stops_growing(self):
        sizes = []
        for number in range(60):
            self.learn([f"{line} n{number} m{count}" for count, line in enumerate(ANIMALS)],
                       "--window", "3d", "--date", day(number))
            sizes.append((self.folder / self.STORE).stat().st_size)
        self.assertLess(sizes[-1], 1.2 * sizes[30])
        self.assertEqual(len(self.corpus()), 3 * len(ANIMALS))
        self.gramstore("prune", self.STORE, "--before", "2")
        self.assert_sound()
