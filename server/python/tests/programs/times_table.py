# typed: 4
size = int(input("Size: "))
for row in range(1, size + 1):
    for column in range(1, size + 1):
        print(format(row * column, "4d"), end="")
    print()
