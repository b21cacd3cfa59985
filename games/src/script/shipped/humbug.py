# title: Humbug
# title de: Humbug
# players: 3-12
# icon: 📖
# about: Invent a meaning for a rare word, and fool the table with it.
# about: Everyone makes up a short meaning for a real word. Then all of them are shown, mixed with the true one.
# about: Finding the true one gets 2 points. You get 1 for each player who falls for yours.
# about de: Erfinde eine Bedeutung für ein seltenes Wort, und leg die anderen damit herein.
# about de: Alle denken sich eine kurze Bedeutung für ein echtes Wort aus. Dann wird die wahre daruntergemischt.
# about de: Wer die wahre findet, bekommt 2 Punkte. Für jeden, der auf deine hereinfällt, bekommst du 1.
import random
import time

# An English word and a German one on each line. The list is model-written.
WORDS = """borborygmus: rumbling noise in the belly | Pinge: Mulde über einem eingestürzten Bergwerk
ferrule: metal cap on the tip of an umbrella | Gewaff: Eckzähne eines Wildschweins
philtrum: groove between nose and lip | Sasse: Ruheplatz eines Hasen
tittle: dot on the letter i | Kobel: Nest eines Eichhörnchens
muntin: strip between two window panes | Dolle: Halterung für ein Ruder
snood: flap of skin over a turkey's beak | Ducht: Sitzbank in einem Boot
gnomon: pointer of a sundial | Pütz: Eimer auf einem Schiff
dottle: tobacco left in a pipe after smoking | dengeln: eine Sense mit dem Hammer schärfen
fipple: plug in the mouthpiece of a recorder | Kumpf: Behälter für einen Wetzstein
spraint: otter droppings | Hippe: Messer mit gebogener Klinge
smeuse: gap in a hedge that animals run through | Kummet: gepolsterter Halsring für Zugpferde
pogonotomy: cutting a beard | Zeidler: jemand, der im Wald Honig sammelt
nurdle: tiny pellet of plastic | Punze: Innenfläche eines Buchstabens
quern: hand mill for grain | Vibrisse: Schnurrhaar
grimalkin: old female cat | Malepartus: Fuchsbau
firkin: small barrel | Speigatt: Loch, durch das Wasser vom Deck abläuft
costermonger: someone who sells fruit from a cart | Kaue: Umkleideraum im Bergwerk
zarf: holder for a hot cup | Gezähe: Werkzeug der Bergleute
ullage: empty space at the top of a bottle | Hutzel: getrocknete Birne
pandiculation: stretching and yawning | Schurrmurr: wertloser Krempel
gongoozler: someone who idly watches canal boats | Pardune: Seil, das einen Mast stützt
leveret: young hare | Quese: Blase an Hand oder Fuß
drey: squirrel's nest | Wiemen: Schlafstange für Hühner
thole: pin that holds an oar in place | Glabella: Stelle zwischen den Augenbrauen
kerf: slit made by a saw | Zagel: Schwanz
noctule: kind of large bat | Beitel: Stemmeisen für Holz"""
ROUNDS = 4 if len(players) <= 6 else 3
points = {player: 0 for player in players}


def t(english, german):
    return german if language == "de" else english


def tidy(text):
    """Capitals, an article or a full stop would tell who wrote a meaning."""
    words = text[:80].lower().strip(" .!?").split()
    if len(words) > 1 and words[0] in t("a an the", "ein eine einen der die das").split():
        words = words[1:]
    return " ".join(words)


def names(some):
    return ", ".join(name(player) for player in some)


def show_points():
    board([[name(player), points[player]] for player in sorted(players, key=lambda player: -points[player])])


def collect(word, truth, decoys):
    """Gives the authors of each meaning. Those who write the same share it."""
    authors = {truth: []}
    print(t("✍️ Make it short and believable.", "✍️ Kurz und glaubhaft soll es sein."))
    written = ask_all(t(f"Invent a meaning for “{word}”:", f"Erfinde eine Bedeutung für „{word}“:"), default=False)
    for player in players:
        if written[player] is False:  # A bot has no ideas, so it borrows the meaning of another word.
            written[player] = random.choice(decoys)[1]
        if tidy(written[player]):
            authors.setdefault(tidy(written[player]), []).append(player)
    while len(authors) < 5:  # The meanings of other words fill up a short list.
        authors.setdefault(tidy(random.choice(decoys)[1]), [])
    return authors


def reveal(meaning, authors, believers):
    print(f"\n• {meaning}\n👉 {names(believers)}")
    time.sleep(3)
    liars = ", ".join(f"{name(player)} +{len(believers)}" for player in authors)
    print("🤥 Humbug!", liars or t("That one was the game’s own.", "Das kam vom Spiel selbst."))
    for player in authors:
        points[player] += len(believers)
    time.sleep(2)


def play_round(word, truth, decoys):
    authors = collect(word, truth, decoys)
    meanings = sorted(authors)
    print("\n".join("• " + meaning for meaning in meanings))
    voters = [player for player in players if player not in authors[truth]]
    choices = {player: [meaning for meaning in meanings if player not in authors[meaning]] for player in voters}
    votes = ask_all(t(f"What is “{word}”?", f"Was heißt „{word}“?"), choices, who=voters) if voters else {}
    for meaning in meanings:
        believers = [player for player in voters if votes[player] == meaning]
        if believers and meaning != truth:
            reveal(meaning, authors[meaning], believers)
    finders = authors[truth] + [player for player in voters if votes[player] == truth]
    print(f"\n✅ {word}: {truth}\n" + (f"+2: {names(finders)}" if finders else t("Nobody knew!", "Keiner wusste es!")))
    for player in finders:
        points[player] += 2


entries = [line.split(" | ")[t(0, 1)].split(": ") for line in WORDS.splitlines()]
random.shuffle(entries)
for number in range(ROUNDS):
    word, truth = entries[number]
    board([[f"📖 {word}"]])
    print(t(f"\nWord {number + 1} of {ROUNDS}: {word}", f"\nWort {number + 1} von {ROUNDS}: {word}"))
    play_round(word, tidy(truth), entries[ROUNDS:])
    show_points()
    time.sleep(6)
finish(points)
