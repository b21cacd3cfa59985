# title: Stowaway
# title de: Blinder Passagier
# players: 3-12
# icon: 🚢
# about: The whole crew knows the password. One of you only pretends to.
# about: All see eight words. The crew is told which is the password, and the stowaway is not. From 8 players on there are two stowaways.
# about: Everyone gives a clue, twice. Show that you know the password, but do not give it away.
# about: Talk it over, and vote. Crew who point at a stowaway get 2 points.
# about: A stowaway gets 3 points for not being the most suspected (or one of the two), and 2 for guessing the password.
# about de: Die ganze Crew kennt das Passwort. Jemand von euch tut nur so.
# about de: Alle sehen acht Wörter. Die Crew erfährt das Passwort, der blinde Passagier nicht. Ab 8 Personen gibt es zwei.
# about de: Alle geben zweimal einen Hinweis. Zeig, dass du das Passwort kennst, aber verrate es nicht.
# about de: Beratet euch und stimmt ab. Wer aus der Crew auf einen blinden Passagier zeigt, bekommt 2 Punkte.
# about de: Ein blinder Passagier bekommt 3 Punkte, wenn er nicht die meisten Stimmen hat (zu zweit: auch nicht die zweitmeisten), und 2, wenn er das Passwort errät.
import random
import time

# The words of a line are alike, so that one clue can fit several. The lists are model-written.
ENGLISH = [
    "pizza soup pancake salad chocolate cheese popcorn spaghetti",
    "penguin elephant shark cat owl snake horse bee",
    "beach library hospital circus airport farm cinema castle",
    "doctor pilot baker teacher clown farmer detective astronaut",
    "football chess swimming skiing tennis dancing boxing cycling",
    "piano drum violin trumpet guitar flute harp bagpipes",
    "dragon witch giant ghost mermaid vampire robot pirate",
    "mirror fridge pillow candle ladder clock umbrella toothbrush",
]
GERMAN = [
    "Pizza Suppe Pfannkuchen Salat Schokolade Käse Popcorn Spaghetti",
    "Pinguin Elefant Hai Katze Eule Schlange Pferd Biene",
    "Strand Bücherei Krankenhaus Zirkus Flughafen Bauernhof Kino Burg",
    "Ärztin Pilot Bäcker Lehrerin Clown Bauer Detektivin Astronaut",
    "Fußball Schach Schwimmen Skifahren Tennis Tanzen Boxen Radfahren",
    "Klavier Trommel Geige Trompete Gitarre Flöte Harfe Dudelsack",
    "Drache Hexe Riese Gespenst Nixe Vampir Roboter Pirat",
    "Spiegel Kühlschrank Kissen Kerze Leiter Uhr Schirm Zahnbürste",
]
ROUNDS = 3
points = {player: 0 for player in players}


def t(english, german):
    return german if language == "de" else english


def deal_roles(words, password):
    stowaways = random.sample(players, 1 if len(players) < 8 else 2)
    rows = [words[start : start + 2] for start in range(0, len(words), 2)]
    board(rows)
    for player in players:
        if player in stowaways:
            board(rows + [t(["🥷 You are", "A STOWAWAY"], ["🥷 BLINDER", "PASSAGIER"])], player)
            tell(player, t("🥷 You are a stowaway. Blend in!", "🥷 Du bist blinder Passagier. Fall nicht auf!"))
        else:
            board(rows + [["🔑 " + t("Password:", "Passwort:"), password.upper()]], player)
            tell(player, t(f"🔑 The password is “{password}”.", f"🔑 Das Passwort ist „{password}“."))
    return stowaways


def letter_clue(word, words, given):
    """For a bot, or whoever has no idea: a letter of the word that many of the others have too."""
    hints = {t(f"has “{letter}”", f"mit „{letter}“"): letter for letter in word.lower()}
    fresh = [hint for hint in hints if hint not in given]
    fresh.sort(key=lambda hint: len([other for other in words if hints[hint] not in other.lower()]))
    return random.choice(fresh[:3])


def give_clues(prompt, clues, words, in_mind):
    # All are always asked together, so nobody can tell a role from who is being waited for.
    answers = ask_all(prompt, default="")
    print()
    for player in players:
        clues[player].append(answers[player].strip()[:20] or letter_clue(in_mind[player], words, clues[player]))
        print(f"{name(player)}: {', '.join(clues[player])}")
        time.sleep(1)


def vote(clues):
    """Gives whom each player suspects. A choice shows the clues too, so that nobody has to remember them."""
    suspects = {f"{name(player)}: {', '.join(clues[player])}": player for player in players}
    choices = {player: [label for label in suspects if suspects[label] != player] for player in players}
    print(t("🗣️ Talk it over, and vote.", "🗣️ Beratet euch und stimmt ab."))
    answers = ask_all(t("Who is a stowaway?", "Wer ist blinder Passagier?"), choices)
    return {player: suspects[answers[player]] for player in players}


def unmask(stowaways, votes):
    counts = {player: list(votes.values()).count(player) for player in players}
    board([[name(player), "👉" * counts[player]] for player in players if counts[player]])
    print(t("\nThe hold is searched …", "\nDer Laderaum wird durchsucht …"))
    time.sleep(4)
    for stowaway in stowaways:
        more_suspect = [player for player in players if counts[player] > counts[stowaway]]
        if counts[stowaway] > 0 and len(more_suspect) < len(stowaways):
            print(f"🥷 {name(stowaway)}", t("is caught!", "ist erwischt!"))
        else:
            print(f"🥷 {name(stowaway)}", t("slips away! +3", "entwischt! +3"))
            points[stowaway] += 3
        time.sleep(2)
    finders = [player for player in players if player not in stowaways and votes[player] in stowaways]
    for player in finders:
        points[player] += 2
    if finders:
        print(t("Sharp eyes, +2:", "Gut aufgepasst, +2:"), ", ".join(name(player) for player in finders))


def last_chance(stowaways, words, password):
    guesses = ask_all(t("What is the password?", "Wie heißt das Passwort?"), words, who=stowaways)
    for player in stowaways:
        print(name(player), t("guesses:", "rät:"), guesses[player], "✅ +2" if guesses[player] == password else "❌")
        if guesses[player] == password:
            points[player] += 2
    print(t("🔑 The password was:", "🔑 Das Passwort war:"), password)


for number, line in enumerate(random.sample(t(ENGLISH, GERMAN), ROUNDS), 1):
    print(t(f"\n🚢 Voyage {number} of {ROUNDS}", f"\n🚢 Fahrt {number} von {ROUNDS}"))
    print(t("Hint at the password, but do not give it away.", "Deutet das Passwort an, aber verratet es nicht."))
    words = line.split()
    password = random.choice(words)
    stowaways = deal_roles(words, password)
    clues = {player: [] for player in players}
    in_mind = {player: random.choice(words) if player in stowaways else password for player in players}
    give_clues(t("Your clue, in one word:", "Dein Hinweis, in einem Wort:"), clues, words, in_mind)
    give_clues(t("And a second clue:", "Und ein zweiter Hinweis:"), clues, words, in_mind)
    unmask(stowaways, vote(clues))
    last_chance(stowaways, words, password)
    board([[name(player), points[player]] for player in sorted(players, key=lambda player: -points[player])])
    time.sleep(6)
finish(points)
