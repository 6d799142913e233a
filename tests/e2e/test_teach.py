"""`teach`: corrections hold and generalise, imports last, and examples name slots."""

import random
import re
import sqlite3

import yaml

from support import ANIMALS, GRAMMARS, ROOT, CommandTest, lines

REQUESTS = ROOT / "examples" / "requests.cfg"
MARKED = ROOT / "examples" / "requests-marked.txt"
CAFE = (ROOT / "examples" / "monday.txt").read_text().splitlines()
MORE_CAFE = (ROOT / "examples" / "wednesday.txt").read_text().splitlines()


class TeachTest(CommandTest):
    def teach(self, *arguments, **options):
        return self.json("teach", self.STORE, *arguments, **options)

    def refusal(self, *arguments, **options):
        return self.error("teach", self.STORE, *arguments, **options)

    def draw(self, grammar, count, seed=1):
        store = f"{grammar.stem}.db"
        if not (self.folder / store).exists():
            self.gramstore("import", store, grammar)
        return self.json_lines("generate", store, "-n", count, "--seed", seed)

    def parse(self, sentences, store=CommandTest.STORE):
        return self.json_lines("parse", store, stdin=lines(sentences))

    def accepted(self, sentences, store=CommandTest.STORE):
        return sum(r["status"] == "full" for r in self.parse(sentences, store)) / len(sentences)

    def slots(self, sentences, store=CommandTest.STORE):
        """Each span that has a name in lower case, with its sentence's number."""
        return {(n, span["label"], sentences[n][span["start"]:span["end"]])
                for n, result in enumerate(self.parse(sentences, store))
                for span in result["spans"] if span["label"].islower()}

    def members(self, name):
        return set(self.column("SELECT expression FROM members JOIN types USING (type) "
                               f"WHERE '{name}' IN (name, type)"))

    def type_of(self, word):
        return self.column(f"SELECT head FROM rules WHERE body = '{word}'")[0]

    def rules(self, *at):
        return self.query("SELECT head, body, frequency, prior FROM rules ORDER BY 1, 2", *at)

    def later_learning(self, batch):
        """Yields after each thing that a correction must hold through."""
        for step in (None, ("learn", self.write("later.txt", lines(batch)), "--tag", "later"),
                     ("learn", "--rebuild", "--seed", 7), ("forget", "later")):
            if step:
                self.gramstore(step[0], self.STORE, *step[1:])
            self.gramstore("check", self.STORE)
            yield


class Corrections(TeachTest):
    def test_put_brings_the_words_that_are_used_alike_and_no_others(self):
        self.learn(CAFE)
        report = self.teach("put", "drink", "tea", "flat white", "chai")
        self.assertEqual({move["expression"] for move in report["moved"] if move["followed"]},
                         {"latte", "cappuccino", "mocha", "cocoa"})
        for _ in self.later_learning(MORE_CAFE):
            self.assertLessEqual({"tea", "flat white", "latte", "mocha"}, self.members("drink"))
            self.assertNotIn("muffin", self.members("drink"))
            self.assertEqual(self.slots(["just a small chai"]), {(0, "drink", "chai")})

    def test_put_takes_cities_out_of_real_looking_requests(self):
        self.learn(self.draw(REQUESTS, 1500))
        self.teach("put", "town", "paris", "oslo", "new york")
        cities = set(re.findall(r"'(.*?)'", re.search(r"city ->(.*?)day ->", REQUESTS.read_text(),
                                                      re.DOTALL)[1]))
        found = self.members("town")
        self.assertGreater(len(found & cities), 0.8 * len(cities))
        self.assertGreater(len(found & cities), 0.9 * len(found))

    def test_remove_keeps_an_expression_out(self):
        self.learn(CAFE)
        self.gramstore("name", self.STORE, self.type_of("mocha"), "drink")
        self.teach("remove", "drink", "mocha")
        order = next(line for line in CAFE if "mocha" in line)
        for _ in self.later_learning(MORE_CAFE):
            self.assertIn("latte", self.members("drink"))
            self.assertNotIn("mocha", self.members("drink"))
            self.assertEqual((self.accepted([order]), self.slots([order])), (1, set()))

    def test_an_open_type_does_not_take_a_removed_word_again(self):
        self.learn(self.draw(REQUESTS, 300))
        self.teach("--examples", MARKED)
        self.assertEqual(self.slots(["forecast for narnia"]), {(0, "city", "narnia")})
        self.teach("remove", "city", "narnia")
        self.assertNotIn((0, "city", "narnia"), self.slots(["forecast for narnia"]))

    def test_split_and_merge_hold(self):
        self.learn(CAFE)
        self.teach("split", self.type_of("tea"), "tea", "cocoa", "--into", "mild")
        self.teach("merge", self.type_of("soy"), self.type_of("small"))
        for _ in self.later_learning(MORE_CAFE):
            self.assertEqual(self.members("mild"), {"tea", "cocoa"})
            self.assertEqual(self.type_of("soy"), self.type_of("large"))

    def test_a_correction_is_listed_and_shows_in_diff(self):
        self.learn(ANIMALS)
        self.teach("put", "bird", "owl", "wren")
        self.assertEqual(self.query("SELECT correction, version, kind, name, expression "
                                    "FROM corrections"),
                         [{"correction": n, "version": 2, "kind": "put", "name": "bird",
                           "expression": word} for n, word in ((1, "owl"), (2, "wren"))])
        self.assertEqual(self.query("SELECT * FROM corrections", "--at", 1), [])
        self.assertIn("correction 2: put bird 'wren'", self.gramstore("diff", self.STORE))
        self.assertIsNone(self.teach("put", "bird", "owl")["version"])

    def test_contradictions_name_both(self):
        self.learn(CAFE)
        self.teach("put", "drink", "tea")
        self.teach("remove", self.type_of("soy"), "tea")
        self.teach("reject", "tea tea")
        for arguments, both in (
                (("remove", "drink", "tea"), "remove drink 'tea' .* 1 .put drink 'tea'"),
                (("put", self.type_of("soy"), "tea"), "put .* correction 2 .remove"),
                (("merge", "drink", self.type_of("soy")), "merge drink .* correction 2 .remove"),
                (("--examples", self.write("e.txt", "\n[tea](drink) tea\n")),
                 "e.txt, line 2: example 'tea tea' .* correction 3 .reject")):
            self.assertRegex(self.refusal(*arguments), both)
        self.assertEqual(self.column("SELECT max(version) FROM versions"), [4])

    def test_undo_gives_back_the_grammar(self):
        self.learn(CAFE)
        self.teach("merge", self.type_of("soy"), self.type_of("small"))
        self.teach("put", "drink", "tea", "mocha")
        self.assertEqual(len(self.teach("undo", "1..3")["undone"]), 3)
        self.assertEqual(self.rules(), self.rules("--at", 1))
        self.assertIn("no correction 2", self.refusal("undo", 2))

    def test_undo_after_a_batch_keeps_the_other_corrections(self):
        self.learn(CAFE)
        self.teach("merge", self.type_of("soy"), self.type_of("small"))
        self.teach("put", "drink", "tea", "chai")
        self.learn(MORE_CAFE)
        self.teach("undo", 1, 3)
        self.assertNotEqual(self.type_of("soy"), self.type_of("small"))
        self.assertIn("latte", self.members("drink"))
        self.assertEqual(self.query("SELECT * FROM rules WHERE body = 'chai'"), [])
        self.gramstore("check", self.STORE)

    def test_a_correction_outlasts_the_batch_before_it(self):
        self.learn(CAFE)
        self.learn(MORE_CAFE, "--tag", "more")
        self.teach("put", "drink", "tea", "chai")
        self.gramstore("forget", self.STORE, "more")
        self.gramstore("check", self.STORE)
        self.assertIn("latte", self.members("drink"))

    def test_a_correction_is_cut_anew_with_the_corpus(self):
        self.learn(ANIMALS)
        self.teach("put", "bird", "Wren")
        self.gramstore("learn", self.STORE, "--rebuild", "--lowercase")
        self.assertEqual(self.column("SELECT body FROM rules WHERE head_name = 'bird'"), ["wren"])
        self.gramstore("check", self.STORE)

    def test_revert_and_prune_take_corrections_along(self):
        self.learn(ANIMALS)
        self.teach("put", "bird", "wren")
        self.gramstore("revert", self.STORE, 1)
        self.assertEqual(self.column("SELECT expression FROM corrections"), [])
        self.gramstore("revert", self.STORE, 2)
        self.gramstore("prune", self.STORE, "--before", 4)
        self.assertEqual(self.column("SELECT expression FROM corrections"), ["wren"])
        self.gramstore("check", self.STORE)

    def test_check_finds_a_correction_that_does_not_hold(self):
        self.learn(ANIMALS)
        self.teach("remove", self.type_of("owl"), "wren")
        with sqlite3.connect(self.folder / self.STORE) as damaged:
            damaged.execute("UPDATE correction SET expression = 'owl'")
        self.assertIn("correction 1 (remove) does not hold",
                      self.gramstore("check", self.STORE, status=1))

    def test_the_papers_methods_take_no_corrections(self):
        self.learn(ANIMALS, "--method", "emile")
        self.assertIn("--method mdl", self.refusal("put", "bird", "owl"))
        self.gramstore("learn", self.STORE, "--rebuild", "--method", "mdl")
        self.teach("put", "bird", "owl")
        self.assertIn("teach STORE undo",
                      self.error("learn", self.STORE, "--rebuild", "--method", "emile"))


class Rejection(TeachTest):
    def test_five_rejections_narrow_an_over_general_grammar(self):
        gold = GRAMMARS / "agreement.cfg"
        corpus = self.draw(gold, 600)
        self.learn(corpus)
        self.gramstore("teach", self.STORE, "merge", self.type_of("dog"), self.type_of("dogs"))
        self.gramstore("import", "loose.db", "-",
                       stdin=self.gramstore("export", self.STORE, "--to", "cfg"))
        (self.folder / "loose.db").replace(self.folder / self.STORE)
        self.learn(corpus)

        def precision():
            return self.accepted(self.json_lines("generate", self.STORE, "-n", 300), "agreement.db")

        before, rejected = precision(), []
        for seed in range(5):
            drawn = self.json_lines("generate", self.STORE, "-n", 300, "--seed", seed)
            wrong = [s for s, r in zip(drawn, self.parse(drawn, "agreement.db"))
                     if r["status"] != "full"]
            rejected += sorted(wrong, key=len)[:1]
            self.teach("reject", rejected[-1])
        self.assertLess(before, 0.7)
        for _ in self.later_learning(self.draw(gold, 100, 2)):
            self.assertGreater(precision(), 0.9)
            self.assertGreater(self.accepted(self.draw(gold, 200, 3)), 0.95)
            self.assertEqual(self.accepted(rejected), 0)

    def test_a_new_frame_goes_from_exports_too_and_takes_its_like_along(self):
        self.learn(self.draw(REQUESTS, 1000))
        self.teach("--examples", MARKED)
        drawn = list(dict.fromkeys(self.json_lines("generate", self.STORE, "-n", 6000)))
        wrong = [s for s, r in zip(drawn, self.parse(drawn)) if r["template"] is None]
        self.teach("reject", wrong[0])
        export = re.sub("#:.*", "", self.gramstore("export", self.STORE, "--to", "cfg"))
        self.gramstore("import", "exported.db", "-", stdin=export)
        self.assertEqual(self.accepted(wrong[:1], "exported.db"), 0)
        self.assertLess(self.accepted(wrong, "exported.db"), 1 - 1 / len(wrong))
        self.assertEqual(self.accepted(self.draw(REQUESTS, 1000), "exported.db"), 1)

    def test_a_stored_sentence_cannot_be_rejected(self):
        self.learn(ANIMALS)
        self.assertIn("gramstore forget", self.refusal("reject", ANIMALS[0]))

    def test_a_rejected_sentence_that_arrives_is_stored_and_reported(self):
        self.learn(ANIMALS[1:])
        self.teach("reject", ANIMALS[0])
        self.assertEqual(self.accepted(ANIMALS[:1]), 0)
        self.assertNotIn(ANIMALS[0], self.json_lines("generate", self.STORE, "-n", 500))
        [summary] = self.learn(ANIMALS[:1], "--tag", "late")
        self.assertEqual(summary["rejected"], [{"correction": 1, "text": ANIMALS[0]}])
        self.assertEqual(self.accepted(ANIMALS[:1]), 1)
        self.gramstore("forget", self.STORE, "late")
        self.assertEqual(self.accepted(ANIMALS[:1]), 0)
        self.gramstore("check", self.STORE)


class Imports(TeachTest):
    WRITTEN = "S -> 'fly to' town | 'never used'\ntown -> 'paris' | 'oslo' | 'atlantis'\n"

    def test_rules_and_names_last_while_free_text_is_learned_in_full(self):
        requests, new = self.draw(REQUESTS, 1500), self.draw(REQUESTS, 300, 2)
        self.learn(requests, store="alone.db")
        self.gramstore("import", self.STORE, "-", stdin=self.WRITTEN)
        self.learn(requests + ["fly to oslo"])
        for _ in self.later_learning(self.draw(REQUESTS, 100, 3)):
            self.assertEqual(self.accepted(["never used", "fly to atlantis"]), 1)
            self.assertEqual(self.slots(["fly to oslo"]), {(0, "town", "oslo")})
            self.assertGreater(self.accepted(new), self.accepted(new, "alone.db") - 0.03)

    def test_an_export_comes_back_with_its_traits_and_changes_nothing(self):
        self.learn(self.draw(REQUESTS, 1500))
        self.teach("--examples", MARKED)
        types = "SELECT type, name, open, frequency, rules FROM types"
        before, new = self.query(types), self.draw(REQUESTS, 200, 2) + ["forecast for narnia"]
        accepted = self.accepted(new)
        for to in "json", "pcfg":
            with self.subTest(to):
                export = self.write(f"own.{to}", self.gramstore("export", self.STORE, "--to", to))
                self.gramstore("import", self.STORE, export)
                self.assertEqual(self.query(types), before)
                self.gramstore("import", f"{to}.db", export)
                self.assertAlmostEqual(self.accepted(new, f"{to}.db"), accepted, delta=0.03)
                self.assertEqual(self.accepted(new[-1:], f"{to}.db"), 1)

    def test_a_foreign_id_takes_over_no_type(self):
        self.learn(ANIMALS)
        animal, verb = self.type_of("owl"), self.type_of("sees")
        self.gramstore("name", self.STORE, animal, "animal")
        self.gramstore("import", self.STORE, "-", stdin=f"S -> {animal} {verb}\n"
                       f"{animal} -> 'red' | 'blue'\n{verb} -> 'sees' | 'sings'\n")
        self.assertEqual(self.type_of("sings"), verb)
        self.assertNotEqual(self.type_of("red"), animal)
        self.assertNotIn("animal", self.column("SELECT name FROM types"))

    def test_a_word_that_no_sentence_could_have_is_refused(self):
        self.assertRegex(self.error("import", self.STORE, "-", stdin="S -> 'learn' 'C++'"),
                         r"'C\+\+'.*--tokens spaces")

    def test_undoing_an_import_brings_back_the_one_before(self):
        self.gramstore("import", self.STORE, "-", stdin=self.WRITTEN)
        self.gramstore("import", self.STORE, "-", stdin="S -> 'other'")
        self.teach("undo", 2)
        self.assertEqual(self.column("SELECT correction FROM corrections"), [1])
        self.assertEqual(self.rules(), self.rules("--at", 1))
        self.assertIn("no sentence would be left", self.refusal("undo", 1))


class Examples(TeachTest):
    def f1(self, sentences):
        found, gold = self.slots(sentences), self.slots(sentences, "requests.db")
        return 2 * len(found & gold) / (len(found) + len(gold))

    def test_a_few_examples_name_the_slots_of_new_sentences(self):
        self.learn(self.draw(REQUESTS, 1500))
        self.teach("--examples", MARKED)
        for _ in self.later_learning(self.draw(REQUESTS, 200, 3)):
            self.assertGreater(self.f1(self.draw(REQUESTS, 300, 2)), 0.95)
            self.assertEqual(self.slots(["play the purple zeppelin on tunebox"]),
                             {(0, "album", "the purple zeppelin"), (0, "service", "tunebox")})

    def test_examples_alone_make_a_store_and_outlast_their_sentences(self):
        summary = self.teach("--examples", MARKED, "--tag", "examples")
        self.assertEqual(summary["unknown_share"], 1)
        self.learn(ANIMALS)
        self.gramstore("forget", self.STORE, "examples")
        for _ in self.later_learning(CAFE[:20]):
            self.assertEqual(self.slots(["forecast for cape town"]), {(0, "city", "cape town")})

    def test_rasa_goes_in_and_the_whole_corpus_comes_out(self):
        self.learn(["fly to oslo", "Fly to [sic] Lima: now \\ #1"])
        self.teach("--examples", self.write("nlu.yml", """version: "3.1"
nlu:
- synonym: NYC
  examples: |
    - big apple
- intent: fly
  examples: |
    - fly to [new york]{"entity": "city", "value": "NYC"}
    - fly to [São Paulo](city:sao)
- examples:
  - text: |
      rain in [oslo](city)?
    metadata: {mood: calm}
  intent: "no"
"""))
        self.assertEqual(
            self.query("SELECT metadata ->> 'intent' AS intent, value FROM fields "
                       "JOIN occurrences USING (occurrence) WHERE type = 'city' AND intent NOTNULL "
                       "ORDER BY occurrence"),
            [{"intent": intent, "value": value}
             for intent, value in (("fly", "new york"), ("fly", "São Paulo"), ("no", "oslo"))])
        export = self.gramstore("export", self.STORE, "--to", "rasa")
        intents = {entry["intent"]: entry["examples"] for entry in yaml.safe_load(export)["nlu"]}
        self.assertIn("- rain in [oslo](city)?\n", intents["no"])
        self.assertIn("- fly to [oslo](city)\n", "".join(intents.values()))
        self.gramstore("teach", "copy.db", "--examples", self.write("out.yaml", export))
        raw = "SELECT raw FROM occurrences ORDER BY 1"
        self.assertEqual(self.column(raw, store="copy.db"), self.column(raw))
        self.assertIn("fly\tO\nto\tO\nnew\tB-city\nyork\tI-city\n\n",
                      self.gramstore("export", self.STORE, "--to", "bio"))

    def test_jsgf_has_no_states_for_its_reader_to_multiply(self):
        self.learn(self.draw(REQUESTS, 300))
        self.teach("--examples", MARKED)
        self.assertRegex(self.gramstore("export", self.STORE, "--to", "cfg"), r"_T\d+_\d")
        jsgf = self.gramstore("export", self.STORE, "--to", "jsgf")
        self.assertIn("forecast for <city>", jsgf)
        self.assertNotRegex(jsgf, r"_T\d+_\d")

    def test_files_as_people_save_them(self):
        text = MARKED.read_text()
        self.teach("--examples", MARKED)
        for name, data in ("crlf", text.replace("\n", "\r\n").encode("utf-8-sig")), \
                          ("wide", text.encode("utf-16")), ("spaced", text.replace("\n", " \n\n")):
            with self.subTest(name):
                self.assertIsNone(self.teach("--examples", self.write(name, data))["version"])

    def test_bad_examples_name_their_line_and_change_nothing(self):
        for name, text, cause in (
                ("a.txt", "ok\nplay [x](album\n", "line 2: a slot's name is not closed"),
                ("b.txt", "play [a [b](x) c](y)\n", "line 1: a slot ends that did not begin"),
                ("c.txt", "play [x](two words)\n", "line 1: 'two words' cannot name a type"),
                ("d.txt", "[pl](a)[ay](b)\n", "line 1: .* shares a token"),
                ("e.yml", "nlu:\n- intent: a\n  examples: |\n    - ok\n    oops\n", "line 5: "),
                ("f.yml", "nlu: [\n", "line 2: invalid YAML"),
                ("g.yml", "a: " + "[" * 10000, "nested too deeply")):
            self.assertRegex(self.refusal("--examples", self.write(name, text)), cause)
        self.assertFalse((self.folder / self.STORE).exists())

    def test_two_markings_of_a_sentence_keep_the_first(self):
        done = self.run_command("teach", self.STORE, "--examples", "-",
                                stdin="play [a b](album)\nplay [a](album) b\n")
        self.assertRegex(done.stderr, "line 2: .* contradicts line 1")
        self.assertEqual(self.slots(["play a b"]), {(0, "album", "a b")})

    def test_suggestions_cover_the_frames_and_can_be_fed_back(self):
        self.learn(self.draw(REQUESTS, 1000))
        chosen = [s["text"] for s in self.teach("suggest", "-n", 25)["sentences"]]
        self.assertEqual(len({name for _, name, _ in self.slots(chosen, "requests.db")}), 10)
        self.teach("--examples", MARKED)
        page = self.gramstore("teach", self.STORE, "suggest", "-n", 5)
        self.assertRegex(page, r"\]\(\w+\)")
        report = self.teach("--examples", "-",
                            stdin=page + "+ [gotham](city)\n- [oslo](day)\n? [x](day)\n")
        self.assertEqual([c["kind"] for c in report["corrections"]],
                         ["example"] * 5 + ["put", "remove"])
        self.assertNotEqual(self.gramstore("teach", self.STORE, "suggest", "-n", 5), page)


class AnyOrder(TeachTest):
    """Random corrections among other commands: each is refused, or leaves a sound store."""

    def random_command(self, draw, corpus):
        types = self.column("SELECT type FROM types WHERE type <> 'S'") or ["T1"]
        words, name = draw.choice(corpus).split(), draw.choice(["x", "y", "z"])
        start = draw.randrange(len(words))
        end = start + draw.randint(1, 3)
        phrase = " ".join(words[start:end])
        member = draw.choice(self.query("SELECT type, expression FROM members WHERE type <> 'S' "
                                        "UNION ALL SELECT 'T1', 'a'"))
        marked = " ".join([*words[:start], f"[{phrase}]({name})", *words[end:]])
        version = draw.choice(self.column("SELECT version FROM versions"))
        return draw.choice([
            ("teach", "put", draw.choice([name, *types[:2]]), phrase),
            ("teach", "put", name, member["expression"]),
            ("teach", "remove", *member.values()), ("teach", "split", *member.values()),
            ("teach", "merge", draw.choice(types), draw.choice(types)),
            ("teach", "reject", draw.choice(self.json_lines("generate", self.STORE))),
            ("teach", "--examples", self.write("marked.txt", marked)),
            ("teach", "undo", draw.choice(self.column("SELECT correction FROM corrections") + [1])),
            ("learn", self.write("more.txt", lines(draw.sample(corpus, 25))), "--again"),
            ("learn", "--rebuild", "--seed", draw.randrange(9)),
            ("import", self.write("g.json", self.gramstore("export", self.STORE, "--to", "json"))),
            ("forget", "--matching", phrase), ("revert", version), ("revert", version, "--only")])

    def test_the_store_stays_sound(self):
        grammars = [REQUESTS, GRAMMARS / "agreement.cfg", GRAMMARS / "assistant.cfg"]
        for seed in range(3):
            (self.folder / self.STORE).unlink(missing_ok=True)
            draw, corpus, done = random.Random(seed), self.draw(grammars[seed % 3], 150), []
            self.learn(corpus[:60])
            for _ in range(14):
                verb, *rest = self.random_command(draw, corpus)
                result = self.run_command(verb, self.STORE, *rest, status=None)
                done.append((verb, *rest, result.stderr))
                self.assertIn(result.returncode, (0, 2), done)
                self.assertNotIn("damaged", result.stderr, done)
                self.assertEqual(self.json("check", self.STORE, status=None)["problems"], [], done)
                if not self.column("SELECT sentence FROM sentences LIMIT 1"):
                    break
