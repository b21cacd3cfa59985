//! What keys, clicks and messages do.

use crossterm::event::{Event as Input, KeyCode};
use serde_json::{Value, json};

use super::scenes::{self, SHARED, card, coins, hangman, home, setting, tricks, waiting, with};
use super::{Effect, NOON, Player, Task, Venue};
use crate::text::IN_ENGLISH;

pub fn at(room: Value) -> Player {
    Player::seated(IN_ENGLISH, Venue::Server, room)
}

pub fn moved(mut player: Player) -> Value {
    let sent = player.sent();
    assert_eq!((sent.len(), &sent[0]["turn"]), (1, &json!(7)), "{sent:?}");
    sent[0]["action"].clone()
}

#[test]
fn no_key_pressed_once_or_twice_leaves_a_game() {
    use KeyCode::*;
    let keys = (' '..='~')
        .map(Char)
        .chain([Enter, Esc, Tab, BackTab, Backspace, Delete, Up, Down, Left, Right, Home, End]);
    for key in keys {
        for room in [waiting(), coins(11), hangman(json!({})), tricks(json!({}))] {
            let mut player = at(room).presses(key).presses(key).presses(Enter);
            assert!(player.app.room().is_some(), "{key:?}");
            assert!(!player.app.effects.contains(&Effect::Quit), "{key:?}");
            assert!(
                player.sent().iter().all(|request| request["type"] != "leave" && request["type"] != "kick"),
                "{key:?}"
            );
        }
    }
    assert_eq!(at(coins(11)).types("\x1by").sent(), [json!({ "type": "leave" })]);
}

#[test]
fn keys_arrows_and_the_mouse_make_the_same_moves() {
    let take = json!({ "kind": "take", "count": 2 });
    assert_eq!(moved(at(coins(11)).types("2")), take);
    assert_eq!(moved(at(coins(11)).presses(KeyCode::Right).types("\n")), take);
    assert_eq!(moved(at(coins(11)).clicks("Take 2")), take);

    let letter = json!({ "kind": "letter", "letter": "g" });
    assert_eq!(moved(at(hangman(json!({}))).types("g\n")), letter);
    assert_eq!(moved(at(hangman(json!({}))).clicks(" G ")), letter);

    let play = json!({ "kind": "play", "card": card("h4") });
    assert_eq!(moved(at(tricks(json!({}))).types("2")), play);
    assert_eq!(moved(at(tricks(json!({}))).types("\n")), play);
    assert_eq!(moved(at(tricks(json!({}))).clicks("♥♥♥♥")), play);
}

#[test]
fn what_is_typed_or_pasted_into_the_chat_is_no_move() {
    let paste = || Input::Paste("1 or\n2?".into());
    assert_eq!(at(coins(11)).input(&[], paste()).sent(), [] as [Value; 0]);
    let mut player = at(coins(11)).types("\tq3 ").input(&[], paste()).types("\n");
    assert_eq!(player.sent(), [json!({ "type": "chat", "text": "q3 1 or 2?" })]);
}

#[test]
fn a_secret_word_never_shows_even_if_the_clock_takes_the_turn_away() {
    let player = at(setting()).types("zebra");
    assert!(player.screen().contains("•••••") && !player.screen().contains("zebra"));
    let player = player.hears(with(hangman(json!({})), json!({ "turn": 8 })));
    assert!(!player.screen().contains("zebra"));
}

#[test]
fn a_hand_is_hidden_until_its_owner_has_the_keyboard() {
    let mut player = Player::seated(IN_ENGLISH, SHARED, tricks(json!({}))).types("2");
    assert!(!player.screen().contains("♥♥♥♥") && player.sent().is_empty());
    let player = player.types("\n");
    assert!(player.screen().contains("♥♥♥♥"));
    let player = player.hears(with(tricks(json!({})), json!({ "turn": 8, "you": 2, "to_move": 2 })));
    assert!(player.screen().contains("Pass the keyboard to Bob") && !player.screen().contains("♥♥♥♥"));
    let player =
        player.types("\n").hears(with(tricks(json!({})), json!({ "turn": 9, "you": 2, "to_move": 4 })));
    assert!(!player.screen().contains("♥♥♥♥"));
}

#[test]
fn your_turn_rings_once_and_shows_in_the_title_while_the_clock_runs() {
    let player = at(with(coins(13), json!({ "to_move": 2, "turn": 6 })));
    assert_eq!(player.app.title(), "Coins – Parlor");
    let mine = with(coins(11), json!({ "clock_ms": 65_000 }));
    let mut player = player.hears(mine.clone()).hears(mine);
    assert_eq!((player.effects(), player.app.title().as_str()), (vec![Effect::Bell], "● Your turn – Parlor"));
    player.app.tick(NOON + 6000);
    assert!(player.screen().contains(" 0:59 "));
}

#[test]
fn a_host_is_asked_before_quitting_only_if_someone_else_is_playing() {
    let hosting = |room| Player::seated(IN_ENGLISH, Venue::Hosted, room);
    assert_eq!(hosting(coins(11)).types("\x03").effects(), []);
    assert_eq!(hosting(coins(11)).types("\x03y").effects(), [Effect::Quit]);
    assert!(!hosting(coins(11)).types("\x1byq").effects().contains(&Effect::Quit));
    let alone = with(waiting(), json!({ "seats": [waiting()["seats"][0], null, null] }));
    assert_eq!(hosting(alone.clone()).types("\x03").effects(), [Effect::Quit]);

    let mut player = hosting(alone);
    player.app.tick(NOON);
    assert_eq!(player.sent(), [json!({ "type": "list" })]);
    player.app.home.rooms = home(IN_ENGLISH).app.home.rooms;
    assert_eq!(player.types("\x03").effects(), []);
}

#[test]
fn quitting_asks_once_before_it_ends_a_round_that_is_stored_nowhere() {
    let local = || Player::seated(IN_ENGLISH, SHARED, coins(11));
    let mut asked = local().types("\x03");
    assert!(asked.effects().is_empty() && asked.screen().contains("not saved"));
    assert_eq!(local().types("\x03\n").effects(), []);
    for keys in ["\x03y", "\x03\x03", "\x1bx"] {
        assert_eq!(local().types(keys).effects(), [Effect::Quit], "{keys:?}");
    }
    assert_eq!(at(coins(11)).types("\x03").effects(), [Effect::Quit]);
}

#[test]
fn the_form_opens_the_room_that_it_shows_and_then_adds_its_bots() {
    let mut player = home(IN_ENGLISH)
        .types("b")
        .presses(KeyCode::Right)
        .presses(KeyCode::Right)
        .types("\t")
        .presses(KeyCode::Right)
        .types("\t");
    player = player.presses(KeyCode::Right).clicks("Start");
    let create = json!({ "type": "create", "game": { "kind": "tricks" }, "seats": 4, "name": "Ada", "private": false, "quick": false, "fast": false });
    let bots = vec![json!({ "type": "add_bot", "level": "easy" }); 3];
    assert_eq!(player.way_in(), [vec![create], bots].concat());
}

#[test]
fn a_listed_room_is_joined_if_it_has_a_seat_and_else_watched() {
    let request = |text| home(IN_ENGLISH).clicks(text).way_in()[0]["type"].clone();
    assert_eq!([request("BCDFGH"), request("JKMNPQ"), request("RSTVWX")], ["join", "watch", "resume"]);
}

#[test]
fn the_room_list_is_asked_for_again_every_two_seconds() {
    let mut player = home(IN_ENGLISH);
    (0..=16).for_each(|quarter| player.app.tick(NOON + 250 * quarter));
    assert_eq!(player.sent(), vec![json!({ "type": "list" }); 3]);
}

#[test]
fn a_replay_steps_within_its_round_and_goes_back_to_the_list() {
    let player = scenes::replay(IN_ENGLISH).presses(KeyCode::Left);
    assert!(player.screen().contains("Move 0 of 3"));
    let player = player.presses(KeyCode::End).presses(KeyCode::Right);
    assert!(player.screen().contains("Move 3 of 3") && player.screen().contains("Bot 2 wins. Ada loses."));
    assert!(player.types("\x1b").screen().contains("5 minutes ago"));
}

#[test]
fn a_server_that_has_gone_does_not_keep_the_player_from_a_new_game() {
    let gone = || at(coins(11)).event(crate::net::Event::Lost).types("\x1by");
    assert!(matches!(gone().types("n\n").task(), Some(Task::Host(_))));
    assert!(matches!(gone().types("b\n").task(), Some(Task::OpenLocal(..))));
}

#[test]
fn being_removed_leads_home_and_says_why() {
    let screen = at(coins(11)).hears(json!({ "type": "removed", "reason": "kicked" })).screen();
    assert!(screen.contains("New game") && screen.contains("The host has removed you"));
}
