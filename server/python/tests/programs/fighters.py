# typed: Ada|Bo
import random
random.seed(4)
class Fighter:
    def __init__(self):
        self.name = input("Name: ")
        self.health = 20
    @staticmethod
    def roll():
        return random.randrange(1, 9)
    def hit(self, other):
        other.health = max(0, other.health - self.roll())
        print(f"{self.name!r:8} hits: [{'#' * other.health:.<20}]")
one, two = Fighter(), Fighter()
while one.health and two.health:
    one.hit(two)
    one, two = two, one
print(two.name, "wins")
