"""Exercise 8: win if we can, block if we must, and otherwise play near the middle."""

from __future__ import annotations

import parlor


def wins(columns: list[list[int]], column: int, seat: int) -> bool:
    """Whether the seat's stone in this column, counted from 0, would make four in a row."""
    row = len(columns[column])
    for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        stones = 1
        for way in (1, -1):
            x, y = column + way * right, row + way * up
            while 0 <= x < 7 and 0 <= y < len(columns[x]) and columns[x][y] == seat:
                stones += 1
                x, y = x + way * right, y + way * up
        if stones >= 4:
            return True
    return False


def choose(game: parlor.Game) -> object:
    for seat in (game.you, 3 - game.you):
        for column in game.legal:
            if wins(game.columns, column - 1, seat):
                return column
    return min(game.legal, key=lambda column: abs(column - 4))


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "four_in_a_row", level="easy")
