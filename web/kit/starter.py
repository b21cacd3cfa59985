import random

import parlor

LINK = "http://localhost:7275/g/KQ7M2X"


def choose(game: parlor.Game) -> object:
    return random.choice(game.legal)


parlor.practise(choose, LINK, "KIND", level="easy", rounds=20)
parlor.play(choose, LINK, name="Ada")
