# about: Wer die letzte Münze nimmt, gewinnt.
import random

haufen = random.randint(10, 20)
spieler = 1
while True:
    print("Es sind noch", haufen, "Münzen da.")
    zahl = int(input(f"Spieler {spieler}, nimm 1, 2 oder 3: "))
    if zahl < 1 or zahl > 3 or zahl > haufen:
        print("So viele kannst du nicht nehmen.")
        continue
    haufen = haufen - zahl
    if haufen == 0:
        break
    spieler = 3 - spieler
print("Spieler", spieler, "gewinnt!")
