"""The data in the HTML report. tests/browser tests the page itself."""

import json
import re

from stores import BOOKS, StoreTest


class ReportData(StoreTest):
    def data(self, *options):
        page = self.gramstore("report", self.STORE, *options)
        return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])

    def marked(self, data, quote):
        """What a quote marks, after checking it against its file."""
        text, source, line = data["texts"][quote[0]]
        lines = (self.folder / data["sources"][source]).read_text().splitlines()
        self.assertEqual(lines[line - 1], text.split("\n")[0])
        return text[quote[1]:quote[2]]

    def test_differences_are_those_of_compare_with_quotes_from_the_right_book(self):
        self.learn_books()
        data = self.data()
        self.assertEqual([batch["name"] for batch in data["batches"]], list(BOOKS))
        for key, sets in ("0 1", ("ruth", "esther")), ("1 rest", ("esther", "rest")):
            expected = self.json("compare", self.STORE, *sets)["words"]
            total, findings = data["differences"][key][0]
            self.assertEqual(total, len(expected))
            self.assertGreater(len(findings), 4)
            for subject, left, right, evidence in findings:
                word, quote = data["subjects"][subject], data["evidence"][evidence]
                [same] = [each for each in expected if each["word"] == word]
                self.assertEqual((left, right), (same["left"], same["right"]))
                higher = sets[same["more_in"] == "right"]
                if higher != "rest":
                    self.assertEqual(self.marked(data, quote), word)
                    self.assertEqual(data["sources"][data["texts"][quote[0]][1]], f"{higher}.txt")

    def test_words_are_quoted_where_they_first_came(self):
        self.learn_books()
        data = self.data("--at", "jonah")
        words = {word: rest for word, *rest in data["words"]}
        self.assertNotIn("Jesus", words)
        uses, batch, quote, _ = words["Nineveh"]
        self.assertEqual((uses, batch, data["texts"][quote[0]][2]), (9, 2, 2))
        for word, (_, _, quote, _) in list(words.items())[::20]:
            self.assertEqual(self.marked(data, quote), word)

    def test_a_logs_templates_are_counted_by_batch(self):
        self.learn_log()
        data = self.data()
        counts = {each["template"]: each["frequency"]
                  for each in self.json("templates", self.STORE, "--in", "wednesday")["templates"]}
        self.assertEqual({each["template"]: each["by_batch"][2] for each in data["templates"]
                          if each["by_batch"][2]}, counts)

    def test_a_long_text_is_quoted_around_its_mark(self):
        self.learn(["é " * 1000 + "needle " + "é " * 1000])
        data = self.data()
        [(place, start, end)] = [word[3] for word in data["words"] if word[0] == "needle"]
        text = data["texts"][place][0]
        self.assertEqual((text[0], text[start:end], text[-1]), ("…", "needle", "…"))
        self.assertLess(len(text), 700)
