"""Exercise 3: leave a multiple of four. Whatever the other takes, we can then do so again."""

import parlor


def choose(game: parlor.Game) -> object:
    return game.pile % 4 or 1


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "coins", level="hard", min_pile=21, max_pile=21)
