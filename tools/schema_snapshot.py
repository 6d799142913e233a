"""Prints the tables and indexes of a new store: schema_snapshot.py PATH_OF_GRAMSTORE."""

import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

HEADER = "-- The tables of format {}, as migrations/ leaves them. Made by `make schema-snapshot`.\n"
STATEMENTS = """
    SELECT sql FROM sqlite_schema WHERE type IN ('table', 'index') AND sql IS NOT NULL
    ORDER BY tbl_name, type DESC, name"""


def compact(statement: str) -> str:
    """One line, without the comments: those are read in the migrations."""
    code = " ".join(line.split("--")[0] for line in statement.splitlines())
    return " ".join(code.split()).replace("( ", "(").replace(" )", ")")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "store.db"
        subprocess.run([sys.argv[1], "learn", store], input=b"word\n", capture_output=True,
                       check=True)
        with closing(sqlite3.connect(store)) as connection:
            print(HEADER.format(*connection.execute("PRAGMA user_version").fetchone()))
            for (statement,) in connection.execute(STATEMENTS):
                print(f"{compact(statement)};")


if __name__ == "__main__":
    main()
