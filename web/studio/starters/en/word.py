# players: 2
# about: One sets a word, and the other guesses it.
letters = list("abcdefghijklmnopqrstuvwxyz")
word = ""
while not word or not all(c in letters for c in word):
    # Only player 1 sees this question and its answer.
    word = ask(1, "Your word (a to z)?", default="python")
    word = word.strip().lower()

lives = 7
while lives > 0:
    shown = ["_" if c in letters else c for c in word]
    print(" ".join(shown), "♥" * lives)
    if "_" not in shown:
        break
    letter = ask(2, "Which letter?", letters)
    letters.remove(letter)
    if letter not in word:
        print("There is no", letter)
        lives = lives - 1

print("The word was", word)
win(2 if lives > 0 else 1)
