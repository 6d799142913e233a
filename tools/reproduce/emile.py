"""The experiments of the EMILE paper's section 3."""

import itertools
import random
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable

from lab import Lab, run
from plots import Series

EMILE = ("--method", "emile")
SUBSETS = 20
PSALMS = 18  # its index among the books
SAMPLE_TOKENS = 20_000

# Seven tokens, as the paper's counts of contexts and expressions imply.
MAIL = [f"I can ' t {verb} mail {noun}" for verb in ("read", "write", "open", "send")
        for noun in ("MS-Mail", "MS-Outlook", "Mail", "Outlook")]
TABLE_9 = ((16, "70,70,91"), (12, "70,70,91"), (12, "30,30,50"),
           (8, "70,70,91"), (8, "40,40,60"), (8, "50,50,70"))
TABLE_12 = {
    76: "Esau Isaac Abraham Rachel Leah Levi Judah Naphtali Asher Benjamin Eliphaz Reuel Anah "
        "Shobal Ezer Dishan Pharez Manasseh Gershon Kohath Merari Aaron Amram Mushi Shimei Mahli "
        "Joel Shemaiah Shem Ham Salma Laadan Zophah Elpaal Jehieli",
    414: "Simeon Judah Dan Naphtali Gad Asher Issachar Zebulun Benjamin Gershom",
    3086: "Egypt Moab Dumah Tyre Damascus",
}


def mail_subset(size: int, seed: int) -> list[str]:
    """The paper's counts show that its subsets have every verb and every noun."""
    source = random.Random(seed)
    while True:
        subset = source.sample(MAIL, size)
        if set(" ".join(subset).split()) == set(" ".join(MAIL).split()):
            return subset


def mail_trial(lab: Lab, sentences: list[str], support: str) -> tuple[int, ...]:
    store = lab.store()
    store.learn(sentences, *EMILE, "--tokens", "spaces", "--support", support)
    language = set(store.generate(1000, 20, 1))
    counts = store.query("SELECT count(DISTINCT context), count(DISTINCT expression), "
                         "(SELECT count(*) FROM blocks) FROM all_pairs")[0]
    return (*counts, len(language), language == set(MAIL))


def table_9(lab: Lab) -> None:
    rows = []
    for size, support in TABLE_9:
        *counts, equivalent = zip(*(mail_trial(lab, mail_subset(size, seed), support)
                                    for seed in range(1 if size == len(MAIL) else SUBSETS)))
        ranges = ["–".join(map(str, sorted({min(column), max(column)}))) for column in counts]
        rows.append((size, support, *ranges, f"{sum(equivalent)} of {len(equivalent)}"))
    lab.table("table-9", ("sentences", "support", "contexts", "expressions", "blocks", "language",
                          "equivalent"), rows)


def students(lab: Lab) -> None:
    gold = lab.gold("emile-students")
    fresh = gold.generate(1000, 60, 99)
    deep = [sentence for sentence in gold.generate(200_000, 60, 98) if sentence.count("that") > 6]
    rows = []
    for support, batches in (("70,70,91", 1), ("50,50,70", 1), ("30,30,50", 1), ("70,70,91", 10)):
        runs = []
        for seed in range(1, 11):
            store = lab.store()
            rules = store.learn(gold.generate(2000, 30, seed), *EMILE, "--tokens", "spaces",
                                "--support", support, "--batch-size", 2000 // batches)["rules"]
            precision = gold.share_parsed(store.generate(1000, 60, 1))
            recall = store.share_parsed(fresh)
            runs.append((store.query("SELECT count(*) FROM blocks")[0][0], rules, precision, recall,
                         2 * precision * recall / (precision + recall), store.share_parsed(deep)))
        blocks, sizes, *shares = zip(*runs)
        rows.append((support, batches, round(statistics.fmean(blocks)),
                     f"{min(sizes)}–{max(sizes)}", *map(statistics.fmean, shares), min(shares[2])))
    lab.table("students", ("support", "batches", "blocks", "rules", "precision", "recall", "F1",
                           "parses 7 or more levels", "least F1"), rows)


def growth(lab: Lab, name: str, unit: str, parts: Iterable[list[str]]) -> list[list[int]]:
    counts = [[int(field) for field in line.split()]
              for line in lab.measure("growth", *map(lab.file, parts))]
    header = ("sentences", "tokens", "words", "contexts", "expressions")
    lab.table(name, (unit, *header), [(number, *row) for number, row in enumerate(counts, 1)])
    lab.plot(name, f"{name}: growth by {unit}", (unit, "share of the final count"),
             [Series(label, [(number, row[index] / counts[-1][index])
                             for number, row in enumerate(counts, 1)])
              for index, label in enumerate(header)])
    return counts


def abstracts(lab: Lab) -> None:
    lines = lab.corpus("pubmed.txt")
    growth(lab, "abstracts", "part", (lines[i:i + 1000] for i in range(0, len(lines), 1000)))


def bible_books() -> dict[str, list[str]]:
    books = defaultdict(list)
    for line in run("bible", "-f", "gen1:1-rev22:21"):
        reference, verse = line.split(" ", 1)
        books[re.sub(r"\d+:\d+$", "", reference)].append(verse)
    return books


def tokens_of(verses: Iterable[str]) -> list[str]:
    return [token for verse in verses for token in re.findall(r"[\w']+|\S", verse)]


def bible_growth(lab: Lab) -> None:
    books = bible_books()
    names = list(books)
    counts = growth(lab, "bible", "book", books.values())
    known = set(tokens_of(itertools.chain(*(books[name] for name in names[:PSALMS]))))
    rows = []
    for index, name in enumerate(names):
        verses, tokens, words, contexts, _ = (
            now - before for now, before in zip(counts[index], counts[index - 1]))
        if index and tokens >= SAMPLE_TOKENS:
            sample = set(tokens_of(books[name])[:SAMPLE_TOKENS])
            rows.append((index + 1, name, verses, tokens, words, round(1000 * words / tokens),
                         round(contexts / tokens), len(sample - known) if index >= PSALMS else ""))
    lab.table("book-19", ("book", "name", "verses", "tokens", "new words", "per 1,000 tokens",
                          "new contexts per token",
                          f"words new to books 1–18 in {SAMPLE_TOKENS:,} tokens"), rows)


def table_12(lab: Lab) -> None:
    verses = list(itertools.chain(*bible_books().values()))
    clauses = [clause for verse in verses for clause in re.split(r"(?<=[.;:?!]) ", verse)]
    rows = []
    for unit, sentences in (("verse", verses), ("clause", clauses)):
        store = lab.store()
        store.learn(sentences, *EMILE)
        blocks = defaultdict(set)
        for block, word in store.query("SELECT block, expression FROM block_expressions "
                                       "WHERE role <> 'secondary' AND expression NOT LIKE '% %'"):
            blocks[block].add(word)
        for number, listed in TABLE_12.items():
            names = set(listed.split())
            best = max(blocks, key=lambda one: len(blocks[one] & names) / len(blocks[one] | names))
            context = store.query(f"SELECT context FROM block_contexts WHERE block = {best} "
                                  "AND role <> 'secondary' ORDER BY length(context) LIMIT 1")[0][0]
            rows.append((unit, number, len(names), len(blocks[best] & names),
                         len(blocks[best] - names), context))
    lab.table("table-12", ("sentence", "type", "its names", "in our nearest block", "other words",
                           "a context"), rows)
