"""Each arrival counts exactly once, and is kept as it came."""

import fcntl
import gzip
import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import termios
import time
from contextlib import closing

from support import COMMAND, HANG_SECONDS, CommandTest, lines, wait_until

# File times move in ticks of up to ten milliseconds.
TICK_SECONDS = 0.011


def events(first, end):
    return [f"2027-01-05 09:{n // 60 % 60:02}:{n % 60:02} INFO request {n} was served"
            for n in range(first, end)]


def unread_bytes(pipe):
    return int.from_bytes(fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)), sys.byteorder)


class ArrivalsTest(CommandTest):
    def learn_files(self, *arguments):
        return self.json_lines("learn", self.STORE, *arguments)

    def append(self, name, text):
        with open(self.folder / name, "a", encoding="utf-8") as file:
            file.write(text)
        return name

    def rename(self, old, new):
        os.rename(self.folder / old, self.folder / new)
        return new

    def compress(self, name):
        self.write(name + ".gz", gzip.compress((self.folder / name).read_bytes()))
        shutil.copystat(self.folder / name, self.folder / (name + ".gz"))
        os.remove(self.folder / name)
        return name + ".gz"

    def stock(self, query):
        """The first column, as SQLite gives it with no help from gramstore."""
        if not (self.folder / self.STORE).exists():
            return []
        with closing(sqlite3.connect(self.folder / self.STORE, timeout=HANG_SECONDS)) as store:
            return [row[0] for row in store.execute(query)]

    def corpus(self):
        return self.stock("SELECT raw FROM occurrences ORDER BY occurrence")

    def start(self, *arguments, **options):
        process = subprocess.Popen([COMMAND, "learn", self.STORE, *arguments], cwd=self.folder,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process


class InputThatIsNew(ArrivalsTest):
    def test_files_that_are_equal_only_after_masking(self):
        for day in range(3):
            self.learn_files(self.write(f"{day}.txt", lines(events(60 * day, 60 * day + 60))),
                             "--mask", "N=[0-9]+")
        self.assertEqual(len(self.corpus()), 180)

    def test_tables_that_differ_in_a_column_that_is_not_kept(self):
        for day in (1, 2):
            self.learn_files(self.write(f"{day}.csv", f"date,text\n{day},yes\n{day},no\n"))
        self.assertEqual(self.corpus(), ["yes", "no"] * 2)

    def test_another_column_of_the_same_table(self):
        self.write("talk.csv", "question,answer\n" + "why is that,because it is\n" * 50)
        for column in ("question", "2", "1", "answer"):
            self.learn_files("talk.csv", "--column", column)
        self.assertEqual(self.corpus(), ["why is that"] * 50 + ["because it is"] * 50)

    def test_short_input_from_a_pipe_another_file_or_a_rewritten_one(self):
        self.learn(["yes"])
        self.learn(["yes"])
        for name in ("inbox", "inbox", "other"):
            self.learn_files(self.write(name, "yes\n"))
        self.learn_files(self.write("inbox", "yes\nno"))
        self.learn_files(self.write("inbox", "yes\nmaybe not"))
        self.assertEqual(self.corpus(), ["yes"] * 5 + ["no", "yes", "maybe not"])

    def test_a_shared_banner(self):
        days = [events(0, 40) + [f"{day} ends", "for good"] for day in ("monday", "tuesday")]
        for day in days:
            self.learn_files(self.write("today.txt", lines(day)), "--batch-size", "30")
        self.assertEqual(self.corpus(), days[0] + days[1])

    def test_the_successor_of_a_rotated_log_however_alike(self):
        beats = "still alive\n" * 200
        self.learn_files(self.write("app.log", beats))
        self.rename("app.log", "app.log.1")
        self.learn_files(self.write("app.log", beats), "app.log.1")
        self.compress(self.rename("app.log.1", "app.log.2"))
        shutil.copy(self.folder / self.append("app.log", beats), self.folder / "app.log.1")
        self.learn_files(self.write("app.log", beats), "app.log.1", "app.log.2.gz")
        self.assertEqual(len(self.corpus()), 800)
        self.assertIsNone(self.learn_files("app.log.2.gz", "app.log.1", "app.log")[0]["version"])

    def test_samples_are_compared_whole(self):
        sample = lines(events(0, 40))
        for name, text in (("a", sample), ("b", sample + "more"), ("c", sample), ("d", "x")):
            self.learn_files(self.write(name, text), "--format", "whole", "--effort", "0.01")
        self.assertEqual(self.corpus(), [sample, sample + "more", "x"])

    def test_again(self):
        self.learn(events(0, 40))
        self.learn(events(0, 40), "--again", "--batch-size", "30")
        self.assertEqual(self.corpus(), events(0, 40) * 2)


class InputThatComesAgain(ArrivalsTest):
    def test_a_kibibyte_under_any_name_line_ends_or_compression(self):
        text = lines(events(0, 40))
        self.learn_files(self.write("a.log", text), "--tag", "first")
        before = (self.folder / self.STORE).read_bytes()
        for summaries in (self.learn_files("./a.log", "--tag", "first"), self.learn(events(0, 40)),
                          self.learn_files(self.write("b", "\ufeff" + text.replace("\n", "\r\n"))),
                          self.learn_files(self.write("c.gz", gzip.compress(text.encode())))):
            self.assertEqual([(s["version"], s["already_read"]) for s in summaries], [(None, 40)])
        self.assertEqual((self.folder / self.STORE).read_bytes(), before)

    def test_a_short_log_of_few_distinct_lines_as_it_grows_and_is_rotated(self):
        for path in ("app.log", "./app.log", str(self.folder / "app.log")):
            self.append("app.log", "up\ndown\n")
            self.learn_files(path, path)
        self.learn_files(self.rename(self.append("app.log", "up\n"), "app.1.log"))
        self.learn_files(self.compress(self.append("app.1.log", "down\n")))
        self.assertEqual(self.corpus(), ["up", "down"] * 4)
        self.assertEqual(self.stock("SELECT line FROM occurrences ORDER BY 1"), [*range(1, 9)])

    def test_a_log_that_is_copied_to_rotated_names_but_never_truncated(self):
        for order in (1, -1):
            self.setUp()
            for day in range(3):
                self.append("app.log", lines(events(80 * day, 80 * day + 40)))
                time.sleep(TICK_SECONDS)
                shutil.copy(self.folder / "app.log", self.folder / f"app.log.{day}")
                time.sleep(TICK_SECONDS)
                self.append("app.log", lines(events(80 * day + 40, 80 * day + 80)))
                self.learn_files(*sorted(path.name for path in self.folder.glob("app*"))[::order])
            self.assertEqual(self.corpus(), events(0, 240))

    def test_two_states_of_a_source_in_one_command(self):
        states = [self.write(f"{count}.log", lines(events(0, count))) for count in (80, 60)]
        for files in (states, states[::-1], [*states, "--each-file"]):
            self.learn_files(*files)
            self.assertEqual(self.corpus(), events(0, 80))
            os.remove(self.folder / self.STORE)

    def test_other_options(self):
        self.write("t.csv", "n,text\n1,café\n2,thé\n")
        for options in ([], ["--keep", "n"], ["--encoding", "windows-1252"]):
            self.learn_files("t.csv", *options)
        self.assertEqual(self.corpus(), ["café", "thé"])

    def test_a_trimmed_head(self):
        self.learn_files(self.write("app.log", lines(events(0, 100))))
        self.learn_files(self.write("app.log", lines(events(30, 100))))
        self.learn_files(self.write("app.log", lines(events(50, 120))[7:]))
        self.learn(events(80, 150))
        self.assertEqual(self.corpus(), events(0, 150))

    def test_a_table_keeps_its_header_when_it_is_trimmed(self):
        for first in (0, 20):
            table = lines(["text"] + events(first, first + 60))
            self.learn_files(self.write(f"{first}.csv", table), "--tokens", "log")
        self.assertEqual(self.corpus(), events(0, 80))

    def test_a_half_written_line_is_replaced(self):
        self.learn_files(self.write("notes", "one\ntw"), "--mask", "MAIL=\\w+@\\w+")
        self.learn_files(self.append("notes", "o to ann"))
        [summary] = self.learn_files(self.append("notes", "@home\nthree"))
        self.assertEqual((summary["replaced"], summary["batch_sentences"]), (1, 2))
        self.assertIsNone(self.learn_files(self.append("notes", "\n"))[0]["version"])
        self.assertEqual(self.corpus(), ["one", "two to <MAIL>", "three"])
        self.assertEqual(self.column("SELECT raw FROM occurrences", "--at", 1), ["one", "tw"])
        self.gramstore("check", self.STORE)

    def test_a_log_may_be_read_in_the_middle_of_a_character(self):
        self.learn_files(self.write("app.log", b"one\ncaf\xc3"))
        self.learn_files(self.write("app.log", "one\ncafé open\n"))
        self.assertEqual(self.corpus(), ["one", "café open"])

    def test_a_sentence_or_a_record_that_goes_on_in_later_lines(self):
        self.learn_files(self.write("book", "It rained. We went to\n"), "--format", "prose")
        self.learn_files(self.append("book", "the mill. It was shut.\n"), "--format", "prose")
        self.assertEqual(self.corpus(), ["It rained.", "We went to the mill.", "It was shut."])
        os.remove(self.folder / self.STORE)
        self.learn_files(self.write("app.log", lines(events(0, 30))))
        self.learn_files(self.append("app.log", "\tat main\n" + lines(events(30, 31))))
        self.assertEqual(self.corpus()[28:], [*events(28, 29), events(29, 30)[0] + "\n\tat main",
                                              *events(30, 31)])

    def test_a_batch_that_was_taken_out_stays_out(self):
        files = [self.write(f"{day}.txt", f"day {day}\n") for day in range(3)]
        self.learn_files(*files, "--each-file")
        self.gramstore("revert", self.STORE, "2", "--only")
        self.learn_files(*files)
        self.gramstore("prune", self.STORE, "--before", "4")
        self.learn_files(*files)
        self.assertEqual(self.corpus(), ["day 0", "day 2"])
        self.learn_files(files[1], "--again")
        self.assertEqual(self.corpus(), ["day 0", "day 2", "day 1"])

    def test_what_came_after_a_version_is_unread_once_that_is_restored(self):
        self.learn_files(self.write("app.log", lines(events(0, 30))), "--batch-size", "10")
        self.gramstore("revert", self.STORE, "1")
        self.gramstore("revert", self.STORE, "2")
        self.assertEqual(self.learn_files("app.log")[0]["already_read"], 20)
        self.assertEqual(self.corpus(), events(0, 30))


class Reference(ArrivalsTest):
    """The model: once all has been read, the corpus is every line that was ever written."""

    def write_some(self, draw):
        for _ in range(draw.choice((1, 3, 40, 90))):
            self.written.append(f"job {len(self.written) if self.distinct else 7} has ended well")
            self.unwritten += self.written[-1] + "\n"
        held_back = draw.choice((0, 0, 1, 9))
        self.append("app.log", self.unwritten[:len(self.unwritten) - held_back])
        self.unwritten = self.unwritten[len(self.unwritten) - held_back:]

    def finish_line(self):
        self.append("app.log", self.unwritten)
        self.unwritten = ""

    def rotate(self, draw):
        self.finish_line()
        self.rotations += 1
        name = draw.choice(("app.log.{}", "app.{}.log", "app.log-2027010{}")).format(self.rotations)
        if draw.random() < 0.5:
            self.rename("app.log", name)
        else:
            shutil.copy(self.folder / "app.log", self.folder / name)
        self.write("app.log", "")
        self.read(self.compress(name) if draw.random() < 0.5 else name, draw)

    def trim(self, draw):
        self.finish_line()
        self.read("app.log", draw)
        kept = (self.folder / "app.log").read_text().splitlines()[-60:]
        self.write("app.log", lines(kept if len(kept) == 60 else []))

    def read(self, name, draw):
        if draw.random() < 0.4:
            killed = self.start(name, "--format", "log", "--batch-size", "7")
            time.sleep(draw.random() * 0.05)
            killed.kill()
            killed.wait()
        self.learn_files(name, "--format", "log")

    def test_random_appends_rotations_truncations_retries_and_kills(self):
        for seed in range(int(os.environ.get("SEEDS", 4))):
            draw = random.Random(seed)
            self.setUp()
            self.written, self.unwritten, self.rotations, self.distinct = [], "", 0, seed % 2
            self.write_some(draw)
            for _ in range(25):
                time.sleep(TICK_SECONDS)
                draw.choice([self.write_some] * 4 + [lambda d: self.read("app.log", d)] * 3
                            + [self.rotate] + [self.trim] * self.distinct)(draw)
            self.finish_line()
            self.learn_files("app.log")
            self.assertEqual(self.corpus(), self.written, f"seed {seed}")
            self.gramstore("check", self.STORE)


class Following(ArrivalsTest):
    def await_corpus(self, expected):
        wait_until(lambda: len(self.corpus()) >= len(expected))
        self.assertEqual(self.corpus(), expected)

    def test_a_file_through_rotation_truncation_a_kill_and_a_stop(self):
        def follow():
            return self.start("app.log", "--follow", "--every", "50ms")

        self.write("app.log", lines(events(0, 10)) + events(10, 11)[0][:30])
        follower = follow()
        self.await_corpus(events(0, 10))
        self.append("app.log", events(10, 11)[0][30:] + "\n")
        self.rename("app.log", "app.log.1")
        self.append("app.log.1", lines(events(11, 20)))
        self.write("app.log", lines(events(20, 30)))
        self.await_corpus(events(0, 30))

        follower.send_signal(signal.SIGSTOP)
        shutil.copy(self.folder / self.append("app.log", lines(events(30, 35))),
                    self.folder / "app.log.2")
        self.write("app.log", lines(events(35, 70)))
        follower.send_signal(signal.SIGCONT)
        self.await_corpus(events(0, 70))

        follower.kill()
        follower.wait()
        self.compress(self.rename(self.append("app.log", lines(events(70, 80))), "app.log.3"))
        self.write("app.log", lines(events(80, 90)))
        follower = follow()
        self.await_corpus(events(0, 90))
        follower.terminate()
        self.assertEqual(follower.wait(HANG_SECONDS), 0)
        self.assertIsNone(self.learn_files("app.log")[0]["version"])
        self.gramstore("check", self.STORE)

    def test_a_compressed_file_cannot_grow(self):
        self.learn_files(self.compress(self.write("app.log", lines(events(0, 9)))), "--follow")
        self.assertEqual(self.corpus(), events(0, 9))

    def test_an_open_pipe_commits_on_a_timer_and_when_it_is_stopped(self):
        follower = self.start("--follow", "--format", "log", "--every", "0.3s",
                              stdin=subprocess.PIPE)
        with follower.stdin as pipe:
            pipe.write(lines(events(0, 20)).encode())
            pipe.flush()
            self.await_corpus(events(0, 20))
            pipe.write(("\tat main\n" + lines(events(20, 25))).encode())
            pipe.flush()
            wait_until(lambda: not unread_bytes(pipe))
            follower.terminate()
            self.assertEqual(follower.wait(HANG_SECONDS), 0)
        self.assertEqual(self.corpus(),
                         events(0, 19) + [events(19, 20)[0] + "\n\tat main"] + events(20, 25))


class RawText(ArrivalsTest):
    def test_each_arrival_is_kept_as_it_came(self):
        texts = ["Hello, world (again)!", "Hello , world ( again ) !", "  Hello,world  (again)!",
                 "cafe\u0301\u00a0open", "a ( , b", "( ( ) ) .5 :)", "'quoted' \\ \"twice\""]
        self.learn(texts, "--lowercase")
        self.assertEqual(self.corpus(), texts)

    def test_each_log_line_is_kept_as_it_came(self):
        draw = random.Random(1)
        parts = ['"', "\\", "\t", " ", "  ", "=", "7", "0x1f", "/a/b", "é", "\x01", "ok", "[", "%"]
        texts = [head[:25] + "x" + "".join(draw.choices(parts, k=draw.randrange(9)))
                 for head in events(0, 300)]
        self.learn_files(self.write("app.log", lines(texts)))
        self.assertEqual(self.corpus(), texts)
        self.assertEqual(self.stock("SELECT max(time) FROM occurrences"), ["2027-01-05T09:04:59Z"])

    def test_check_finds_a_log_line_that_cannot_be_put_together(self):
        for damage in ("DELETE FROM mould", "DELETE FROM hole WHERE position = 0",
                       "UPDATE arrival SET text = text || '\"' WHERE id = 2"):
            self.setUp()
            self.learn(events(0, 9), "--format", "log")
            self.run_program("sqlite3", self.STORE, damage)
            self.assertIn("its mould", self.gramstore("check", self.STORE, status=1))

    def test_dirt_in_a_log_costs_at_most_its_line(self):
        clean = events(0, 5)
        overlong = clean[2] + " " + "x" * 5_000_000
        self.write("app.log", b"\0" * 5_000_000 + "\n".join([
            clean[0], clean[1].replace("INFO", "\x1b[32mINFO\x1b[0m"), overlong,
            clean[3]]).encode() + b" \xff\n")
        [summary] = self.learn_files("app.log", self.write("app.log.1", ""))
        self.assertEqual(set(summary["mended"].values()), {1})
        self.assertEqual(self.corpus(), [*clean[:2], overlong[:4 << 20], clean[3] + " \ufffd"])
        self.assertIsNone(self.learn_files("app.log.1")[0]["version"])

    def test_masks_and_columns_that_are_not_kept_stay_out_of_the_file(self):
        for tokens in ("words", "log"):
            self.write("t.csv", "who,text\nhidden,my card is 4929-1111 now\n")
            self.learn_files("t.csv", "--mask", r"CARD=\d+-\d+", "--tokens", tokens)
            self.assertEqual(self.corpus(), ["my card is <CARD> now"])
            self.assertNotRegex((self.folder / self.STORE).read_bytes(), b"4929|hidden")
            os.remove(self.folder / self.STORE)

    def test_times_and_metadata(self):
        self.write("t.csv", "at,who,text\n2027-01-05T10:00:00.25+01:00,ann,a\n,bob,b\n"
                            "1799139600,eve,c\n")
        self.learn_files("t.csv", "--time", "at", "--keep", "who", "--meta", "site=a=b")
        self.learn_files(self.write("t.jsonl", '{"text": "d", "at": 1799139600.5}\n'),
                         "--time", "at")
        self.assertEqual(self.stock("SELECT time FROM occurrences ORDER BY occurrence"),
                         ["2027-01-05T09:00:00.250Z", None, "2027-01-05T09:00:00Z",
                          "2027-01-05T09:00:00.500Z"])
        self.assertEqual(json.loads(self.stock("SELECT metadata FROM occurrences")[0]),
                         {"who": "ann", "site": "a=b"})
        self.assertIn("line 2: 'ann' is not a time",
                      self.error("learn", self.STORE, "t.csv", "--time", "who"))
        for options in (["--meta", "site"], ["--meta", "who=x", "--keep", "who"]):
            self.assertIn("--meta", self.error("learn", self.STORE, "t.csv", *options))


class CuttingAnew(ArrivalsTest):
    TEXTS = ["Gate 12 is open.", "gate 7 is open.", "The well-known gate"]

    def shown(self, version):
        """All that depends on a version's tokens."""
        at = ("--at", version)
        return [self.query("SELECT raw, text FROM occurrences JOIN sentences USING (sentence) "
                           "ORDER BY occurrence", *at),
                self.query("SELECT * FROM settings", *at),
                self.query("SELECT word, frequency FROM words ORDER BY 1", *at),
                [hit["line"] for hit in self.json_lines("find", self.STORE, "Gate", *at)],
                self.json("parse", self.STORE, *at, stdin="Gate 9 is open.")["unknown"]]

    def texts(self):
        return self.column("SELECT text FROM sentences ORDER BY 1")

    def test_options_that_are_not_given_stay(self):
        self.learn(self.TEXTS, "--mask", "K=known")
        self.learn_files("--rebuild", "--lowercase")
        self.learn_files("--rebuild", "--mask", "N=[0-9]+")
        self.learn(["GATE 3 is open."])
        self.assertEqual(self.texts(), ["gate <N> is open .", "the well - <K> gate"])
        self.assertEqual(self.corpus(), [*self.TEXTS[:2], "The well-<K> gate", "GATE <N> is open."])
        self.learn_files("--rebuild", "--mask", "N=", "--no-lowercase", "--tokens", "spaces")
        self.assertIn("Gate 12 is open.", self.texts())
        self.assertEqual(self.column("SELECT masks FROM settings"), ["K=known"])
        self.gramstore("check", self.STORE)

    def test_old_versions_keep_their_tokens_under_every_method(self):
        for method in ("mdl", "egrids", "emile"):
            self.setUp()
            self.learn(self.TEXTS, "--method", method)
            first = self.shown(1)
            self.learn_files("--rebuild", "--lowercase", "--mask", "N=[0-9]+")
            self.learn(["Gate 5 is shut."])
            third = self.shown(3)
            self.assertNotEqual(third[1], first[1])
            self.gramstore("revert", self.STORE, "1")
            self.gramstore("revert", self.STORE, "3")
            self.assertEqual([self.shown(v) for v in (1, 3, 4, 5)], [first, third] * 2)
            self.gramstore("prune", self.STORE, "--before", "4")
            self.assertEqual([self.shown(v) for v in (4, 5)], [first, third])
            self.gramstore("forget", self.STORE, "--matching", "12", "--erase")
            self.assertNotIn(b"Gate 12", (self.folder / self.STORE).read_bytes())
            self.gramstore("check", self.STORE)

    def test_to_and_from_a_log(self):
        texts = [line + " for ann" for line in events(0, 60)]
        self.learn(texts, "--tokens", "spaces")
        self.learn_files("--rebuild", "--tokens", "log", "--mask", "WHO=ann")
        self.assertEqual(self.texts(), ["request <*> was served for <*>"])
        self.assertEqual(self.stock("SELECT min(time) FROM occurrences"), ["2027-01-05T09:00:00Z"])
        self.learn([events(60, 61)[0], "\tat main"])
        texts.append(events(60, 61)[0] + "\n\tat main")
        for tokens in ("log", "words"):
            self.learn_files("--rebuild", "--tokens", tokens)
            self.assertEqual(self.corpus(), texts)
            self.gramstore("check", self.STORE)
        self.assertEqual([found["frequency"] for found in self.query(
            "SELECT frequency FROM templates ORDER BY 1", "--at", 4)], [1, 60])

    def test_text_that_the_options_cannot_cut_is_named(self):
        self.learn(["short", "words " * 3000], "--method", "emile")
        self.assertIn("-, line 2: with these options 'words words",
                      self.error("learn", self.STORE, "--rebuild", "--tokens", "chars"))
        self.assertEqual(self.column("SELECT tokens FROM settings"), ["words"])
