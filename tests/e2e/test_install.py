"""The installed copy: its files, its library, its man page and its completion."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import (ANIMALS, BUILD, ROOT, CommandTest, host_environment, options_of,
                     sanitizer_runtime, verbs)

PREFIX = "/opt/gramstore"


def make(*arguments):
    """Runs a target on the build under test, which it must not rebuild."""
    environment = {name: value for name, value in os.environ.items() if "MAKE" not in name}
    finished = [f"--old-file={BUILD / name}"
                for name in ("gramstore", "gramstore.so", "libgramstore.a", "libgramstore.so")]
    subprocess.run(["make", "-C", ROOT, f"BUILD={BUILD}", *finished, *arguments], check=True,
                   env=environment, stdout=subprocess.DEVNULL)


class Installed(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.stage = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = Path(f"{cls.stage}{PREFIX}")
        make("install", f"DESTDIR={cls.stage}", f"PREFIX={PREFIX}")

    def output_of(self, *arguments, **options):
        return self.run_program(*arguments, **options).stdout

    def flags(self, *arguments):
        environment = dict(os.environ, PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig",
                           PKG_CONFIG_SYSROOT_DIR=str(self.stage))
        return self.output_of("pkg-config", *arguments, "gramstore", env=environment).split()

    def assert_example_works(self, *libraries):
        sanitizers = ["-fsanitize=address,undefined"] if sanitizer_runtime() else []
        self.run_program("cc", "-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror", *sanitizers,
                         ROOT / "examples/example.c", *self.flags("--cflags"), *libraries)
        environment = dict(os.environ, LD_LIBRARY_PATH=f"{self.prefix}/lib")
        corpus = self.write("corpus.txt", "\n".join(ANIMALS))
        self.assertRegex(self.output_of("./a.out", self.STORE, corpus, ANIMALS[5], env=environment),
                         r"^full, [0-9.]+ bits: \(S ")
        failed = self.run_program("./a.out", self.STORE, "absent.txt", "x", status=2,
                                  env=environment)
        self.assertIn("absent.txt", failed.stderr)

    def test_the_example_runs_on_the_shared_library(self):
        self.assert_example_works(*self.flags("--libs"))

    def test_the_example_runs_on_the_static_library(self):
        libraries = self.flags("--libs", "--static")
        self.assert_example_works(*(flag.replace("-lgramstore", "-l:libgramstore.a")
                                    for flag in libraries))

    def test_the_command_and_the_extension_work(self):
        self.run_program(self.prefix / "bin/gramstore", "learn", self.STORE, stdin="a b\n")
        self.assertEqual(
            self.output_of("sqlite3", self.STORE, f".load {self.prefix}/lib/gramstore",
                           "SELECT gramstore_accepts('a b')", env=host_environment()), "1\n")

    def test_the_libraries_export_the_headers_functions_and_no_more(self):
        header = (self.prefix / "include/gramstore.h").read_text()
        declared = set(re.findall(r"^GS_API [^(]*\b(gs_\w+)\(", header, re.MULTILINE))
        self.assertIn("gs_learn", declared)
        for library, table in ("libgramstore.so", "--dynamic"), ("libgramstore.a", "--extern-only"):
            names = self.output_of("nm", table, "--defined-only", "--just-symbols",
                                   self.prefix / "lib" / library)
            self.assertEqual(set(names.split()), declared)

    def test_the_library_has_no_writable_globals(self):
        if sanitizer_runtime():
            raise unittest.SkipTest("the sanitizers add their own")
        table = self.output_of("objdump", "--syms", self.prefix / "lib/libgramstore.a")
        objects = re.findall(r" (?:O| ) (\.\S+|\*COM\*)\t0*[1-9a-f]\w* +(.*)", table)
        self.assertTrue(objects)
        self.assertEqual([name for section, name in objects
                          if not section.startswith((".rodata", ".data.rel.ro", ".text"))], [])

    def test_the_library_neither_prints_nor_exits(self):
        used = self.output_of("nm", "--undefined-only", "--just-symbols",
                              self.prefix / "lib/libgramstore.a").split()
        self.assertIn("calloc", used)
        self.assertEqual(set(used) & {"stdout", "stderr", "printf", "__printf_chk", "puts",
                                      "putchar", "perror", "exit", "_exit", "abort"}, set())

    def test_the_man_page_has_every_option_of_every_verb(self):
        shown = self.run_program("man", "--warnings", "--nh", "--nj", "-l",
                                 self.prefix / "share/man/man1/gramstore.1",
                                 env=dict(os.environ, LC_ALL="C", MANWIDTH="200"))
        self.assertEqual(shown.stderr, "")
        parts = re.split(r"^   ([a-z]+)$", shown.stdout, flags=re.MULTILINE)
        self.assertEqual(
            {verb: set(re.findall(r"^ {7}(?:-., )?(--[a-z-]+)", text, re.MULTILINE))
             for verb, text in zip(parts[1::2], parts[2::2])},
            {verb: options_of(verb) for verb in verbs()})

    def completions(self, *words):
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    _gramstore "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"
                 """
        return self.output_of("bash", "-c", script,
                              self.prefix / "share/bash-completion/completions/gramstore",
                              self.prefix / "bin/gramstore", *words).split()

    def test_completion_offers_verbs_options_and_tags(self):
        self.assertEqual(self.completions("p"), ["parse", "prune"])
        for verb in verbs():
            self.assertEqual(set(self.completions(verb, self.STORE, "--")),
                             options_of(verb) | {"--help", "--usage"})
        self.learn(["a b"], "--tag", "monday")
        self.learn(["a c"], "--tag", "$(touch ran)")
        self.assertEqual(self.completions("log", self.STORE, "--at", ""), ["monday"])
        self.assertFalse((self.folder / "ran").exists())

    def test_completion_offers_the_values_that_help_names(self):
        for verb, option in [("learn", "--method"), ("learn", "--format"), ("export", "--to"),
                             ("import", "--from")]:
            text = self.gramstore(verb, "--help", env=dict(os.environ, ARGP_HELP_FMT="rmargin=999"))
            named = re.sub(r"\(.*?\)|,| or ", " ", re.search(rf"{option}=\S+ +(.*)", text)[1])
            self.assertEqual(self.completions(verb, self.STORE, option, ""), named.split())

    def test_uninstall_leaves_no_file(self):
        copy = shutil.copytree(self.stage, self.folder / "staged copy", symlinks=True)
        make("uninstall", f"DESTDIR={copy}", f"PREFIX={PREFIX}")
        self.assertEqual([path for path in copy.rglob("*") if not path.is_dir()], [])
