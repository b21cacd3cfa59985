def best(pile, mine, memo={}):
    if pile == 0:
        return -1 if mine else 1
    if (pile, mine) not in memo:
        results = [best(pile - take, not mine) for take in (1, 2, 3) if take <= pile]
        memo[pile, mine] = (max if mine else min)(results)
    return memo[pile, mine]
for pile in (4, 21, 50):
    take = max(range(1, 4), key=lambda t: best(pile - t, False))
    print(pile, take, -float("inf") < best(pile, True))
