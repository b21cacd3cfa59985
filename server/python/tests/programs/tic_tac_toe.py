# typed: 1|4|1|2|5|3
board = [" "] * 9
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def win(mark):
    return any(all(board[i] == mark for i in line) for line in LINES)
players = ["X", "O"]
while True:
    place = int(input(players[0] + ": ")) - 1
    if board[place] != " ":
        print("Taken")
        continue
    board[place] = players[0]
    print("\n-+-+-\n".join("|".join(board[i:i + 3]) for i in (0, 3, 6)))
    if win(players[0]):
        print("{} wins".format(players[0]))
        break
    players[0], players[1] = players[1], players[0]
