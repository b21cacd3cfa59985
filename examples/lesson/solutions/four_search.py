"""Exercise 9: look some moves ahead (negamax with alpha-beta pruning). It needs four_block.py beside it."""

from __future__ import annotations

import parlor

from four_block import wins

DEPTH = 6
# Good moves first, since then more of the others can be skipped.
MIDDLE_FIRST = [3, 2, 4, 1, 5, 0, 6]


def search(columns: list[list[int]], seat: int, depth: int, alpha: int, beta: int) -> tuple[int, int]:
    """The position's value for the seat to move, and its best column. A sooner win is worth more.

    The seat is sure of `alpha` already, and the other seat will not let it have more than `beta`.
    """
    free = [column for column in MIDDLE_FIRST if len(columns[column]) < 6]
    for column in free:
        if wins(columns, column, seat):
            return depth, column
    if depth == 1 or not free:
        return 0, 0
    best = free[0]
    for column in free:
        columns[column].append(seat)
        value = -search(columns, 3 - seat, depth - 1, -beta, -alpha)[0]
        columns[column].pop()
        if value > alpha:
            alpha, best = value, column
        if alpha >= beta:
            break
    return alpha, best


def choose(game: parlor.Game) -> object:
    _, column = search(game.columns, game.you, DEPTH, -DEPTH, DEPTH)
    return column + 1


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "four_in_a_row", level="medium", rounds=20)
