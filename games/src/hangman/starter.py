import parlor

LINK = "http://localhost:7275/g/KQ7M2X"


def choose(game: parlor.Game) -> object:
    if game.pattern is None:
        return "python"
    return game.legal[0]


parlor.practise(choose, LINK, "hangman", rounds=20)
parlor.play(choose, LINK, name="Ada")
