# typed: A1|b2|Z9|B3
ships = {("B", 2), ("B", 3)}
sea = {(r, c): "~" for r in "ABC" for c in range(1, 4)}
def draw():
    print("  " + " ".join(map(str, range(1, 4))))
    for r in "ABC":
        print(r, " ".join([sea[r, c] for c in range(1, 4)]))
while ships != set():
    shot = input("Fire: ").upper()
    cell = shot[0], int(shot[1:])
    if not cell in sea:
        print("Off the map"); continue
    sea[cell] = "X" if cell in ships else "o"
    ships.discard(cell)
draw()
