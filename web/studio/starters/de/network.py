# players: 2
# about: Wer die letzte Münze nimmt, gewinnt.
import random

haufen = random.randint(10, 20)
spieler = 1
while True:
    print("Es sind noch", haufen, "Münzen da.")
    auswahl = range(1, min(3, haufen) + 1)
    zahl = ask(spieler, "Wie viele?", auswahl)
    print(name(spieler), "nimmt", zahl)
    haufen = haufen - zahl
    if haufen == 0:
        break
    spieler = 3 - spieler
win(spieler)
