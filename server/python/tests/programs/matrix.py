a = [[1, 2, 3], [4, 5, 6]]
turned = [list(row) for row in zip(*a[::-1])]
product = [[sum(x * y for x, y in zip(row, column)) for column in a] for row in a]
a[0][0], a[1][2] = a[1][2], a[0][0]
first, *rest = turned
del a[0][1:]
print(turned, product, a, first, rest)
