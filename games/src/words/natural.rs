//! The `natural` spelling: a word stays as it is written, and each of its letters belongs to one key.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::flaw::{Flaw, WORD_LENGTH};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Script {
    Latin,
    Greek,
    Cyrillic,
}

impl Script {
    pub fn keys(self) -> &'static str {
        match self {
            Script::Latin => "abcdefghijklmnopqrstuvwxyz",
            Script::Greek => "αβγδεζηθικλμνξοπρστυφχψω",
            Script::Cyrillic => "абвгґдђеєжзиійјклљмнњопрстћуфхцчџшщъыьэюя",
        }
    }

    pub fn of(key: char) -> Option<Script> {
        [Script::Latin, Script::Greek, Script::Cyrillic]
            .into_iter()
            .find(|script| script.keys().contains(key))
    }
}

/// The key that uncovers a character, if any does.
pub fn key(character: char) -> Option<char> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then(|| character.to_ascii_lowercase());
    }
    let lower = character.to_lowercase().next()?;
    let key = match lower.nfd().next()? {
        'и' if lower == 'й' => 'й',
        'ß' => 's',
        'ø' | 'œ' => 'o',
        'æ' => 'a',
        'ł' => 'l',
        'ı' => 'i',
        'đ' | 'ð' => 'd',
        'ħ' => 'h',
        'þ' => 't',
        'ς' => 'σ',
        base => base,
    };
    Script::of(key).map(|_| key)
}

/// Whether trying a key shows this character. With `ligatures`, e shows œ and æ too.
pub fn uncovers(tried: char, character: char, ligatures: bool) -> bool {
    let is_ligature = || character.nfd().next().is_some_and(|base| "œŒæÆ".contains(base));
    key(character) == Some(tried) || (ligatures && tried == 'e' && is_ligature())
}

/// Besides the listed marks, these are the hyphens and apostrophes that word processors put in.
fn is_on_show(character: char) -> bool {
    character.is_ascii_digit() || " -‐‑–'’‘ʼ.,!?¿¡()/".contains(character)
}

/// In NFC, with no space at either end and never two in a row.
pub fn tidy(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// The word as it is kept.
pub fn word(typed: &str) -> Result<String, Flaw> {
    let word = tidy(typed);
    script(&word, *WORD_LENGTH.end()).map(|_| word)
}

/// A guess at a word of this script. It may be twice as long as any word, with each letter spelled out.
pub fn guess(typed: &str, of: Script) -> Result<String, Flaw> {
    let guess = tidy(typed);
    if script(&guess, 2 * WORD_LENGTH.end())? == of { Ok(guess) } else { Err(Flaw::OtherScript) }
}

/// The key that a typed letter means in a word of this script.
pub fn letter(typed: &str, of: Script) -> Result<char, Flaw> {
    let letters: Vec<char> = tidy(typed).chars().filter(|&mark| !is_combining_mark(mark)).collect();
    Flaw::of_count(letters.len(), 1..=1)?;
    let key = key(letters[0]).ok_or_else(|| flaw(letters[0]))?;
    if of.keys().contains(key) { Ok(key) } else { Err(Flaw::OtherScript) }
}

fn script(text: &str, max: usize) -> Result<Script, Flaw> {
    Flaw::of_count(text.chars().count(), 1..=max)?;
    let letters = text.chars().filter(|&character| !is_on_show(character));
    let scripts = letters.map(|letter| key(letter).and_then(Script::of).ok_or_else(|| flaw(letter)));
    match scripts.collect::<Result<Vec<_>, _>>()?[..] {
        [] | [_] => Err(Flaw::TooShort { min: *WORD_LENGTH.start() }),
        [first, ref rest @ ..] if rest.iter().all(|&other| other == first) => Ok(first),
        _ => Err(Flaw::MixedScripts),
    }
}

fn flaw(character: char) -> Flaw {
    match character {
        // One that is left in NFC has no letter to be part of, and would need a gap of its own.
        _ if is_combining_mark(character) => Flaw::Accent,
        _ if character.is_alphabetic() => Flaw::UnknownLetter,
        '0'..='9' => Flaw::Digit,
        '-' => Flaw::Hyphen,
        _ => Flaw::Symbol,
    }
}

/// Whether two texts have the same keys in the same order, where ä may also stand for ae, and so on.
/// `one` may be a pattern, whose gaps stand for any letter.
pub fn same_word(one: &str, other: &str) -> bool {
    let letters = |text: &str| -> Vec<char> {
        text.to_lowercase().chars().filter(|&letter| letter == '_' || key(letter).is_some()).collect()
    };
    let (one, other) = (letters(one), letters(other));
    // Playable `[i][j]` says whether the first `i` letters of one can match the first `j` of the other.
    let mut matches = vec![vec![false; other.len() + 2]; one.len() + 2];
    matches[0][0] = true;
    for (i, &letter) in one.iter().enumerate() {
        for (j, &other_letter) in other.iter().enumerate() {
            if matches[i][j] && stands_for(letter, key(other_letter)) {
                matches[i + 1][j + 1] = true;
                matches[i + 1][j + 2] |= is_spelled_out(letter, &other[j..]);
                matches[i + 2][j + 1] |= is_spelled_out(other_letter, &one[i..]);
            }
        }
    }
    matches[one.len()][other.len()]
}

fn stands_for(letter: char, wanted: Option<char>) -> bool {
    letter == '_' || key(letter) == wanted
}

/// Whether the text begins with the two letters that this one may be written as.
fn is_spelled_out(letter: char, text: &[char]) -> bool {
    let &[first, second, ..] = text else { return false };
    [("_äæ", 'a', 'e'), ("_öœ", 'o', 'e'), ("_ü", 'u', 'e'), ("_ß", 's', 's')].into_iter().any(
        |(letters, a, b)| {
            letters.contains(letter) && stands_for(first, Some(a)) && stands_for(second, Some(b))
        },
    )
}
