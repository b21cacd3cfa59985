"""Exercise 7: stay below the card that is winning, and get rid of high cards while that is safe."""

import parlor


def choose(game: parlor.Game) -> object:
    cards = sorted(game.legal, key=lambda card: card.rank)
    if not game.trick:
        return cards[0]
    led = game.trick[0].card.suit
    highest = max(play.card.rank for play in game.trick if play.card.suit == led)
    safe = [card for card in cards if card.suit != led or card.rank < highest]
    if not safe:
        return cards[0]
    # A club in another's trick is their penalty.
    return max(safe, key=lambda card: (card.suit == "clubs", card.rank))


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "tricks", level="easy")
