//! Whether an answer is right, almost right or wrong, and where it differs from the solution.

use parlor_protocol::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::spelling::{is_letter, parts, plain};

/// In a shorter run of letters, one slip too often makes another word.
const SHORTEST_WITH_SLIP: usize = 6;
const UMLAUTS: [(char, &str); 3] = [('ä', "ae"), ('ö', "oe"), ('ü', "ue")];
/// Letters that Unicode does not take apart, as they are typed without their key.
const STROKES: [(char, &str); 8] =
    [('ß', "ss"), ('œ', "oe"), ('æ', "ae"), ('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('\'', "")];

/// A plain form, made ready to be compared with thousands of others.
pub struct Form {
    pub text: String,
    letters: Vec<char>,
    /// With ä as a, and with ä as ae.
    unaccented: [String; 2],
}

impl Form {
    pub fn new(text: String) -> Self {
        let unaccented = [unaccented(&text), unaccented(&replaced(&text, &UMLAUTS))];
        Self { letters: text.chars().collect(), unaccented, text }
    }

    pub fn is_almost(&self, right: &Form) -> bool {
        self.unaccented.iter().zip(&right.unaccented).any(|(one, other)| one == other)
            || is_slip(&self.letters, &right.letters)
    }
}

fn replaced(text: &str, pairs: &[(char, &str)]) -> String {
    pairs.iter().fold(text.to_owned(), |text, &(from, to)| text.replace(from, to))
}

fn unaccented(text: &str) -> String {
    replaced(text, &STROKES).nfd().filter(|mark| !('\u{300}'..='\u{331}').contains(mark)).collect()
}

/// One letter too many, too few, wrong, or swapped with the next.
fn is_slip(typed: &[char], right: &[char]) -> bool {
    if typed.len().abs_diff(right.len()) > 1 {
        return false;
    }
    let start = typed.iter().zip(right).take_while(|(one, other)| one == other).count();
    let ends = typed[start..].iter().rev().zip(right[start..].iter().rev());
    let end = ends.take_while(|(one, other)| one == other).count();
    let (got, wanted) = (&typed[start..typed.len() - end], &right[start..right.len() - end]);
    let is_one = got.len() <= 1 && wanted.len() <= 1
        || matches!((got, wanted), ([first, second], [one, other]) if (first, second) == (other, one));
    let run = || {
        right[..start].iter().rev().take_while(|&&sign| is_letter(sign)).count()
            + right[start..].iter().take_while(|&&sign| is_letter(sign)).count()
    };
    is_one && got.iter().chain(wanted).all(|&sign| is_letter(sign)) && run() >= SHORTEST_WITH_SLIP
}

/// `rivals` are the plain forms of other entries that would pass for a slip.
pub fn mark(typed: &str, right: &[Form], rivals: &[String], exact: bool) -> Verdict {
    let one = |text: &str| match Form::new(plain(text, exact)) {
        typed if right.iter().any(|form| form.text == typed.text) => Verdict::Right,
        typed if exact || rivals.contains(&typed.text) => Verdict::Wrong,
        typed if right.iter().any(|form| typed.is_almost(form)) => Verdict::Almost,
        _ => Verdict::Wrong,
    };
    // Each of several answers must be right, or a pupil could list every guess.
    one(typed).max(parts(typed).into_iter().map(one).min().unwrap_or(Verdict::Wrong))
}

/// Both texts in pieces, each with whether the other text lacks it.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    pub given: Vec<(String, bool)>,
    pub solution: Vec<(String, bool)>,
}

/// By the longest sequence of letters that both have.
pub fn difference(given: &str, solution: &str, exact: bool) -> Difference {
    let (one, other) = (letters(given), letters(solution));
    let is_same =
        |i: usize, j: usize| one[i] == other[j] || !exact && one[i].to_lowercase() == other[j].to_lowercase();
    let mut shared = vec![vec![0_u16; other.len() + 1]; one.len() + 1];
    for (i, j) in (0..one.len()).rev().flat_map(|i| (0..other.len()).rev().map(move |j| (i, j))) {
        shared[i][j] =
            if is_same(i, j) { shared[i + 1][j + 1] + 1 } else { shared[i + 1][j].max(shared[i][j + 1]) };
    }
    let (mut found, mut i, mut j) = (Difference::default(), 0, 0);
    while i < one.len() || j < other.len() {
        let is_shared = i < one.len() && j < other.len() && is_same(i, j);
        let is_given = j == other.len() || i < one.len() && shared[i + 1][j] >= shared[i][j + 1];
        if is_shared || is_given {
            push(&mut found.given, &one[i], !is_shared);
            i += 1;
        }
        if is_shared || !is_given {
            push(&mut found.solution, &other[j], !is_shared);
            j += 1;
        }
    }
    found
}

/// Each with its marks.
fn letters(text: &str) -> Vec<String> {
    let signs: Vec<char> = text.chars().collect();
    signs.chunk_by(|_, &next| is_combining_mark(next)).map(String::from_iter).collect()
}

fn push(pieces: &mut Vec<(String, bool)>, letter: &str, differs: bool) {
    match pieces.last_mut().filter(|last| last.1 == differs) {
        Some(last) => last.0 += letter,
        None => pieces.push((letter.into(), differs)),
    }
}
