# players: 2
# about: Denk dir ein Wort aus, oder errate es.
offen = list("abcdefghijklmnopqrstuvwxyzäöüß")
wort = ""
while not wort or not all(b in offen for b in wort):
    # Frage und Antwort sieht nur Spieler 1.
    wort = ask(1, "Dein Wort?", default="python")
    wort = wort.strip().lower()

leben = 7
while leben > 0:
    bild = ["_" if b in offen else b for b in wort]
    print(" ".join(bild), "♥" * leben)
    if "_" not in bild:
        break
    tipp = ask(2, "Welcher Buchstabe?", offen)
    offen.remove(tipp)
    if tipp not in wort:
        print("Es gibt kein", tipp)
        leben = leben - 1

print("Das Wort war", wort)
win(2 if leben > 0 else 1)
