moves = []
def move(n, start, goal, spare):
    if n:
        move(n - 1, start, spare, goal)
        moves.append((start, goal))
        move(n - 1, spare, goal, start)
move(3, *"ABC")
print(len(moves), "; ".join("%s->%s" % step for step in moves))
