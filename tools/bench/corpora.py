"""The benchmark's texts, from Debian's packages or made up. Each is a list of lines."""

import gzip
import random
import re
import subprocess
from itertools import groupby
from pathlib import Path
from typing import Iterable, Iterator

FORTUNES = Path("/usr/share/games/fortunes")
CHINESE_FORTUNES = ("chinese", "tang300", "song100")
# Terminal colours, and control characters such as the backspaces that underline.
DECORATION = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f]")
LONGEST_LINE = 200


def tokenised(text: str) -> str:
    """Lower case, with spaces around punctuation, so that a peer sees the tokens that we do."""
    return " ".join(re.findall(r"\w+(?:['-]\w+)*|[^\w\s]", DECORATION.sub("", text).lower()))


def bible_books() -> list[list[str]]:
    text = subprocess.run(["bible", "-f", "gen1:1-rev22:21"], stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, check=True).stdout
    verses = (line.split(" ", 1) for line in text.splitlines())
    return [[tokenised(words) for _, words in book]
            for _, book in groupby(verses, lambda verse: re.sub(r"\d+:\d+$", "", verse[0]))]


def fortunes(chinese: bool) -> Iterator[str]:
    for index in sorted(FORTUNES.glob("*.dat")):
        if (index.stem in CHINESE_FORTUNES) == chinese:
            yield from index.with_suffix("").read_text(errors="ignore").split("\n%\n")


def paragraphs() -> Iterator[str]:
    yield from fortunes(chinese=False)
    for part in ("noun", "verb", "adj", "adv"):
        for line in Path(f"/usr/share/wordnet/data.{part}").read_text().splitlines():
            yield line.partition(" | ")[2]
    with gzip.open("/usr/share/dictd/gcide.dict.dz", "rt", errors="ignore") as dictionary:
        yield from dictionary.read().split("\n\n")


def token_count(lines: Iterable[str]) -> int:
    return sum(line.count(" ") + 1 for line in lines)


def large(bible: list[str], times: int) -> list[str]:
    """The Bible, then sayings, glosses and dictionary entries, up to `times` its tokens."""
    lines, wanted = list(bible), (times - 1) * token_count(bible)
    for line in map(tokenised, paragraphs()):
        if line and line.count(" ") < LONGEST_LINE:
            lines.append(line)
            wanted -= line.count(" ") + 1
        if wanted <= 0:
            break
    return lines


def chinese() -> list[str]:
    text = DECORATION.sub("", "\n".join(fortunes(chinese=True)))
    return [line.strip() for line in text.splitlines() if re.search("[，。]", line)]


def utterances(count: int) -> list[str]:
    """Requests whose slots draw on a long tail of names."""
    draw = random.Random(1)

    def name() -> str:
        return " ".join(f"n{int(draw.paretovariate(0.3)) % 20000}"
                        for _ in range(draw.randint(1, 3)))

    frames = ["play {} by {}", "add {} to my {} playlist", "book a table at {} in {}",
              "will it rain in {} on {}", "find {} near {}", "what is {} doing at {}"]
    openings = ["", "", "please ", "can you ", "hey , "]
    return [draw.choice(openings) + draw.choice(frames).format(name(), name())
            for _ in range(count)]


def log_lines(count: int) -> list[str]:
    draw = random.Random(2)
    events = ["accepted connection {} from host{} port {}", "request {} took {} ms on worker {}",
              "cache miss for key k{} in shard {} ( attempt {} )",
              "job {} failed with status {} after {} retries"]
    return [draw.choice(events).format(draw.randrange(10**7), draw.randrange(500),
                                       draw.randrange(40)) for _ in range(count)]


def long_sentences(verses: list[str]) -> list[str]:
    """Fifty verses to a line: about 1,500 tokens."""
    return [" ".join(verses[start:start + 50]) for start in range(0, len(verses), 50)]
