"""The manual against the product: its commands run, its options exist and its links lead on."""

import os
import re
import shutil

from support import BUILD, ROOT, CommandTest, host_environment, options_of, verbs

DOCS = ROOT / "docs"
# The tests stand in a built checkout, and install nothing.
PREPARATIONS = re.compile(r"^(git clone|cd|sudo|make)\b.*", re.MULTILINE)
# The first verse of each book, and a chapter about Moses.
ABRIDGED_BIBLE = """#!/bin/sh
%s "$@" | grep -E '^([0-9]?[A-Za-z]+1:1|Exo3:[0-9]+) '
"""


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


class Commands(CommandTest):
    def setUp(self):
        super().setUp()
        (self.folder / "build").mkdir()
        for name in "gramstore", "gramstore.so":
            (self.folder / "build" / name).symlink_to(BUILD / name)
        for name in "examples", "schema", "tools":
            shutil.copytree(ROOT / name, self.folder / name)
        preload = " ".join(f"{name}={value}" for name, value in host_environment().items()
                           if name in ("LD_PRELOAD", "ASAN_OPTIONS"))
        for name, path in ("sqlite3", shutil.which("sqlite3")), ("python3", "/usr/bin/python3"):
            self.write(f"build/{name}", f'#!/bin/sh\n{preload} exec {path} "$@"\n')
        for name in "sqlite3", "python3":
            (self.folder / "build" / name).chmod(0o755)

    def output_of(self, page):
        script = "".join(shell_blocks(page))
        self.assertIn("gramstore", script)
        script = re.sub(r"\bmake demo\b.*", "\ntools/demo.sh build/gramstore build/demo", script)
        environment = dict(os.environ, PATH=f"{self.folder}/build:{os.environ['PATH']}")
        return self.run_program("bash", "-eux", "-c", PREPARATIONS.sub("", script),
                                env=environment).stdout

    def test_readme_and_demo(self):
        self.write("build/bible", ABRIDGED_BIBLE % shutil.which("bible"))
        (self.folder / "build/bible").chmod(0o755)
        output = self.output_of(ROOT / "README.md")
        self.assertIn("version 66 (revelation)", output)
        self.assertEqual((self.folder / "build/demo/1-samuel.txt").read_text()[:9], "Now there")
        self.assertIn("</html>", (self.folder / "build/demo/bible.html").read_text())

    def test_the_prose_tutorial_shows_what_it_promises(self):
        output = self.output_of(DOCS / "tutorial-prose.md")
        self.assertIn("[went into Galilee]", output)
        self.assertRegex(output, r'"loved" is \d+ times as frequent in john')

    def test_each_other_tutorial_runs(self):
        for page in sorted(set(DOCS.glob("tutorial-*.md")) - {DOCS / "tutorial-prose.md"}):
            with self.subTest(page=page.name):
                self.assertTrue(self.output_of(page))


class Reference(CommandTest):
    def test_each_verbs_section_has_its_usage_and_exactly_its_options(self):
        text = (DOCS / "commands.md").read_text()
        parts = re.split(r"^##+ (.*)$", text, flags=re.MULTILINE)
        sections = dict(zip(parts[1::2], parts[2::2]))

        def listed(heading):
            rows = re.findall(r"^\| (`.*?`) \|", sections[heading], re.MULTILINE)
            return set(re.findall(r"--[a-z-]+", " ".join(rows)))

        for verb in verbs():
            with self.subTest(verb=verb):
                usage = self.gramstore(verb, "--help").split("\n")[0]
                self.assertIn(usage.replace("Usage: ", "").replace("[OPTION...] ", ""),
                              sections[verb])
                also = re.search(r"^Also takes (.*?)\.$", sections[verb], re.MULTILINE | re.DOTALL)
                shared = also[1] if also else ""
                groups = [listed(name.capitalize()) for name in re.findall(r"\[(.*?)\]", shared)]
                self.assertEqual(listed(verb).union(re.findall(r"--[a-z-]+", shared), *groups),
                                 options_of(verb))

    def test_the_library_page_names_exactly_the_headers_functions(self):
        declared = re.findall(r"^GS_API [^(]*\b(gs_\w+)\(", (ROOT / "src/gramstore.h").read_text(),
                              re.MULTILINE)
        rows = re.findall(r"^\| (`gs_.*?) \|", (DOCS / "library.md").read_text(), re.MULTILINE)
        self.assertEqual(set(re.findall(r"gs_\w+", " ".join(rows))), set(declared))

    def test_links_lead_to_files(self):
        for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
            prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!\w+:)([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
