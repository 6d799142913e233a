"""How the command meets its caller: help, mistakes, exit statuses, pipes, terminals, signals."""

import os
import pty
import re
import select
import signal
import subprocess
from pathlib import Path

from support import ANIMALS, COMMAND, HANG_SECONDS, ROOT, CommandTest, lines, verbs, wait_until

ENDLESS_QUERY = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT %s FROM n"
READING_VERBS = [["log"], ["types"], ["show", "S"], ["parse"], ["generate"], ["diff"],
                 ["sql", "SELECT 1"], ["export"], ["eval"], ["report"], ["check"]]


class Help(CommandTest):
    def test_version_is_the_headers(self):
        version = re.search(r'GS_VERSION "(.*)"', (ROOT / "src/gramstore.h").read_text())[1]
        self.assertEqual(self.gramstore("--version"), f"gramstore {version}\n")

    def test_each_verb_has_help_with_examples_that_fit_a_screen(self):
        self.assertEqual(len(verbs()), 21)
        for verb in verbs():
            text = self.gramstore(verb, "--help")
            examples = text.partition("\nExamples:\n")[2].splitlines()
            self.assertIn(f"Usage: gramstore {verb} ", text)
            self.assertTrue(examples, verb)
            for example in examples:
                self.assertRegex(example, f"^  .*gramstore {verb} ")
            self.assertLessEqual(max(map(len, text.splitlines())), 80)
            self.assertEqual(self.gramstore("help", verb), text)
            self.assertEqual(self.gramstore(verb, "-h"), text)

    def test_no_arguments_is_an_error_that_lists_the_verbs(self):
        self.assertEqual(self.error(), self.gramstore("--help"))

    def test_a_mistyped_verb_gets_a_suggestion(self):
        for typed, meant in [("lern", "learn"), ("prase", "parse"), ("type", "types"),
                             ("SQL", "sql"), ("genarete", "generate")]:
            self.assertIn(f"did you mean '{meant}'?", self.error(typed, self.STORE))
        self.assertNotIn("did you mean", self.error("frobnicate", self.STORE))


class Mistakes(CommandTest):
    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_refused(self, arguments, *expected):
        before = self.contents()
        done = self.run_command(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        for text in expected:
            self.assertIn(text, done.stderr)
        self.assertEqual(self.contents(), before)

    def assert_bad_batches_refused(self):
        good = self.write("good.txt", "the hen sees the owl\n")
        self.write("latin.txt", b"the cat sees\nthe caf\xe9 sees\n")
        self.write("blank.txt", "\n \n")
        self.assert_refused(["learn", self.STORE, good, "absent.txt"], "absent.txt")
        self.assert_refused(["learn", self.STORE, "--each-file", good, "latin.txt"],
                            "latin.txt", "2", "--encoding")
        self.assert_refused(["learn", self.STORE, "blank.txt"], "no sentence")
        self.assert_refused(["learn", self.STORE], "no sentence")

    def test_a_bad_first_batch_leaves_no_store(self):
        self.assert_bad_batches_refused()

    def test_a_bad_later_batch_changes_nothing(self):
        self.learn(ANIMALS)
        self.assert_bad_batches_refused()

    def test_a_file_that_is_no_store_is_left_alone(self):
        text = self.write("corpus.txt", lines(ANIMALS))
        for verb, *rest in [["learn", text], *READING_VERBS]:
            self.assert_refused([verb, text, *rest], "corpus.txt", "store")

    def test_only_learn_and_import_create_a_store(self):
        for verb, *rest in [*READING_VERBS, ["name", "T1", "x"], ["revert", "1"],
                            ["prune", "--before", "1"]]:
            self.assert_refused([verb, self.STORE, *rest], self.STORE)

    def test_bad_arguments_name_what_is_wanted(self):
        self.learn(ANIMALS)
        for (verb, *rest), expected in [
            (["show"], "usage: gramstore show STORE TYPE"),
            (["log", "extra"], "unexpected argument 'extra'"),
            (["log", "--colour"], "--colour"),
            (["log", "--at", "easter"], "easter"),
            (["learn", "--batch-size", "0"], "from 1 up"),
            (["learn", "--threads", "-2"], "whole number"),
            (["learn", "--seed", "1x"], "whole number"),
            (["learn", "--seed", "9" * 20], "at most"),
            (["learn", "--effort", "nan"], "above 0"),
            (["learn", "--support", "70,70"], "three percentages"),
            (["learn", "--support", "70,70,101"], "three percentages"),
            (["prune"], "--before"),
            (["sql", "SELECT 1", "--csv", "--json"], "one of"),
            (["sql", "SELECT 1; SELECT 2"], "one statement"),
            (["sql", "SELECT * FROM nothing_here"], "nothing_here"),
            (["sql", " "], "empty"),
            (["export", "-o", f"./{self.STORE}"], "the store itself"),
            (["export", "-o", "absent/grammar.pcfg"], "absent/grammar.pcfg"),
        ]:
            with self.subTest(verb=verb, rest=rest):
                self.assert_refused([verb, self.STORE, *rest], expected)

    def test_a_failed_export_keeps_the_old_file(self):
        self.learn(ANIMALS)
        old = self.write("grammar.pcfg", "precious")
        self.assert_refused(["export", self.STORE, "--to", "yacc", "-o", old], "yacc")


class Streams(CommandTest):
    def setUp(self):
        super().setUp()
        self.learn(ANIMALS)

    def on_terminal(self, *arguments, **variables):
        ours, theirs = pty.openpty()
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.run_command(*arguments, stdout=theirs, env=environment)
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            return terminal.read(1 << 16).decode()

    def test_nothing_but_results_goes_into_pipes(self):
        done = self.run_command("learn", self.STORE, stdin="the hen sees the owl\n")
        self.assertEqual(done.stderr, "")
        self.assertNotRegex(done.stdout, "[\x1b\r]")

    def test_headings_are_bold_on_a_terminal_unless_no_color_is_set(self):
        self.assertIn("\x1b[1m", self.on_terminal("log", self.STORE))
        self.assertNotIn("\x1b", self.on_terminal("log", self.STORE, NO_COLOR="1"))
        self.assertNotIn("\x1b", self.on_terminal("log", self.STORE, TERM="dumb"))

    def test_a_closed_pipe_ends_it_in_silence(self):
        for arguments in [("generate", self.STORE, "-n", 10**15),
                          ("sql", self.STORE, ENDLESS_QUERY % "i")]:
            reading, writing = os.pipe()
            os.close(reading)
            done = self.run_command(*arguments, stdout=writing, status=-signal.SIGPIPE,
                                    restore_signals=False)
            os.close(writing)
            self.assertEqual(done.stderr, "")

    def test_a_failed_write_is_an_error(self):
        for arguments in [("--help",), ("log", "--help"), ("log", self.STORE),
                          ("export", self.STORE), ("generate", self.STORE, "-n", 10**15),
                          ("sql", self.STORE, ENDLESS_QUERY % "i", "--csv")]:
            with open("/dev/full", "wb") as full:
                self.assertIn("cannot write to standard output",
                              self.error(*arguments, stdout=full))

    def test_exit_code_tells_whether_versions_differ(self):
        self.learn(["a hen sings"])
        self.run_command("diff", self.STORE, status=0)
        self.run_command("diff", self.STORE, "--exit-code", status=1)
        self.run_command("diff", self.STORE, "2", "2", "--exit-code", "--json", status=0)

    def test_check_says_ok_or_exits_with_1(self):
        self.assertRegex(self.gramstore("check", self.STORE), "^ok: ")
        self.run_program("sqlite3", self.STORE, "UPDATE rule SET frequency = frequency + 1")
        self.assertIn("is damaged", self.run_command("check", self.STORE, status=1).stdout)
        os.truncate(self.folder / self.STORE, 5000)
        self.assertEqual(self.json("check", self.STORE, status=1)["problems"][0]["check"], "file")

    def test_skipped_rows_are_counted(self):
        mixed = b"the cat sees the dog\ncaf\xe9\n"
        parsed = self.run_command("parse", self.STORE, "--skip-bad", stdin=mixed)
        self.assertEqual(parsed.stdout.count("\n"), 1)
        self.assertEqual(parsed.stderr, "gramstore: skipped 1 bad row\n")
        self.assertIn("skipped 1 bad row\n",
                      self.gramstore("learn", self.STORE, "--skip-bad", stdin=mixed))


class LiveProcess(CommandTest):
    def start(self, *arguments, **options):
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE, **options}
        process = self.enterContext(
            subprocess.Popen([COMMAND, *arguments], cwd=self.folder, **options))
        self.addCleanup(process.kill)
        return process

    def status_of(self, process, field):
        return re.search(rf"{field}:\s*(\S+)", Path(f"/proc/{process.pid}/status").read_text())[1]

    def assert_stops(self, process, number=signal.SIGINT):
        wait_until(lambda: int(self.status_of(process, "SigCgt"), 16) >> (signal.SIGTERM - 1) & 1)
        process.send_signal(number)
        self.assertEqual(process.wait(HANG_SECONDS), -number)
        if process.stderr:
            self.assertEqual(process.stderr.read(), b"gramstore: interrupted\n")

    def test_parse_answers_each_line_of_a_pipe_as_it_comes(self):
        self.learn(ANIMALS)
        process = self.start("parse", self.STORE)
        for sentence in ANIMALS[:2]:
            process.stdin.write(f"{sentence}\n".encode())
            process.stdin.flush()
            self.assertTrue(select.select([process.stdout], [], [], HANG_SECONDS)[0])
            self.assertRegex(process.stdout.readline(), rb"^\(S ")
        self.assert_stops(process)

    def test_it_stops_while_waiting_for_input_and_leaves_no_store(self):
        for number in signal.SIGINT, signal.SIGTERM:
            process = self.start("learn", self.STORE)
            process.stdin.write(lines(ANIMALS).encode())
            process.stdin.flush()
            wait_until(lambda: self.status_of(process, "State") == "S")
            self.assert_stops(process, number)
            self.assertEqual(list(self.folder.iterdir()), [])

    def test_it_stops_a_query(self):
        self.learn(ANIMALS)
        process = self.start("sql", self.STORE, ENDLESS_QUERY % "count(*)")
        wait_until(lambda: int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) > 10)
        self.assert_stops(process)

    def test_it_stops_while_its_reader_stalls(self):
        self.learn(ANIMALS)
        process = self.start("generate", self.STORE, "-n", str(10**15))
        process.stdout.read(1)
        wait_until(lambda: self.status_of(process, "State") == "S")
        self.assert_stops(process)

    def test_long_work_shows_progress_on_a_terminal_and_wipes_it(self):
        ours, theirs = pty.openpty()
        many = self.write("many.txt", lines(f"a {n} b {n % 7}" for n in range(20000)))
        process = self.start("learn", self.STORE, many, "--batch-size", "2", stderr=theirs,
                             stdout=subprocess.DEVNULL, env={**os.environ, "TERM": "xterm"})
        os.close(theirs)
        with open(ours, "rb", buffering=0) as terminal:
            shown = terminal.read(1 << 16)
            self.assertRegex(shown, rb"^\r[a-z]")
            self.assert_stops(process)
            while not shown.endswith(b"interrupted\r\n"):
                shown += terminal.read(1 << 16)
        self.assertTrue(shown.endswith(b"\r\x1b[Kgramstore: interrupted\r\n"), shown)
