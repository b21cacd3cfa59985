# typed: the cat and the dog and the bird
counts = {}
for word in input("Text: ").split():
    counts[word] = counts.get(word, 0) + 1
for word, count in sorted(counts.items(), key=lambda pair: (-pair[1], pair[0])):
    print(f"{word:<8}{'*' * count:>5}")
print(max(counts, key=counts.get))
del counts["the"]
print(counts)
