# about: Whoever takes the last coin wins.
import random

pile = random.randint(10, 20)
player = 1
while True:
    print("There are", pile, "coins left.")
    take = int(input(f"Player {player}, take 1, 2 or 3: "))
    if take < 1 or take > 3 or take > pile:
        print("You cannot take that many.")
        continue
    pile = pile - take
    if pile == 0:
        break
    player = 3 - player
print("Player", player, "wins!")
