# typed: rock|lizard|paper|scissors
import random
random.seed(11)
BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}
score = {"you": 0, "me": 0}
for turn in range(3):
    while True:
        yours = input("Hand: ")
        if yours in BEATS:
            break
    mine = random.choice(list(BEATS))
    if yours != mine:
        score["you" if BEATS[yours] == mine else "me"] += 1
    print(mine, "%(you)d:%(me)d" % score)
