//! The built-in lists, and the order in which a room draws from a list.

use crate::words::Language;
use serde_json::json;

use super::{List, Playable, WordCursor, WordLists};
use crate::tests::script::seeded;

/// The cursor is stored and read again after each draw, as if the server had restarted.
fn draws(len: usize, count: usize, seed: u64) -> Vec<usize> {
    let (mut stored, rng) = (json!(WordCursor::default()), &mut seeded(seed));
    let draw = |_| {
        let mut cursor: WordCursor = serde_json::from_value(stored.take()).unwrap();
        let index = cursor.next(len, rng).unwrap();
        stored = json!(cursor);
        index
    };
    (0..count).map(draw).collect()
}

#[test]
fn each_built_in_list_has_a_thousand_words_that_both_spellings_can_write_and_none_twice() {
    let sources = [include_str!("../../words/en.txt"), include_str!("../../words/de.txt")];
    for (language, source) in [Language::En, Language::De].into_iter().zip(sources) {
        let words = WordLists::own(List::built_in(language).all().iter().cloned());
        let count = words.list(language, Default::default()).all().len();
        assert!(count >= 1000);
        assert_eq!(count, source.lines().count());
    }
}

#[test]
fn words_are_duplicates_if_only_their_case_or_apostrophe_differs() {
    let key = |word| Playable::new(word, None).unwrap().key();
    assert_eq!(key("L’École"), key(" l'e\u{301}cole"));
    assert_ne!(key("schon"), key("schön"));
}

#[test]
fn a_room_draws_no_word_twice_until_it_has_had_all_and_never_twice_in_a_row() {
    for len in (1..=70).chain([1602]) {
        let drawn = draws(len, 6 * len, len as u64);
        assert!(len == 1 || drawn.windows(2).all(|pair| pair[0] != pair[1]), "{len} words");
        for pass in drawn.chunks(len) {
            let mut pass = pass.to_vec();
            pass.sort_unstable();
            assert_eq!(pass, Vec::from_iter(0..len));
        }
    }
}

#[test]
fn each_room_and_each_pass_has_its_own_order() {
    let drawn = draws(20, 40, 0);
    assert_ne!(drawn[..20], drawn[20..]);
    let mut first = [0; 20];
    (0..2000).for_each(|seed| first[draws(20, 1, seed)[0]] += 1);
    assert!(first.iter().all(|count| (60..140).contains(count)), "{first:?}");
}

#[test]
fn a_stored_cursor_goes_on_in_the_same_order() {
    let mut cursor: WordCursor = serde_json::from_value(json!({"salt": 7, "drawn": 3})).unwrap();
    assert_eq!([(); 5].map(|()| cursor.next(20, &mut seeded(0)).unwrap()), [15, 4, 7, 16, 14]);
    assert_eq!(cursor.next(0, &mut seeded(0)), None);
}
