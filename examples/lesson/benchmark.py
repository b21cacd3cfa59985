"""Times a full coins league of kit bots that all come from one address, on a server with its default limits.

Each bot is a Python process of its own, and every move is synced to the disk of the temporary folder.
It fails if a round is forfeited or missing, or a request is `rate_limited`.

    cargo build --release && PARLOR_BINARIES=target/release .ci/python examples/lesson/benchmark.py
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from classroom import Classroom

BOT = """
import random
import parlor

def choose(game):
    return random.choice(game.legal)

parlor.play(choose, {link!r}, name="Bot {number}")
"""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=10, help="for each table")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, Classroom(Path(folder)) as classroom:
        classroom.start_server("--data=data")
        teacher = classroom.teacher()
        link = f"{classroom.url}/g/{teacher.ask('create_group')['group']}"
        for bot in [classroom.python(BOT.format(link=link, number=number)) for number in range(args.bots)]:
            bot.says("is in")

        began = time.monotonic()
        teacher.ask(
            "start_contest", format="league", game={"kind": "coins"}, rounds=args.rounds, programs=True
        )
        standings = teacher.standings().values()
        seconds = time.monotonic() - began
        refusals = classroom.refusals()
        moves = int(classroom.fetch("/metrics").split("\nparlor_moves_total ")[1].split()[0])

    rounds = sum(row["played"] for row in standings) // 2
    forfeits = sum(row["forfeits"] for row in standings)
    print(f"{args.bots} bots played {rounds} rounds and {moves} moves in {seconds:.1f} s.")
    print(f"Forfeits: {forfeits}. Refused requests: {refusals or 'none'}.")
    complete = rounds == len(standings) * (len(standings) - 1) // 2 * args.rounds
    return 0 if complete and not forfeits and not refusals.get("rate_limited") else 1


if __name__ == "__main__":
    sys.exit(main())
