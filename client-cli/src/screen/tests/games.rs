//! The games' options, and how a round's end is told.

use crossterm::event::KeyCode;
use serde_json::{Value, json};

use super::behaviour::{at, moved};
use super::scenes::{card, coins, finished, hangman, home, long_hand, natural, setting, with};
use super::{NOON, Player, Venue};
use crate::text::{IN_ENGLISH, IN_GERMAN};

#[test]
fn a_guess_that_cannot_fit_is_not_sent_and_stays_in_its_field() {
    for guess in ["you are all stupid", "gross", "grossee"] {
        let mut player = at(hangman(json!({}))).types(guess).types("\n");
        assert!(player.sent().is_empty() && player.screen().contains("it has 7 letters"), "{guess}");
        assert!(player.screen().contains(guess));
    }
    assert_eq!(moved(at(hangman(json!({}))).types("Größe\n"))["word"], "Größe");
    assert_eq!(moved(at(natural("F_ß_", json!({}))).types("fuesse\n"))["word"], "fuesse");
}

#[test]
fn an_accented_letter_counts_as_found_and_a_withheld_word_is_told_without_its_text() {
    let after = |action: Value| {
        let recent = json!({ "turn": 8, "recent": [{ "turn": 7, "seat": 1, "action": action }] });
        let room = natural("É____", json!({ "letters": "e" }));
        at(room.clone()).hears(with(room, recent)).screen()
    };
    let screen = after(json!({ "kind": "letter", "letter": "e" }));
    assert!(screen.contains("“e”: right") && screen.contains("[E]"), "{screen}");
    assert!(after(json!({ "kind": "word", "word": "***" })).contains("Ada guesses a word: wrong."));
    assert_eq!(moved(at(natural("_о____", json!({}))).clicks(" Ж "))["letter"], "ж");
}

#[test]
fn the_setter_sees_the_word_only_on_request_before_and_after_sending_it() {
    let mut player = at(setting()).types("Größe = size\x12");
    assert!(player.screen().contains("Größe = size") && player.screen().contains("“groesse”, with 7"));
    player = player.types("\n");
    assert_eq!(player.sent()[0]["action"], json!({ "kind": "set_word", "word": "Größe", "clue": "size" }));
    player = player.hears(with(hangman(json!({ "setter": 1 })), json!({ "turn": 8, "to_move": 2 })));
    assert!(!player.screen().contains("Größe"));
    player = player.types("\x12");
    assert!(player.screen().contains("Größe"));
    player.app.tick(NOON + 4000);
    assert!(!player.screen().contains("Größe"));
}

#[test]
fn a_long_phrase_and_its_clue_are_whole_on_the_screen() {
    let clue = format!("{} end", "word ".repeat(23));
    let screen = at(natural(&["_________"; 8].join(" "), json!({ "clue": clue }))).screen();
    assert_eq!((screen.matches('_').count(), screen.matches("word ").count()), (72, 24), "{screen}");
    assert!(screen.contains(" end") && screen.contains("Q   W"), "{screen}");
}

#[test]
fn the_ending_names_the_word_as_written_and_whose_points_they_are() {
    let end = hangman(json!({ "word": "fuesse", "written": "Füße", "points": 840, "seconds": 5 }));
    let screen = at(hangman(json!({}))).hears(finished(end, json!([1]))).screen();
    assert!(screen.contains("The word was “Füße”.") && screen.contains("840 points for Ada"), "{screen}");
}

#[test]
fn a_quick_match_asks_for_words_in_the_players_language() {
    assert_eq!(home(IN_GERMAN).types("m2").way_in()[0]["language"], "de");
}

#[test]
fn the_flower_is_remembered_and_leaves_no_word_of_the_gallows() {
    let (mut player, state) = (home(IN_ENGLISH), tempfile::tempdir().unwrap());
    player.app.profile.folder = Some(crate::net::StateFolder(state.path().into()));
    let player = player.types("g");
    assert_eq!(std::fs::read_to_string(state.path().join("picture")).unwrap(), "flower");
    let rules = player.types("?").presses(KeyCode::Right).screen();
    assert!(rules.contains("petal") && !rules.contains("gallows"), "{rules}");
}

#[test]
fn the_rules_are_those_of_the_rooms_options() {
    let rules = |room, setup| at(with(room, json!({ "setup": setup }))).types("?").screen();
    let screen = rules(coins(11), json!({ "kind": "coins", "most": 5, "last_coin": "loses" }));
    assert!(screen.contains("1 to 5") && screen.contains("last coin loses"));
    assert!(screen.contains("one pile") && !screen.contains("1, 2 or 3") && !screen.contains("coin wins"));
    let screen = rules(long_hand(), json!({ "kind": "tricks", "ranks": 12 }));
    assert!(screen.contains("1 to 12") && !screen.contains("Twelve"));
    let screen = rules(setting(), json!({ "kind": "hangman", "picker": "server", "spelling": "natural" }));
    assert!(screen.contains("any accent") && !screen.contains("ae, oe") && !screen.contains("thinks of"));
}

#[test]
fn each_of_twelve_cards_has_a_key_and_a_place_in_the_smallest_window() {
    for (key, name) in [("6", "h2"), ("9", "d3"), ("a", "d4"), ("C", "d12")] {
        assert_eq!(moved(at(long_hand()).types(key))["card"], card(name));
    }
    let screen = at(long_hand()).screen_at(32, 12);
    assert!(
        screen.contains("♣1  ♣5  ♣9  ♣10 ♣12 ♥2") && screen.contains("♥7  ♥11 ♦3  ♦4  ♦10 ♦12"),
        "{screen}"
    );
}

#[test]
fn a_draw_and_the_places_are_told() {
    let end = |room: Value, winners, places| {
        at(room.clone()).hears(with(finished(room, winners), json!({ "places": places }))).screen()
    };
    assert!(end(coins(0), json!([]), json!([1, 1])).contains("It is a draw."));
    assert!(end(long_hand(), json!([1]), json!([1, 3, 2])).contains("1. Mama, 2. Cy, 3. Lütte"));
}

#[test]
fn a_small_german_window_cuts_no_outcome_and_shows_what_is_said() {
    let player = Player::seated(IN_GERMAN, Venue::Server, long_hand());
    assert!(!player.screen_at(32, 14).contains("Strafe"));
    let mut end = finished(long_hand(), json!([1, 3]));
    let player = player.hears(end.clone());
    assert!(player.screen_at(40, 14).contains("verliert."), "{}", player.screen_at(40, 14));
    end["seats"][1]["rematch"] = true.into();
    let player = player.hears(end);
    assert!(player.screen_at(40, 14).contains("Revanche."), "{}", player.screen_at(40, 14));
    let player = player.hears(json!({ "type": "chat", "seat": 2, "name": "Lütte", "text": "Nochmal!" }));
    assert!(player.screen_at(40, 14).contains("Lütte: Nochmal!"));
}

#[test]
fn whoever_comes_in_after_a_round_has_not_won_it() {
    let end = finished(coins(0), json!([1]));
    assert!(!at(end.clone()).screen().contains("You win!"));
    assert!(at(coins(2)).hears(end).screen().contains("You win!"));
}

#[test]
fn a_timeout_is_named_and_outlasts_the_next_moves() {
    let take = json!({ "kind": "take", "count": 1 });
    let recent = [(7, 1, json!("timeout")), (8, 2, Value::Null)]
        .map(|(turn, seat, cause)| json!({ "turn": turn, "seat": seat, "action": take, "stand_in": cause }));
    let mut player = at(coins(11)).hears(with(coins(9), json!({ "turn": 9, "recent": recent })));
    player.app.tick(NOON + 60_000);
    assert!(player.hears(with(coins(7), json!({ "turn": 11 }))).screen().contains("Time ran out"));
}

#[test]
fn equal_scores_share_a_rank_and_a_game_without_points_has_no_such_column() {
    let rows = [("Ada", 3), ("Bob", 3), ("Cy", 0)]
        .map(|(name, wins)| json!({ "name": name, "played": 3, "wins": wins, "points": 0 }));
    let screen =
        home(IN_ENGLISH).types("l").gets_reply(json!({ "type": "leaderboard", "rows": rows })).screen();
    assert!(screen.contains("1.   Bob") && screen.contains("3.   Cy") && !screen.contains("Points"));
}

#[test]
fn the_current_tab_is_in_sight_in_a_narrow_window() {
    let player = home(IN_GERMAN).types("l").presses(KeyCode::Right).presses(KeyCode::Right);
    assert!(player.screen_at(32, 12).contains("Stichspiel"));
}
