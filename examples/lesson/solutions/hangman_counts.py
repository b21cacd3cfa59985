"""Exercise 6: guess the letter that most of the words which still fit have. It needs words.txt beside it."""

from collections import Counter
from pathlib import Path

import parlor

WORDS = Path(__file__).with_name("words.txt").read_text(encoding="utf-8").lower().split()


def fits(word: str, pattern: str, tried: str) -> bool:
    """Whether the word would look like the pattern after these guesses."""
    return pattern.lower() == "".join(letter if letter in tried else "_" for letter in word)


def choose(game: parlor.Game) -> object:
    fitting = [word for word in WORDS if fits(word, game.pattern, game.letters)]
    # If the word is not on our list, all words together still tell which letters are common.
    counts = Counter(letter for word in fitting or WORDS for letter in set(word))
    return max(game.legal, key=lambda letter: counts[letter])


if __name__ == "__main__":
    parlor.practise(choose, "http://localhost:7275", "hangman", language="en")
