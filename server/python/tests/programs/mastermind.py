# typed: 1234|4271
from random import *
seed(12)
code = "".join(str(d) for d in sample(range(10), 4))
for attempt in range(1, 3):
    guess = input("Attempt #" + str(attempt) + ": ")
    bulls = sum(a == b for a, b in zip(code, guess))
    cows = len(set(code) & set(guess)) - bulls
    print(bulls, "bull" + "s" * (bulls != 1), cows, "cow" + "s" * (cows != 1))
else:
    print("It was", code)
