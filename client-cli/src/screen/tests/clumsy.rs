//! Input that the player did not mean, lines that break, and servers that are newer.

use std::time::{Duration, Instant};

use crossterm::event::{Event as Input, KeyCode};
use serde_json::{Value, json};
use uuid::Uuid;

use super::behaviour::at;
use super::scenes::{coins, finished, hangman, home, past_rounds, setting, waiting, with};
use super::{Effect, Event, NOON, Task};
use crate::screen::keys::Taps;
use crate::text::IN_ENGLISH;

#[test]
fn a_double_tap_makes_one_move_and_adds_one_bot() {
    let requests = |room: Value, key, gap| {
        let (mut player, mut taps, start) = (at(room.clone()), Taps::default(), Instant::now());
        for (turn, now) in [(7, start), (9, start + Duration::from_millis(gap))] {
            player = player.hears(with(room.clone(), json!({ "turn": turn })));
            for command in taps.commands(&player.app, &[], Input::Key(KeyCode::Char(key).into()), now) {
                player.app.act(command);
            }
        }
        player.sent().len()
    };
    assert_eq!([requests(coins(11), '1', 150), requests(waiting(), 'b', 150)], [1, 1]);
    assert_eq!([requests(coins(11), '1', 400), requests(waiting(), 'b', 400)], [2, 2]);
}

#[test]
fn a_second_move_waits_for_the_answer_to_the_first() {
    assert_eq!(at(coins(11)).types("12").sent().len(), 1);
    let refusal = json!({ "type": "error", "code": "unavailable", "message": "" });
    assert_eq!(at(coins(11)).types("1").gets_reply(refusal).types("2").sent().len(), 1);
}

#[test]
fn a_chat_line_goes_on_when_a_round_starts() {
    for round in [coins(11), setting()] {
        let mut player = at(waiting()).types("\tI have ").hears(round).types("2 minutes\n");
        assert_eq!(player.sent(), [json!({ "type": "chat", "text": "I have 2 minutes" })]);
    }
}

#[test]
fn the_rest_of_a_guess_is_no_command_when_the_round_ends_under_it() {
    let round = hangman(json!({}));
    let mut player = at(round.clone()).types("g").hears(finished(round, json!([2]))).types("rqy");
    assert!(player.sent().is_empty());
    player.app.tick(NOON + 2000);
    assert_eq!(player.types("r").sent(), [json!({ "type": "rematch" })]);
}

#[test]
fn a_link_pasted_on_the_home_screen_is_an_invitation_and_no_commands() {
    let mut player =
        home(IN_ENGLISH).input(&[], Input::Paste("Come to http://192.0.2.7:7275/r/KQ7M2X.\n".into()));
    assert!(player.effects().is_empty());
    assert!(matches!(player.types("\n").task(), Some(Task::Follow(link)) if link.code == "KQ7M2X"));
}

#[test]
fn a_keyboard_without_del_can_kick_and_forget_and_forgetting_asks_first() {
    assert_eq!(at(hangman(json!({}))).types("\x182").sent(), [json!({ "type": "kick", "seat": 2 })]);
    let asked = || home(IN_ENGLISH).types("\t").presses(KeyCode::Backspace);
    assert!(asked().types("\n").effects().is_empty());
    assert!(matches!(asked().types("y").effects()[..], [Effect::GiveUp(_)]));
}

#[test]
fn chat_that_was_missed_is_added_once_and_a_line_that_was_not_sent_is_kept() {
    let line = |text| json!({ "type": "chat", "seat": 2, "name": "Bob", "text": text });
    let recent = json!({ "type": "recent_chat", "lines": [line("one"), line("two"), line("three")] });
    let mut player = at(coins(11)).hears(line("two")).hears(recent.clone()).hears(recent).types("\tunsent\n");
    assert_eq!(player.sent().len(), 1);
    let screen = player.event(Event::Unanswered(1)).screen();
    assert_eq!(["Bob: two", "Bob: three", "unsent"].map(|text| screen.matches(text).count()), [1, 1, 1]);
}

#[test]
fn past_rounds_take_in_new_ones_and_keep_their_filter() {
    let round = |id, name| json!({ "result": Uuid::from_u128(id), "kind": "coins", "ended_at": "", "names": [name], "winners": [1], "bots": [] });
    let mut player = past_rounds(IN_ENGLISH);
    player.app.tick(NOON + 3000);
    let mut player =
        player.gets_reply(json!({ "type": "results", "results": [round(3, "Newt"), round(1, "Ada")] }));
    assert!(player.screen().contains("Newt wins.") && player.screen().contains("2 days ago"));
    player = player.types("\n");
    assert_eq!(player.sent()[0]["result"], json!(Uuid::from_u128(1)));
    assert_eq!(player.presses(KeyCode::Right).types("\x1bp").sent().pop().unwrap()["kind"], "coins");
}

#[test]
fn what_a_newer_server_sends_gives_a_message_and_never_silence() {
    let go = json!({ "kind": "go", "setup": { "kind": "go" }, "game": { "kind": "go" } });
    let mut player = at(with(coins(11), go));
    assert!(
        player.screen().contains("needs a newer Parlor") && player.sent() == [json!({ "type": "leave" })]
    );
    assert!(at(coins(11)).hears(json!({ "type": "room", "code": 7 })).screen().contains("cannot read"));
    assert!(at(with(coins(11), json!({ "status": "frozen" }))).screen().contains("Needs a newer Parlor"));
}

#[test]
fn a_member_who_is_answering_a_question_gets_to_their_table_afterwards() {
    let group = parlor_protocol::group::Snapshot { you: Some(1), ..Default::default() };
    let member = at(with(json!(group), json!({ "type": "group" }))).types("/sh");
    let mut member = member.hears(with(coins(11), json!({ "group": "BCDFGH" }))).types("1");
    assert!(member.sent().is_empty() && member.screen().contains("sh1"));
    assert_eq!(member.types("\x1b1").sent()[0]["room"], "KQ7M2X");
}

#[test]
fn typing_on_after_a_chat_line_or_at_the_next_table_is_no_move() {
    let chat = |text| json!({ "type": "chat", "text": text });
    let next_table = with(coins(11), json!({ "code": "BCDFGH" }));
    let mut player = at(coins(11)).types("\thi\n2 mo").hears(next_table).types("re 1\n");
    assert_eq!(player.sent(), [chat("hi"), chat("2 more 1")]);
    assert_eq!(player.types("\t1").sent()[0]["type"], "move");
}

#[test]
fn enter_pressed_twice_opens_one_room() {
    assert_eq!(home(IN_ENGLISH).types("n\n\n").effects().len(), 1);
}

#[test]
fn a_win_that_a_bot_made_is_said_not_to_count() {
    let won = with(finished(coins(0), json!([1])), json!({ "uncounted": [1] }));
    assert!(at(won).screen().contains("does not count for Ada"));
}
