import random

import parlor

LINK = "http://localhost:7275/g/KQ7M2X"


def choose(game: parlor.Game) -> object:
    return random.choice(game.legal)


parlor.practise(choose, LINK, "chess", level="easy", rounds=5)
parlor.play(choose, LINK, name="Ada")
