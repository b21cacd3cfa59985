# typed: 3 7 12 19 33 41
import random
random.seed(2)
tips = set(map(int, input("Six numbers: ").split()))
drawn = set(random.sample(range(1, 50), 6))
print(tips, sorted(drawn), sorted(tips & drawn), len(tips - drawn), tips <= drawn)
