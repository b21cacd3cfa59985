# players: 2
# about: Whoever takes the last coin wins.
import random

pile = random.randint(10, 20)
player = 1
while True:
    print("There are", pile, "coins left.")
    choices = range(1, min(3, pile) + 1)
    take = ask(player, "How many?", choices)
    print(name(player), "takes", take)
    pile = pile - take
    if pile == 0:
        break
    player = 3 - player
win(player)
