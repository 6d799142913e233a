"""Users' text stays text in every output, and JSON and CSV carry values faithfully."""

import csv
import io
import json
import re
import unicodedata

from support import CommandTest, lines

ESCAPES = ["\x1b[31mred", "\x1b]0;title\x07", "\x9b2J", "\u202eevil", "rub\x7f\x08"]
SENTENCES = [f"{subject} {verb} {word}" for subject in ("we", "they")
             for verb in ("type", "paste", "send") for word in ESCAPES + ['"quoted"', "it's"]]


def harmful_characters(text):
    return {c for c in text if c != "\n" and (unicodedata.category(c) == "Cc" or c == "\u202e")}


class Escapes(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(["we type words", "they send words"], "--tokens", "spaces")
        self.source = self.write("in\x1b[1m.txt", lines(SENTENCES))

    def test_no_output_has_a_control_character(self):
        label = ["--message", "two\nlines\x1b[2J"]
        outputs = [self.gramstore("learn", self.STORE, self.source, *label)]
        for verb, *rest in [["log"], ["types", "--all"], ["show", "S", "--all"], ["diff", "--full"],
                            ["parse", self.source], ["generate", "-n", "200"],
                            ["sql", "SELECT * FROM sentences, versions"]]:
            outputs += [self.gramstore(verb, self.STORE, *rest, *form) for form in ([], ["--json"])]
        outputs.append(self.gramstore("sql", self.STORE, "SELECT * FROM sentences", "--csv"))
        for output in outputs:
            self.assertRegex(output, r"\\x1b|\\u001[bB]")
            self.assertEqual(harmful_characters(output), set(), output)

    def test_errors_spell_out_what_they_quote(self):
        for arguments in [("show", self.STORE, "\x1b[2J"), ("learn", self.STORE, "\x1b[2J"),
                          ("\x1b[2J",), ("sql", self.STORE, 'SELECT * FROM "\x1b[2J"')]:
            message = self.error(*arguments)
            self.assertIn("\\x1b[2J", message)
            self.assertEqual(harmful_characters(message), set())

    def test_json_gives_the_text_back_exactly(self):
        self.gramstore("learn", self.STORE, self.source)
        self.assertLessEqual(set(SENTENCES), set(self.column("SELECT text FROM sentences")))
        drawn = self.json_lines("generate", self.STORE, "-n", "500")
        self.assertLessEqual(set(ESCAPES), {word for text in drawn for word in text.split(" ")})

    def test_a_parse_in_json_gives_words_and_places_exactly(self):
        [result] = self.json_lines("parse", self.STORE, stdin='we type "\\\x1b\n')
        self.assertEqual((result["status"], result["unknown"]), ("partial", ['"\\\x1b']))
        self.assertIn('"\\\x1b)', result["tree"])
        [result] = self.json_lines("parse", self.STORE, stdin="they  send words\n")
        self.assertEqual(result["spans"][0],
                         {"type": "S", "label": "S", "first": 0, "last": 3, "start": 0, "end": 16,
                          "category": None})

    def test_the_reports_data_cannot_close_its_element(self):
        self.learn(["we type </script><!--<script>"])
        page = self.gramstore("report", self.STORE)
        data = re.search(r'<script id="data" type="application/json">(.*?)</script>', page)[1]
        self.assertNotIn("<", data)
        self.assertIn("</script><!--<script>", [word for word, *_ in json.loads(data)["words"]])


class Rows(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(["a b"])

    def sql(self, query, *arguments, **options):
        return self.gramstore("sql", self.STORE, query, *arguments, **options)

    def test_json_keeps_every_kind_of_value(self):
        self.assertEqual(
            self.query("""SELECT 9223372036854775807 AS a, 0.1 + 0.2 AS b, NULL AS c, x'00ff' AS d,
                          'x' || char(0) || '"' AS e, CAST(x'e9' AS TEXT) AS f, -9e999 AS g,
                          1 AS a"""),
            [{"a": 2**63 - 1, "b": 0.1 + 0.2, "c": None, "d": {"hex": "00ff"}, "e": 'x\0"',
              "f": {"hex": "e9"}, "g": "-Inf", "a:1": 1}])
        self.assertEqual(self.query("SELECT 1 WHERE 0"), [])

    def test_json_that_an_error_cuts_short_does_not_load(self):
        query = "SELECT abs(column1) FROM (VALUES (1), (-9223372036854775807 - 1))"
        done = self.run_command("sql", self.STORE, query, "--json", status=2)
        self.assertIn("overflow", done.stderr)
        self.assertRaises(ValueError, json.loads, done.stdout)

    def test_csv_defuses_formulas_and_keeps_numbers(self):
        text = self.sql("""SELECT '=1+1' AS "=head", '+x', '-x', ' @x', char(9) || 'x', -5, 2.5,
                           'a,"b"' || char(10) || 'c', NULL""", "--csv")
        header, row = csv.reader(io.StringIO(text))
        self.assertEqual(header[0], "'=head")
        self.assertEqual(row, ["'=1+1", "'+x", "'-x", "' @x", "'\tx", "-5", "2.5", 'a,"b"\nc', ""])

    def test_columns_align_by_display_width(self):
        text = self.sql("""SELECT column1 AS word, column2 AS n FROM
                           (VALUES ('日本語', 1), ('e' || char(769), 20), (char(9), 300))""")
        self.assertEqual(text, "word      n\n日本語    1\ne\u0301        20\n\\t      300\n")

    def test_a_long_result_loses_no_row_between_pages(self):
        text = self.sql("-", stdin="""-- A query may come from standard input.
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
            SELECT i FROM n; -- and end in a comment""")
        self.assertEqual(text.split(), ["i", *map(str, range(1, 2501))])
