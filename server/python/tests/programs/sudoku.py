rows = [[1, 0, 0, 0], [0, 0, 3, 0], [0, 4, 0, 0], [0, 0, 0, 2]]
def options(r, c):
    box = {rows[r // 2 * 2 + i][c // 2 * 2 + j] for i in range(2) for j in range(2)}
    return set(range(1, 5)) - set(rows[r]) - {row[c] for row in rows} - box
def solve():
    empty = next(((r, c) for r in range(4) for c in range(4) if not rows[r][c]), None)
    if empty is None:
        return True
    r, c = empty
    for rows[r][c] in options(r, c):
        if solve():
            return True
    rows[r][c] = 0
    return False
print(solve(), rows)
