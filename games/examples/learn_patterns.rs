//! Learns a language's letter patterns for the hangman bots. It reads a word on each line of its input, and writes
//! the table that `src/hangman/bot/patterns.rs` describes and reads. `words/learn` runs it on the right words.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};

use parlor_games::hangman::bench::is_held_out;
use parlor_games::words::{Playable, ascii, natural};

const EDGE: u8 = 27;
/// A letter and the four before it.
const LONGEST: usize = 5;
/// The words weigh this much together, so that the table is about as large whatever their number.
const TOTAL_WEIGHT: f64 = 45_000.0;
/// So much of each pattern's count is handed down to the next shorter pattern, as in Kneser-Ney smoothing.
/// A pattern that is left with nothing needs no entry.
const DISCOUNT: f64 = 1.0;

/// By pattern, which is a context and then a letter.
type Counts = BTreeMap<Vec<u8>, f64>;

fn main() -> io::Result<()> {
    let mut counts = count(&spellings(&io::read_to_string(io::stdin())?));
    let mut entries = Vec::new();
    let mut handed_down = Counts::new();
    while let Some(mut of_length) = counts.pop() {
        for (pattern, count) in std::mem::take(&mut handed_down) {
            *of_length.entry(pattern).or_default() += count;
        }
        let mut totals = BTreeMap::<&[u8], f64>::new();
        for (pattern, count) in &of_length {
            *totals.entry(context(pattern)).or_default() += count;
            *handed_down.entry(pattern[1..].to_vec()).or_default() += count.min(DISCOUNT);
        }
        for (pattern, count) in &of_length {
            entries.extend(entry(pattern, (count - DISCOUNT).max(0.0) / totals[context(pattern)]));
        }
    }
    entries.sort_unstable();
    let mut output = BufWriter::new(io::stdout());
    entries.iter().try_for_each(|entry| output.write_all(&entry.to_le_bytes()))?;
    output.flush()
}

/// The keys of each word that is not held out, in both spellings: `fuesse` and `fuse`.
fn spellings(text: &str) -> BTreeSet<[String; 2]> {
    let both = |line: &str| {
        let ascii = ascii::word(line).ok().filter(|_| Playable::new(line, None).is_ok())?;
        (!is_held_out(&ascii)).then(|| [ascii, line.chars().filter_map(natural::key).collect()])
    };
    text.lines().filter_map(both).collect()
}

/// The patterns of 1 symbol, of 2, and so on. Each letter counts for the longest pattern that it ends.
fn count(words: &BTreeSet<[String; 2]>) -> Vec<Counts> {
    let mut counts = vec![Counts::new(); LONGEST];
    let weight = TOTAL_WEIGHT / (2 * words.len()) as f64;
    for word in words.iter().flatten() {
        let letters = word.bytes().map(|letter| letter - b'a' + 1);
        let symbols: Vec<u8> = [EDGE].into_iter().chain(letters).chain([EDGE]).collect();
        for end in 2..=symbols.len() {
            let pattern = &symbols[end.saturating_sub(LONGEST)..end];
            *counts[pattern.len() - 1].entry(pattern.to_vec()).or_default() += weight;
        }
    }
    counts
}

fn context(pattern: &[u8]) -> &[u8] {
    &pattern[..pattern.len() - 1]
}

/// It rounds down, so that the shares of a context never add up to 1.
fn entry(pattern: &[u8], share: f64) -> Option<u32> {
    let root = (128.0 * share.sqrt()) as u32;
    (root > 0).then(|| pattern.iter().fold(0, |bits, &symbol| bits << 5 | u32::from(symbol)) << 7 | root)
}
