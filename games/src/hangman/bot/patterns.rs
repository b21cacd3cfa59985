//! A language's letter patterns: how likely each letter is after the few before it. They tell which letters suit
//! the gaps of a word that is on no list.
//!
//! `words/learn` makes the tables, and they are read where they lie in the program, so they take no memory until
//! a bot plays. A table is a sorted list of 32-bit little-endian entries. From its highest bits, an entry has:
//!
//! - 20 bits of context: up to four symbols, padded with zeros in front;
//! - 5 bits for the symbol that follows, where a to z are 1 to 26, and 27 is the edge of a word;
//! - 7 bits for the square root of that symbol's share of the chance, in 128ths.
//!
//! What a context's shares leave over is divided as by the next shorter context.

use crate::words::Language;

use super::estimate::Estimate;
use crate::words::natural;

const EDGE: usize = 27;
const SYMBOLS: usize = 28;
const LONGEST_CONTEXT: u32 = 4;

pub(super) struct Patterns {
    entries: &'static [[u8; 4]],
}

/// The chance of some ways to fill the gaps so far.
#[derive(Clone, Copy, Default)]
struct Fillings {
    all: f32,
    /// Of those among them that have each symbol.
    with: [f32; SYMBOLS],
}

impl Fillings {
    /// Adds the `earlier` fillings, each followed by a symbol that has this chance.
    fn add(&mut self, earlier: &Fillings, symbol: usize, chance: f32) {
        let with_symbol = self.with[symbol] + earlier.all * chance;
        for (sum, with) in self.with.iter_mut().zip(&earlier.with) {
            *sum += with * chance;
        }
        self.with[symbol] = with_symbol;
        self.all += earlier.all * chance;
    }
}

impl Patterns {
    pub fn of(language: Language) -> Self {
        let table: &[u8] = match language {
            Language::De => include_bytes!("../../../words/de.patterns"),
            _ => include_bytes!("../../../words/en.patterns"),
        };
        Self { entries: table.as_chunks().0 }
    }

    /// Sums over the ways to fill the gaps of a Latin `pattern` with `untried` keys, from left to right. From
    /// each letter to the next, only the `followed` likeliest contexts are kept.
    pub fn estimate(&self, pattern: &str, untried: &[char], followed: usize) -> Estimate {
        let untried: Vec<usize> = untried.iter().copied().map(symbol).collect();
        let mut by_context = vec![(EDGE as u32, Fillings { all: 1.0, ..Fillings::default() })];
        let (mut likelihood, mut total) = (1.0, 1.0);
        for place in places(pattern) {
            let symbols = if place.is_some() { place.as_slice() } else { &untried };
            by_context = self.extend(&by_context, symbols, total);
            if by_context.len() > followed {
                by_context.select_nth_unstable_by(followed, |a, b| b.1.all.total_cmp(&a.1.all));
                by_context.truncate(followed);
            }
            total = by_context.iter().map(|(_, fillings)| fillings.all).sum();
            likelihood *= f64::from(total);
        }
        let with = |symbol: usize| by_context.iter().map(|(_, fillings)| fillings.with[symbol]).sum::<f32>();
        let chances = untried.iter().map(|&symbol| f64::from(with(symbol) / total)).collect();
        Estimate { likelihood, chances }
    }

    /// Puts each of the symbols after each of the fillings. Their chances are divided by their `total`, which keeps
    /// those of a long word from vanishing.
    fn extend(&self, by_context: &[(u32, Fillings)], symbols: &[usize], total: f32) -> Vec<(u32, Fillings)> {
        let kept = if symbols == [EDGE] { 0 } else { LONGEST_CONTEXT - 1 };
        let look_up = |&(context, fillings)| {
            let (chances, known) = self.after(context);
            (last(kept, known), chances, fillings)
        };
        let mut earlier: Vec<_> = by_context.iter().map(look_up).collect();
        earlier.sort_unstable_by_key(|&(end, ..)| end);
        let mut extended = Vec::with_capacity(earlier.len() * symbols.len());
        // Fillings that end alike have the same future, so they become one.
        for alike in earlier.chunk_by(|a, b| a.0 == b.0) {
            for &symbol in symbols {
                let mut sum = Fillings::default();
                for (_, chances, fillings) in alike {
                    sum.add(fillings, symbol, chances[symbol] / total);
                }
                extended.push((alike[0].0 << 5 | symbol as u32, sum));
            }
        }
        extended
    }

    /// The chance of each symbol after a context, and the longest end of that context which the table has.
    fn after(&self, context: u32) -> ([f32; SYMBOLS], u32) {
        let (mut chances, mut left_over, mut known) = ([0.0; SYMBOLS], 1.0, 0);
        for length in (0..=(u32::BITS - context.leading_zeros()).div_ceil(5)).rev() {
            let (end, to_share) = (last(length, context), left_over);
            let first = self.entries.partition_point(|&entry| u32::from_le_bytes(entry) >> 12 < end);
            let entries = self.entries[first..].iter().map(|&entry| u32::from_le_bytes(entry));
            for entry in entries.take_while(|entry| entry >> 12 == end) {
                let share = to_share * ((entry & 127) as f32 / 128.0).powi(2);
                chances[(entry >> 7 & 31) as usize] += share;
                left_over -= share;
                known = known.max(end);
            }
        }
        (chances.map(|chance| chance + left_over / EDGE as f32), known)
    }
}

/// The symbols of a pattern, with `None` for a gap. Whatever is no letter parts two words.
fn places(pattern: &str) -> impl Iterator<Item = Option<usize>> {
    let words = pattern.split(|shown| shown != '_' && natural::key(shown).is_none());
    let letters = |word| str::chars(word).map(|shown| natural::key(shown).map(symbol));
    words.filter(|word| !word.is_empty()).flat_map(move |word| letters(word).chain([Some(EDGE)]))
}

fn symbol(key: char) -> usize {
    if key.is_ascii_lowercase() { key as usize - 'a' as usize + 1 } else { EDGE }
}

/// The last `length` symbols of a context.
fn last(length: u32, context: u32) -> u32 {
    context & ((1 << (5 * length)) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_are_sorted_and_small_and_every_symbol_has_a_chance_in_every_context() {
        let tables = [Language::En, Language::De].map(Patterns::of);
        assert!(tables.iter().map(|table| size_of_val(table.entries)).sum::<usize>() < 1_000_000);
        for table in tables {
            let entries: Vec<u32> = table.entries.iter().map(|&entry| u32::from_le_bytes(entry)).collect();
            assert!(entries.len() > 10_000 && entries.is_sorted());
            for context in entries.iter().map(|entry| entry >> 12) {
                let chances = &table.after(context).0[1..];
                assert!(chances.iter().all(|&chance| chance > 0.0), "{context:x}");
                assert!((chances.iter().sum::<f32>() - 1.0).abs() < 1e-4, "{context:x}");
            }
        }
    }

    #[test]
    fn the_estimate_is_the_sum_over_every_filling() {
        let (patterns, untried) = (Patterns::of(Language::En), ['a', 'e', 'o', 't']);
        let likelihood = |word: String| patterns.estimate(&word, &[], 1).likelihood;
        let fillings = untried.iter().flat_map(|&one| untried.map(|other| [one, other]));
        let fillings: Vec<_> = fillings.map(|[a, b]| ([a, b], likelihood(format!("br{a}{b}d")))).collect();
        let all: f64 = fillings.iter().map(|(_, chance)| chance).sum();

        let estimate = patterns.estimate("br__d", &untried, 16);
        assert!((estimate.likelihood / all - 1.0).abs() < 1e-4);
        for (key, chance) in untried.iter().zip(estimate.chances) {
            let with = fillings.iter().filter(|(keys, _)| keys.contains(key)).map(|(_, chance)| chance);
            assert!((with.sum::<f64>() / all - chance).abs() < 1e-4, "{key}");
        }
    }
}
