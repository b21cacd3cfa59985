# typed: 5 3 9 1 4
numbers = [int(word) for word in input("Numbers: ").split()]
for end in range(len(numbers) - 1, 0, -1):
    for i in range(end):
        if numbers[i] > numbers[i + 1]:
            numbers[i], numbers[i + 1] = numbers[i + 1], numbers[i]
    print(*numbers, sep=", ")
