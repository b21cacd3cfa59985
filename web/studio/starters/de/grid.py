# players: 2
# about: Bring drei in eine Reihe.
brett = [["", "", ""], ["", "", ""], ["", "", ""]]
frei = [(z, s) for z in range(3) for s in range(3)]
zeichen = {1: "X", 2: "O"}


def hat_drei(z):
    reihen = list(brett)
    for s in range(3):
        reihen.append([zeile[s] for zeile in brett])
    reihen.append([brett[i][i] for i in range(3)])
    reihen.append([brett[i][2 - i] for i in range(3)])
    return [z, z, z] in reihen


spieler = 1
board(brett)
while frei:
    # Eine Wahl (Zeile, Spalte) ist ein Feld.
    z, s = ask(spieler, "Tippe auf ein Feld.", frei)
    frei.remove((z, s))
    brett[z][s] = zeichen[spieler]
    board(brett)
    if hat_drei(zeichen[spieler]):
        win(spieler)
    spieler = 3 - spieler
print("Unentschieden!")
