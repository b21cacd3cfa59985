"""Exercise 4: any `most`, and a last coin that loses. Then the aim is to take the last coin but one."""

import parlor


def choose(game: parlor.Game) -> object:
    pile = game.pile if game.last_coin == "wins" else game.pile - 1
    return pile % (game.most + 1) or 1


if __name__ == "__main__":
    parlor.practise(
        choose,
        "http://localhost:7275",
        "coins",
        level="hard",
        most=5,
        last_coin="loses",
        min_pile=21,
        max_pile=21,
    )
