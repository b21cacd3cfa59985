"""Exercise 2: take the whole pile if that is allowed."""

import parlor


def choose(game: parlor.Game) -> object:
    if game.pile in game.legal:
        return game.pile
    return 1


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "coins", level="easy")
