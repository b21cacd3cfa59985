# typed: 3|3|4|4|5|5|6
ROWS, COLS = 6, 7
grid = [["." for c in range(COLS)] for r in range(ROWS)]
turn = False
def four(piece):
    for r in range(ROWS):
        if piece * 4 in "".join(grid[r]):
            return True
while True:
    piece = "XO"[turn]
    col = int(input("Player %d: " % (turn + 1)))
    for r in reversed(range(ROWS)):
        if grid[r][col] == ".":
            grid[r][col] = piece
            break
    if four(piece):
        break
    turn = not turn
[print(*row) for row in grid]
