# title: Tall Dice
# title de: Flunkern
# players: 3-12
# icon: 🎲
# about: Bid on dice that you cannot see, and call the others’ bluff.
# about: Everyone rolls in secret. A star counts as any number.
# about: In turn, claim how many of one number lie on the whole table. Each bid must be higher than the last.
# about: Or call the last bid a bluff. The others bet on who is right, and all dice are shown.
# about: Whoever wins the quarrel gets 3 points, and the loser gives up 1. A good bet gets 1. There are 6 rounds.
# about de: Biete auf Würfel, die du nicht siehst, und entlarve die anderen.
# about de: Alle würfeln geheim. Ein Stern zählt als jede Zahl.
# about de: Behaupte reihum, wie oft eine Zahl auf dem ganzen Tisch liegt. Jedes Gebot muss höher sein als das letzte.
# about de: Oder zweifle das letzte Gebot an. Die anderen wetten, wer recht hat, und alle Würfel werden gezeigt.
# about de: Wer den Streit gewinnt, bekommt 3 Punkte, wer verliert, gibt 1 ab. Eine gute Wette bringt 1. Es gibt 6 Runden.
import random
import time


def t(english, german):
    return german if language == "de" else english


ROUNDS = 6
STAR = "⭐"
FACES = ["2", "3", "4", "5", "6"]
FACE_NAMES = t("twos threes fours fives sixes", "Zweien Dreien Vieren Fünfen Sechsen").split()
BLUFF = t("Bluff!", "Geflunkert!")
TRUE = t("It is true", "Es stimmt")
DICE_EACH = max(2, 15 // len(players))
ALL_DICE = DICE_EACH * len(players)
points = {player: 0 for player in players}


def all_bids():
    """From the lowest to the highest. A third of the dice fit a bid, so it starts a little below that."""
    bids = {}
    for count in range(max(2, ALL_DICE // 3 - 2), ALL_DICE + 1):
        for face, face_name in zip(FACES, FACE_NAMES):
            bids[f"{count} {face_name}"] = (count, face)
    return bids


def show_table(cups):
    ranking = sorted(players, key=lambda player: -points[player])
    board([[name(player), " ".join(cups[player]), f"🏆 {points[player]}"] for player in ranking])


def roll():
    cups = {}
    show_table({player: ["🎲"] * DICE_EACH for player in players})
    for player in players:
        cups[player] = sorted(random.choices(FACES + [STAR], k=DICE_EACH))
        board([cups[player]], player)  # On their own screen, this takes the table's place.
        tell(player, t("Your dice:", "Deine Würfel:"), *cups[player])
    return cups


def bid_until_doubted(player):
    """Gives the last bid, who made it, and who doubts it."""
    higher = list(BIDS)
    bid = ask(player, t("Open the bidding:", "Dein erstes Gebot:"), higher[:8])
    while True:
        print(f"{name(player)}: {bid}")
        higher = higher[higher.index(bid) + 1 :]
        following = player % len(players) + 1
        answer = ask(following, t(f"{bid}? Doubt or raise:", f"{bid}? Zweifle oder erhöhe:"), [BLUFF] + higher[:5])
        if answer == BLUFF:
            return bid, player, following
        bid, player = answer, following


def count_dice(cups, face):
    found = 0
    for player in players:
        found += cups[player].count(face) + cups[player].count(STAR)
    return found


def play_round(opener):
    cups = roll()
    bid, bidder, doubter = bid_until_doubted(opener)
    print(f"💥 {name(doubter)}: {BLUFF}")
    others = [player for player in players if player not in (bidder, doubter)]
    bets = ask_all(t(f"{bid}: what is your bet?", f"{bid}: Was wettest du?"), [TRUE, BLUFF], who=others)
    print(t("Cups up …", "Becher hoch …"))
    show_table(cups)
    time.sleep(3)
    count, face = BIDS[bid]
    found = count_dice(cups, face)
    verdict, winner, loser = (TRUE, bidder, doubter) if found >= count else (BLUFF, doubter, bidder)
    print(t(f"Claimed: {bid}. Found: {found}.", f"Behauptet: {bid}. Gefunden: {found}."), verdict)
    time.sleep(2)
    print(f"🏆 {name(winner)} +3, {name(loser)} -1")
    points[winner] += 3
    points[loser] -= 1
    lucky = [player for player in others if bets[player] == verdict]
    for player in lucky:
        points[player] += 1
    if lucky:
        print(t("Good bet, +1:", "Gut gewettet, +1:"), ", ".join(name(player) for player in lucky))
    show_table(cups)
    time.sleep(5)
    return doubter % len(players) + 1


BIDS = all_bids()
opener = 1
for number in range(1, ROUNDS + 1):
    print(t(f"\n🎲 Round {number} of {ROUNDS}", f"\n🎲 Runde {number} von {ROUNDS}"))
    print(
        t(f"{ALL_DICE} dice are hidden. {STAR} fits any bid.", f"{ALL_DICE} Würfel sind verdeckt. {STAR} passt immer.")
    )
    opener = play_round(opener)
finish(points)
