//! What does not count in an answer, and the ways in which a solution may be written.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Each subset of so many brackets is a way to write the solution. Any further ones go with the last.
const MOST_BRACKETS: usize = 4;
/// Far more than any real solution has. It bounds the work that a list can cause.
const MOST_FORMS: usize = 32;
const PUNCTUATION: &str = ".,:;!?¿¡\"'«»„“”‹›。、「」『』،؛؟।";

pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character)
}

/// Texts that differ only in case, spaces, punctuation, vowel marks or the look of a sign have the same plain form.
pub fn plain(text: &str, keeps_case: bool) -> String {
    let signs = signs(text, keeps_case);
    let mut plain = String::new();
    let mut has_gap = false;
    for (at, &sign) in signs.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |at| signs[at]);
        let after = signs.get(at + 1).copied().unwrap_or(' ');
        let next = signs[at + 1..].iter().copied().find(|sign| !sign.is_whitespace()).unwrap_or(' ');
        let kept = match sign {
            '(' | ')' | '[' | ']' => continue,
            ',' | '.' | '٫' if after.is_numeric() && !is_letter(before) => Some('.'),
            ':' if before.is_numeric() && after.is_numeric() => Some(sign),
            '\'' if is_letter(before) && is_letter(next) => Some(sign),
            '-' => next.is_numeric().then_some(sign),
            _ => Some(sign).filter(|&sign| !sign.is_whitespace() && !PUNCTUATION.contains(sign)),
        };
        if let Some(sign) = kept {
            plain.extend(plain.chars().last().filter(|&last| has_gap && needs_gap(last, sign)).map(|_| ' '));
            plain.push(sign);
        }
        has_gap = kept.is_none();
    }
    // A solution may be nothing but punctuation.
    if plain.is_empty() { signs.into_iter().filter(|sign| !sign.is_whitespace()).collect() } else { plain }
}

/// With one of each set of signs that look alike, and without the marks that only learners' books print.
fn signs(text: &str, keeps_case: bool) -> Vec<char> {
    let text = text.replace(['´', '`', '’', '‘', 'ʼ', '′'], "'").nfkc().collect::<String>();
    let text =
        if keeps_case { text } else { text.to_lowercase().replace('ς', "σ").replace("i\u{307}", "i") };
    let mut signs: Vec<char> = Vec::new();
    for sign in text.chars() {
        let follows_cyrillic = signs.last().is_some_and(|last| ('\u{400}'..='\u{4ff}').contains(last));
        match sign {
            '\u{300}' | '\u{301}' if follows_cyrillic => {}
            '\u{591}'..='\u{5c7}' | '\u{610}'..='\u{6ed}' if is_combining_mark(sign) => {}
            '\u{640}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}' => {}
            '−' | '\u{2010}'..='\u{2015}' | '\u{5be}' => signs.push('-'),
            '\u{2044}' => signs.push('/'),
            sign => signs.push(sign),
        }
    }
    signs
}

/// Chinese, Japanese and Korean, from U+2E80 on, are read alike with and without spaces.
fn needs_gap(one: char, other: char) -> bool {
    let both = |holds: fn(char) -> bool| holds(one) && holds(other);
    both(|sign| is_letter(sign) && sign < '\u{2e80}') || both(char::is_numeric)
}

/// The plain forms that are right for this solution: all of it, and each of its alternatives, with or without what
/// is in brackets.
pub fn forms(solution: &str, keeps_case: bool) -> Vec<String> {
    let mut texts = split(solution, |sign, is_spaced| ";；؛".contains(sign) || sign == '/' && is_spaced);
    texts.insert(0, solution);
    let ways = texts.into_iter().flat_map(with_and_without_brackets).take(MOST_FORMS);
    let mut forms: Vec<_> =
        ways.map(|text| plain(&text, keeps_case)).filter(|form| !form.is_empty()).collect();
    forms.sort_unstable();
    forms.dedup();
    forms
}

/// A pupil may set several answers apart in any way.
pub fn parts(typed: &str) -> Vec<&str> {
    split(typed, |sign, _| ";；؛/,，،、".contains(sign))
}

/// At the signs that `parts_it`, but neither within brackets nor within a number such as `1/2` or `3,5`.
fn split(text: &str, parts_it: impl Fn(char, bool) -> bool) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0_u32);
    for (at, sign) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + sign.len_utf8()..]);
        let is_in_number = sign != ';'
            && before.trim_end().ends_with(char::is_numeric)
            && after.trim_start().starts_with(char::is_numeric);
        depth = (depth + u32::from("([（".contains(sign))).saturating_sub(")]）".contains(sign).into());
        if depth == 0 && !is_in_number && parts_it(sign, before.ends_with(' ') || after.starts_with(' ')) {
            parts.push(&text[start..at]);
            start = at + sign.len_utf8();
        }
    }
    parts.push(&text[start..]);
    parts.retain(|part| !part.trim().is_empty());
    parts
}

/// In `2(x+1)` the brackets belong to the solution, so what is left without them must have a letter.
fn with_and_without_brackets(text: &str) -> Vec<String> {
    let pieces: Vec<&str> = text.split(['(', ')', '[', ']', '（', '）']).collect();
    let brackets = (pieces.len() / 2).min(MOST_BRACKETS);
    let without = |left_out: usize| {
        let is_kept = |at: usize| at.is_multiple_of(2) || left_out >> (at / 2).min(brackets - 1) & 1 == 0;
        pieces.iter().enumerate().filter(|&(at, _)| is_kept(at)).map(|(_, &piece)| piece).collect::<String>()
    };
    let is_closed = !pieces.len().is_multiple_of(2);
    let shorter =
        (1..1 << brackets).filter(|_| is_closed).map(without).filter(|text| text.contains(is_letter));
    [text.to_owned()].into_iter().chain(shorter).collect()
}
