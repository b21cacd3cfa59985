//! How many words each hangman bot solves, of the built-in ones and of those that it does not know.

use std::collections::BTreeMap;

use parlor_protocol::Object;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::Game;
use crate::bench::{Bench, Error, LEVELS, options, percent_won};
use crate::words::{Dictionaries, Language, List, Playable, ascii, mix};

/// Whether a word, in `ascii` spelling, is of the tenth that the letter patterns are never learnt from.
pub fn is_held_out(word: &str) -> bool {
    word.bytes().fold(0, |hash, letter| mix(hash ^ u64::from(letter))).is_multiple_of(10)
}

pub fn measure(bench: &mut Bench) -> Result<(), Error> {
    let material = bench.material.clone();
    let dictionaries = material.get::<Dictionaries>().map_or(&[][..], |given| &given.0);
    let mut lists = Vec::new();
    for (language, name) in [(Language::En, "English"), (Language::De, "German")] {
        let built_in = List::built_in(language).all().to_vec();
        lists.push((language, "ascii", format!("built-in {name} words"), built_in));
        let Some((_, dictionary)) = dictionaries.iter().find(|given| given.0 == language) else { continue };
        let unknown = unknown(dictionary.clone(), language);
        if unknown.is_empty() {
            return Err(Error::Unusable(format!("The {name} file has no word that the bots do not know.")));
        }
        let unknown: Vec<Playable> = unknown.sample(&mut bench.rng, bench.rounds as usize).cloned().collect();
        lists.push((language, "ascii", format!("unknown {name} words"), unknown.clone()));
        // English is played alike in both spellings.
        if language == Language::De {
            lists.push((language, "natural", format!("unknown {name} words in natural spelling"), unknown));
        }
    }
    for (language, spelling, list, words) in lists {
        let options = options(json!({"kind": "hangman", "language": language, "spelling": spelling}))?;
        for (level, bot) in LEVELS {
            let round = |word| {
                let game = options.deal_item(&Object::of(word), false).and_then(|deal| Game::begin(&deal));
                bench.finish(game.ok_or(Error::Stuck)?, level, level)
            };
            let solved = percent_won(&words.iter().map(round).collect::<Result<Vec<_>, _>>()?);
            bench.report(&format!("hangman, {bot}, {} {list}: solves {solved}", words.len()))?;
        }
    }
    Ok(())
}

/// The words of a dictionary that are neither on the built-in list nor learnt from.
fn unknown(dictionary: Vec<Playable>, language: Language) -> Vec<Playable> {
    let spelled = dictionary.into_iter().filter_map(|entry| Some((ascii::word(entry.word()).ok()?, entry)));
    let mut words: BTreeMap<String, Playable> = spelled.filter(|(word, _)| is_held_out(word)).collect();
    for known in List::built_in(language).all().iter().filter_map(|entry| ascii::word(entry.word()).ok()) {
        words.remove(&known);
    }
    words.into_values().collect()
}

#[test]
fn only_words_that_are_held_out_and_not_built_in_count_as_unknown() {
    let listed = List::built_in(Language::En).all().iter().map(Playable::word);
    let dictionary = listed.flat_map(|word| ["", "ä", "ae", "'s"].map(|end| format!("{word}{end}")));
    let words =
        unknown(dictionary.filter_map(|word| Playable::new(&word, None).ok()).collect(), Language::En);
    assert!((120..200).contains(&words.len()), "a tenth of 1,600, not {}", words.len());
    assert!(words.iter().all(|entry| entry.word().ends_with("ae") && is_held_out(entry.word())));
}
