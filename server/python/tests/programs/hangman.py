# typed: e|x|a|p|l
word = "apple"
guessed = set()
lives = 3
while lives and not all(letter in guessed for letter in word):
    print(" ".join(letter if letter in guessed else "_" for letter in word))
    letter = input("Letter: ").lower()
    guessed.add(letter)
    if letter not in word:
        lives -= 1
print("Won" if lives else "Lost", sorted(guessed))
