//! Rounds in which the test says what the script has done.

use serde_json::json;

use super::header::Header;
use super::*;

fn begun(seats: u8, opener: u8, output: Value) -> Script {
    let deal = Deal { script: "id".into(), title: "Test".into(), language: "en".into(), seed: 1 };
    let mut game = Script::begin(&deal, TurnOrder::new(seats, Seat(opener))).unwrap();
    game.take_work(&Object::of(&output), Duration::ZERO).unwrap();
    game
}

fn printed(text: &str) -> Vec<String> {
    let game = begun(1, 1, json!({"shown": [{"text": [null, text]}], "next": {"win": []}}));
    game.view(Viewer::SPECTATOR).lines
}

#[test]
fn lines_are_plain_text_as_a_console_would_leave_it() {
    assert_eq!(printed("\u{1b}[1;31mred\u{1b}[0m\u{7}\u{202e}\u{2028}\tx\n\nopen"), ["red\tx", "", "open"]);
    assert_eq!(printed("3\r2\rgo\r\nnext\n"), ["go", "next"]);
}

#[test]
fn a_secret_does_not_push_another_viewers_lines_away() {
    let shown = json!([{"text": [null, "all\n"]}, {"text": [1, "secret\n".repeat(500)]}]);
    let game = begun(2, 1, json!({"shown": shown, "next": {"win": []}}));
    let [own, other] = [1, 2].map(|seat| game.view(Viewer::at(Seat(seat))));
    assert_eq!((own.lines.len(), own.earlier, other.lines, other.earlier), (200, 301, vec!["all".into()], 0));
}

#[test]
fn the_opener_is_player_1_and_marks_become_names() {
    let asked =
        json!([{"player": 1, "prompt": format!("Trust {}?", mark(2)), "choices": [mark(3).to_string()]}]);
    let game = begun(3, 3, json!({"next": {"ask": asked}}));
    assert_eq!(game.waiting_for().iter().collect::<Vec<_>>(), [Seat(3)]);
    let mut view = game.view(Viewer::at(Seat(3)));
    game.name(&mut view, &|seat, _| format!("seat {seat}"));
    assert_eq!(json!(view.question), json!({"prompt": "Trust seat 1?", "choices": ["seat 2"]}));
}

#[test]
fn the_highest_score_wins_and_a_missing_one_is_last() {
    let outcome = begun(3, 2, json!({"next": {"finish": [[1, -2.0], [2, 0.5]]}})).outcome();
    assert_eq!((outcome.winners, outcome.places, outcome.figures), (vec![Seat(3)], vec![3, 2, 1], None));
    assert_eq!(begun(2, 1, json!({"next": {"finish": [[1, 4], [2, 4]]}})).outcome().winners, []);
}

#[test]
fn a_header_is_read_as_people_type_it() {
    for players in ["players: 3-12", "Players = 3 to 12", "SPIELER: 3 – 12", "seats:3+"] {
        let header = Header::read(&format!(
            "\u{feff}\r\n#Title: Dice\r\n# title (de): Würfel\r\n\r\n# {players}\r\nx = 1"
        ));
        assert_eq!((header.seats, json!(header.titles)), ([3, 12], json!({"": "Dice", "de": "Würfel"})));
    }
}

#[test]
fn without_a_header_the_seats_follow_from_what_is_called() {
    let seats = |source| Header::read(source).seats;
    assert_eq!(seats("def ask(x):\n    return input(x)\nask('?')\ntask(1)"), [1, 1]);
    assert_eq!(seats("ask(1, '?')"), [2, 2]);
    assert_eq!(seats("for p in players:\n    tell(p, 1)"), [2, 12]);
}
