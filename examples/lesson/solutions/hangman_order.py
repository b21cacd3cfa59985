"""Exercise 5: try the letters from the most common to the rarest."""

import parlor

ORDER = {"en": "eartonislcpudhmgbkwfyvzxjq", "de": "enratsilhucogmbkfpdzwvjyxq"}


def choose(game: parlor.Game) -> object:
    for letter in ORDER[game.language]:
        if letter in game.legal:
            return letter
    return game.legal[0]


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "hangman", language="en")
