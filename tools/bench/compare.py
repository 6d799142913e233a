"""Times compare, find and the table functions, beside `wc -w` on the same text: compare.py BUILD"""

import sys
import tempfile
from pathlib import Path

from speed import Bench, first_row
from timing import COST_COLUMNS, Argument, heading, measure, median, row

OLD_TESTAMENT, NEW_TESTAMENT = "1..39", "40..66"
MALACHI, MATTHEW, LUKE = "39", "40", "42"


def report(bench: Bench, text: Path, cases: dict[str, list[Argument]]) -> None:
    yardstick = median(lambda: measure("wc", "-w", text))
    for what, arguments in cases.items():
        cost = median(lambda: bench.run(*arguments))
        row(what, *cost.cells(), f"{cost.cpu_seconds / yardstick.cpu_seconds:.1f}")


def searches(bench: Bench, store: Path) -> dict[str, list[Argument]]:
    query = "SELECT head FROM rules WHERE body = 'moses' ORDER BY frequency DESC"
    bench.run("name", store, first_row(store, query)[0], "person")
    return {f"find '{pattern}'": ["find", store, pattern]
            for pattern in ("moses", "holy *", "spake unto {person}", "the * of")}


def on_the_bible(bench: Bench) -> None:
    books = [bench.write(f"book-{number}", verses) for number, verses in enumerate(bench.books)]
    store, _ = bench.learn("bible", "--each-file", *books)
    heading("Comparing and searching the Bible", "", *COST_COLUMNS, "CPU against wc")
    report(bench, bench.write("bible", bench.verses), {
        "compare Malachi and Matthew": ["compare", store, MALACHI, MATTHEW],
        "compare Matthew and Luke": ["compare", store, MATTHEW, LUKE],
        "compare the testaments": ["compare", store, OLD_TESTAMENT, NEW_TESTAMENT],
        "the same, all findings as JSON": [
            "compare", store, OLD_TESTAMENT, NEW_TESTAMENT, "--json"],
        "the same in SQL": ["sql", store, "SELECT count(*) FROM gramstore_compare"
                            f"('{OLD_TESTAMENT}', '{NEW_TESTAMENT}')"],
        "a trend over the 66 books": ["compare", store, "--over", "batch"],
        "diff Malachi and Matthew": ["diff", store, MALACHI, MATTHEW],
        **searches(bench, store),
        "find in SQL": ["sql", store, "SELECT count(*) FROM gramstore_find('holy *')"],
        "each word joined to a version's rules": [
            "sql", store,
            "SELECT count(*) FROM words LEFT JOIN gramstore_rules(39) ON body = word"],
        "each sentence joined to a type's spans": [
            "sql", store,
            "SELECT count(*) FROM sentences s LEFT JOIN spans p"
            " ON p.sentence = s.sentence AND type = 'person'"]})


def on_ten_times_the_text(bench: Bench) -> None:
    store, _ = bench.large
    heading("Searching ten times the text", "", *COST_COLUMNS, "CPU against wc")
    report(bench, bench.folder / "large.txt", searches(bench, store))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder))
        on_the_bible(bench)
        on_ten_times_the_text(bench)


if __name__ == "__main__":
    main()
