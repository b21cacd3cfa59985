"""Measures the hard bot against BitBully, an independent solver. docs/developing/bots.md has the figures.

It fails if the bot gives away a win or a draw in a round of its own or from 12 stones on, or keeps the
value in less than 80% of the earlier positions. A move matters if the moves do not all lead to
the same result.

    cargo build --release -p parlor-games --example four_in_a_row
    pip install -r games/tools/four_in_a_row/requirements.txt
    python games/tools/four_in_a_row/measure.py target/release/examples/four_in_a_row
"""

import argparse
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bitbully import BitBully, Board  # type: ignore[import-not-found]


@dataclass
class Tally:
    """The bot's moves in one set of positions."""

    bot: Path
    solver: BitBully
    mattered: int = 0
    mistakes: list[str] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def ask(self, moves: list[int]) -> int:
        """The bot's column. Columns count from 0 here, and from 1 for the bot."""
        played = "".join(str(column + 1) for column in moves)
        before = children_cpu_seconds()
        column = int(subprocess.check_output([self.bot, played])) - 1
        self.seconds.append(children_cpu_seconds() - before)
        by_column = values(self.solver, Board(moves))
        self.mattered += len(set(by_column.values())) > 1
        if by_column[column] < max(by_column.values()):
            self.mistakes.append(played)
        return column

    def report(self, title: str, least_kept: float) -> bool:
        kept, seconds = self.mattered - len(self.mistakes), sorted(self.seconds)
        print(
            f"{title}: kept the value in {kept} of {self.mattered} positions where the choice matters; "
            f"CPU time of {len(seconds)} moves: p50 {seconds[len(seconds) // 2]:.3f} s, "
            f"p99 {seconds[len(seconds) * 99 // 100]:.3f} s, at most {seconds[-1]:.3f} s",
            flush=True,
        )
        if self.mistakes:
            print("  mistakes after:", *self.mistakes[:10])
        return self.mattered > 0 and kept >= least_kept * self.mattered


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def values(solver: BitBully, board: Board) -> dict[int, int]:
    """For each move, 1 if it wins, 0 if it draws and -1 if it loses."""

    def value(after: Board) -> int:
        if after.is_game_over():
            return int(after.has_win())
        score = 1 if after.can_win_next() else solver.negamax(after, alpha=-1, beta=1)
        return (score < 0) - (score > 0)

    return {column: value(board.play_on_copy(column)) for column in board.legal_moves()}


def safe_moves(board: Board) -> list[int]:
    return [column for column in board.legal_moves() if not board.play_on_copy(column).can_win_next()]


def random_positions(stones: range, rng: random.Random) -> Iterator[list[int]]:
    """Reached by random moves that never let the other player win at once."""
    while True:
        moves: list[int] = []
        length = rng.choice(stones)
        while len(moves) < length and (safe := safe_moves(Board(moves))):
            moves.append(rng.choice(safe))
        if len(moves) == length:
            yield moves


def play_round(tally: Tally, bot_opens: bool, rng: random.Random) -> None:
    """The opponent keeps the position's value in four moves of five, and else makes any safe move."""
    moves: list[int] = []
    while not (board := Board(moves)).is_game_over():
        if (len(moves) % 2 == 0) == bot_opens:
            moves.append(tally.ask(moves))
            continue
        choices = safe_moves(board) or board.legal_moves()
        if rng.random() < 0.8:
            by_column = values(tally.solver, board)
            choices = [
                column for column in choices if by_column[column] == max(by_column.values())
            ] or choices
        moves.append(rng.choice(choices))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", type=Path, help="the example four_in_a_row, built for release")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--positions", type=int, default=300, help="for each range of stones")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    solver, rng = BitBully(opening_book="12-ply-dist"), random.Random(args.seed)

    tally = Tally(args.bot, solver)
    for number in range(args.rounds):
        play_round(tally, number % 2 == 0, rng)
    passed = tally.report(f"{args.rounds} whole rounds", 1)
    for stones, least_kept in ((range(12), 0.8), (range(12, 14), 1), (range(14, 36), 1)):
        tally, positions = Tally(args.bot, solver), random_positions(stones, rng)
        for _ in range(args.positions):
            tally.ask(next(positions))
        passed &= tally.report(f"random positions with {stones[0]} to {stones[-1]} stones", least_kept)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
