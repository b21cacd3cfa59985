import copy
grid = [list(row) for row in [".....", "..#..", "..#..", "..#..", "....."]]
for generation in range(2):
    old = copy.deepcopy(grid)
    for y in range(5):
        for x in range(5):
            near = sum(old[(y + dy) % 5][(x + dx) % 5] == "#" for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy)
            grid[y][x] = "#" if near == 3 or near == 2 and old[y][x] == "#" else "."
    print(*map("".join, grid), sep="\n")
