# typed: h|s
import random
random.seed(7)
class Card:
    def __init__(self, rank, suit):
        self.rank, self.suit = rank, suit
    def __repr__(self):
        return f"{self.rank}{self.suit}"
deck = [Card(rank, suit) for suit in "♠♥♦♣" for rank in range(2, 12)]
random.shuffle(deck)
hand = [deck.pop(), deck.pop()]
while input(f"{hand} hit or stand? ") == "h":
    hand.append(deck.pop())
print("Total:", sum(card.rank for card in hand))
