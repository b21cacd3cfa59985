# title: Magpies
# title de: Elstern
# players: 3-12
# icon: 💎
# about: Everyone plays a card at once. The highest takes the loot, unless it is played twice.
# about: You have the cards 1 to 12, and play each of them once.
# about: Equal cards squabble and get nothing. Of the others, the highest takes the best gem, the next the second best, and so on.
# about: Sometimes the cat comes. It takes 5 points from whoever plays the lowest card, squabbling or not.
# about: Gems that nobody takes stay for the next turn. The most points win.
# about de: Alle legen zugleich eine Karte. Die höchste holt die Beute, wenn sie nicht doppelt liegt.
# about de: Du hast die Karten 1 bis 12 und spielst jede einmal.
# about de: Gleiche Karten zanken sich und gehen leer aus. Von den anderen holt die höchste den besten Stein, die nächste den zweitbesten und so weiter.
# about de: Manchmal kommt die Katze. Sie nimmt allen mit der niedrigsten Karte 5 Punkte, ob sie zanken oder nicht.
# about de: Steine, die niemand holt, bleiben liegen. Die meisten Punkte gewinnen.
import random
import time

TURNS = 12
GEMS_EACH_TURN = 1 + len(players) // 4
CAT_TAKES = 5
hands = {player: list(range(1, TURNS + 1)) for player in players}
points = {player: 0 for player in players}


def t(english, german):
    return german if language == "de" else english


def names(some):
    return ", ".join(name(player) for player in some)


def show_table(cards):
    ranking = sorted(players, key=lambda player: -points[player])
    board([[name(player), f"[{cards.get(player, '?')}]", f"💎 {points[player]}"] for player in ranking])


def show_hands():
    show_table({})
    best = max(points.values())
    for player in players:  # On their own screen, this takes the table's place.
        standing = [t("You", "Du") + f": 💎 {points[player]}", t("Best", "Spitze") + f": 💎 {best}"]
        hand = [str(card) for card in hands[player]]
        board([standing, [" ".join(hand[:6]), " ".join(hand[6:])]], player)


def play_cards(loot):
    """Gives each player's card. The last one needs no choosing."""
    if len(hands[1]) == 1:
        time.sleep(3)
        return {player: hands[player].pop() for player in players}
    cards = ask_all(t(f"Your card for {loot}", f"Deine Karte für {loot}"), hands)
    for player in players:
        hands[player].remove(cards[player])
    return cards


def share_out(gems, cards):
    """From the highest card down. What is taken leaves the list of gems."""
    for card in sorted(set(cards.values()), reverse=True):
        if not gems:
            return
        owners = [player for player in players if cards[player] == card]
        if len(owners) > 1:
            print(f"[{card}] {names(owners)}", t("squabble! 💥", "zanken sich! 💥"))
        else:
            gem = gems.pop(0)
            points[owners[0]] += gem
            print(f"[{card}] {names(owners)}", t("takes", "holt"), f"💎 {gem}")
        show_table(cards)
        time.sleep(1.5)
    if gems:
        print(t("The rest stays for the next turn.", "Der Rest bleibt liegen."))


def pounce(cards):
    lowest = min(cards.values())
    victims = [player for player in players if cards[player] == lowest]
    for player in victims:
        points[player] -= CAT_TAKES
    print(f"[{lowest}] {names(victims)} 🐈 -{CAT_TAKES}")
    show_table(cards)


print(t("The highest card takes the best gem.", "Die höchste Karte holt den besten Stein."))
print(t("Equal cards get nothing.", "Gleiche Karten gehen leer aus."))
cat_turns = random.sample(range(2, TURNS + 1), 4)
gems = []
for turn in range(1, TURNS + 1):
    gems = sorted(gems + random.sample(range(1, 11), GEMS_EACH_TURN), reverse=True)
    loot = "💎 " + ", ".join(str(gem) for gem in gems) + (" 🐈" if turn in cat_turns else "")
    print(t(f"\nTurn {turn} of {TURNS}:", f"\nZug {turn} von {TURNS}:"), loot)
    if turn in cat_turns:
        print(t("The cat lurks for the lowest card!", "Die Katze lauert auf die niedrigste Karte!"))
    show_hands()
    cards = play_cards(loot)
    show_table(cards)
    time.sleep(2)
    share_out(gems, cards)
    if turn in cat_turns:
        pounce(cards)
    time.sleep(3)
finish(points)
