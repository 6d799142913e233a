#!/usr/bin/env python3
"""Prints one day of an imaginary shop's log. The same arguments give the same log."""

import argparse
import random
import sys
from datetime import date
from typing import Iterator

USERS = "ada bo cleo dmitri eve farid gus hana ivo june kofi lena mateo nia omar priya".split()
ITEMS = ["kettle", "desk lamp", "Blue Train", "wool socks", "cast iron pan", "atlas"]
TRACE = ("\njava.net.SocketTimeoutException: Read timed out"
         "\n\tat shop.pay.Gateway.charge(Gateway.java:88)\n\tat shop.Order.close(Order.java:131)")

# Each statement's weight, level, logger and format.
Statement = tuple[float, str, str, str]
STATEMENTS: list[Statement] = [
    (30, "INFO", "shop.Http", "GET /items/{id} answered {status} in {ms} ms"),
    (12, "INFO", "shop.Login", "Session opened for user {user} from {address}"),
    (10, "INFO", "shop.Login", "Session closed for user {user}"),
    (4, "WARN", "shop.Login", "Failed login for {user} from {attacker} port {port}"),
    (10, "INFO", "shop.Cart", 'Added "{item}" to cart {id}'),
    (8, "INFO", "shop.Order", "Order {id} paid: total={price} method={method} gift={flag}"),
    (6, "DEBUG", "shop.Cache", "Evicted keys {keys}"),
    (5, "INFO", "shop.Mail", "Receipt for order {id} sent to {user}@example.com"),
    (3, "INFO", "shop.Stock", "Stock sync started"),
    (3, "INFO", "shop.Stock", "Stock sync finished"),
    (2, "INFO", "shop.Backup", "Wrote /var/backups/shop-{id}.tar ({size} {unit})"),
    (1, "ERROR", "shop.Pay", "Payment for order {id} timed out after {ms} ms" + TRACE),
]
AFTER_DEPLOY: Statement = (3, "ERROR", "shop.Db", "Connection pool exhausted, {small} waiting")
DEPLOY_HOUR = 14


class Values(dict[str, object]):
    """Draws each value when a format asks for it."""

    def __init__(self, rng: random.Random):
        super().__init__()
        self.rng = rng

    def __missing__(self, name: str) -> object:
        rng = self.rng
        choices = {"user": USERS, "item": ITEMS, "method": ["card", "card", "voucher"],
                   "flag": ["true", "false"], "unit": ["KB", "MB"],
                   "status": ["200", "200", "200", "304", "404"],
                   "attacker": ["203.0.113.9"] * 3 + ["198.51.100.23", "192.0.2.41"]}
        if name in choices:
            return rng.choice(choices[name])
        if name == "address":
            return f"10.0.{rng.randrange(4)}.{rng.randrange(1, 255)}"
        if name == "keys":
            return ", ".join(f"{rng.getrandbits(32):08x}" for _ in range(rng.randint(1, 4)))
        if name in ("price", "size"):
            return f"{rng.uniform(1, 300):.2f}"
        return rng.randrange(1, {"small": 20, "ms": 900, "port": 65536, "id": 100000}[name])


def records(day: date, count: int, deploy: bool = False,
            statements: list[Statement] = STATEMENTS) -> Iterator[tuple[str, str]]:
    """Each record, and the format that wrote it."""
    rng = random.Random(day.toordinal())
    values = Values(rng)
    for number in range(count):
        seconds, fraction = divmod(int((number + rng.random()) * 86_400_000 / count), 1000)
        hour = seconds // 3600
        active = statements + [AFTER_DEPLOY] if deploy and hour >= DEPLOY_HOUR else statements
        _, level, logger, text = rng.choices(active, [each[0] for each in active])[0]
        yield (f"{day} {hour:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:03} "
               f"{level:5} [worker-{rng.randrange(8)}] {logger}: {text.format_map(values)}", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("day", type=date.fromisoformat)
    parser.add_argument("--records", type=int, default=5000)
    parser.add_argument("--deploy", action="store_true", help="a bad release goes out at 14:00")
    asked = parser.parse_args()
    day = records(asked.day, asked.records, asked.deploy)
    sys.stdout.writelines(f"{line}\n" for line, _ in day)


if __name__ == "__main__":
    main()
