# typed: paris|5|BLUE
score = 0
def ask(question, answer):
    global score
    right = input(question + " ").strip().lower() == answer
    score += right
    print("Yes" if right else "No")
ask("Capital of France?", "paris")
ask("2 + 2?", "4")
ask("The sky?", "blue")
print(f"{score}/3 = {score / 3:.0%}")
