import parlor

LINK = "http://localhost:7275/g/KQ7M2X"


def choose(game: parlor.Game) -> object:
    return game.legal[0]


parlor.practise(choose, LINK, "tricks", level="easy", rounds=20)
parlor.play(choose, LINK, name="Ada")
