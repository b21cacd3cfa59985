# typed: 50|abc|25|12|18
import random
random.seed(1)
secret = random.randint(1, 100)
tries = 0
while True:
    try:
        guess = int(input("Your guess: "))
    except ValueError:
        print("That is no number.")
        continue
    tries += 1
    if guess < secret:
        print("Higher")
    elif guess > secret:
        print("Lower")
    else:
        print(f"Right, after {tries} tries!")
        break
