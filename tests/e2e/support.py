"""The base of the end-to-end tests: the built command, run in a temporary folder."""

import json
import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRAMSTORE_BUILD", ROOT / "build"))
COMMAND = str(BUILD / "gramstore")
EXTENSION = str(BUILD / "gramstore.so")
GRAMMARS = ROOT / "tests" / "grammars"
HANG_SECONDS = 300

# Enough of a small language for every method to find its word classes.
ANIMALS = [
    f"the {subject} {verb} the {thing}"
    for subject in ("cat", "dog", "fox", "owl")
    for verb in ("sees", "hears", "likes")
    for thing in ("cat", "dog", "fox", "owl")
]


def sanitizer_runtime():
    """The path of the AddressSanitizer library that the build uses, or None."""
    libraries = subprocess.run(["ldd", COMMAND], capture_output=True, text=True, check=True)
    found = re.search(r"libasan\S* => (\S+)", libraries.stdout)
    return found and found[1]


def host_environment():
    """The environment in which a stock program can load the extension or the library."""
    runtime = sanitizer_runtime()
    if not runtime:
        return dict(os.environ)
    return dict(os.environ, LD_PRELOAD=runtime, ASAN_OPTIONS="detect_leaks=0")


def lines(sentences):
    return "".join(f"{sentence}\n" for sentence in sentences)


def verbs():
    overview = subprocess.run([COMMAND, "--help"], capture_output=True, text=True, check=True)
    return re.findall(r"^  ([a-z]+)  ", overview.stdout, re.MULTILINE)


def options_of(verb):
    """The long options in a verb's help, less those that every program has."""
    text = subprocess.run([COMMAND, verb, "--help"], capture_output=True, text=True, check=True)
    found = re.findall(r"^  (?:-., |    )(--[a-z-]+)", text.stdout, re.MULTILINE)
    return set(found) - {"--help", "--usage"}


def wait_until(condition):
    deadline = time.monotonic() + HANG_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("the awaited state never came")
        time.sleep(0.005)


class CommandTest(unittest.TestCase):
    """Each test has its own `folder`, in which commands run; the default store is `STORE`."""

    STORE = "store.db"

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        """Writes text or bytes to a file in the folder, and returns its name."""
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def run_program(self, *arguments, stdin="", status=0, **options):
        """Runs any program, checks its status unless that is None, and decodes its output."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run(
            [str(argument) for argument in arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            cwd=self.folder, timeout=HANG_SECONDS, check=False, **options)
        done.stdout, done.stderr = (done.stdout or b"").decode(), (done.stderr or b"").decode()
        if status is not None:
            self.assertEqual(done.returncode, status, f"{arguments}\n{done.stderr}")
        return done

    def run_command(self, *arguments, **options):
        return self.run_program(COMMAND, *arguments, **options)

    def gramstore(self, *arguments, **options):
        """The standard output of a command that must succeed."""
        return self.run_command(*arguments, **options).stdout

    def error(self, *arguments, **options):
        """The message of a command that must fail with status 2."""
        return self.run_command(*arguments, status=2, **options).stderr

    def json(self, *arguments, **options):
        return json.loads(self.gramstore(*arguments, "--json", **options))

    def json_lines(self, *arguments, **options):
        output = self.gramstore(*arguments, "--json", **options)
        return [json.loads(line) for line in output.split("\n") if line]

    def learn(self, sentences, *arguments, store=STORE):
        """Learns a list of sentences, and returns the summary of each version made."""
        return self.json_lines("learn", store, *arguments, stdin=lines(sentences))

    def query(self, query, *arguments, store=STORE):
        """The rows of a query, as dictionaries."""
        return self.json("sql", store, query, *arguments)

    def column(self, query, *arguments, store=STORE):
        """The first column of a query."""
        return [next(iter(row.values())) for row in self.query(query, *arguments, store=store)]
