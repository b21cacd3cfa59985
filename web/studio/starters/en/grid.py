# players: 2
# about: Get three in a row.
rows = [["", "", ""], ["", "", ""], ["", "", ""]]
free = [(r, c) for r in range(3) for c in range(3)]
signs = {1: "X", 2: "O"}


def has_three(sign):
    lines = list(rows)
    for c in range(3):
        lines.append([row[c] for row in rows])
    lines.append([rows[i][i] for i in range(3)])
    lines.append([rows[i][2 - i] for i in range(3)])
    return [sign, sign, sign] in lines


player = 1
board(rows)
while free:
    # A choice (row, column) is a cell to tap.
    r, c = ask(player, "Tap a cell.", free)
    free.remove((r, c))
    rows[r][c] = signs[player]
    board(rows)
    if has_three(signs[player]):
        win(player)
    player = 3 - player
print("A draw!")
