from random import randint, seed
from collections import Counter
seed(3)
counts = Counter(randint(1, 6) + randint(1, 6) for _ in range(2000))
for total in sorted(counts):
    print(str(total).rjust(2), "#" * (counts[total] // 20))
print(counts.most_common(2))
