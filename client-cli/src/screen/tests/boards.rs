//! A flat grid, as reversi has it, and moves of two steps, as chess has them.

use crossterm::event::KeyCode::{Backspace, Down, Left, Right, Up};
use serde_json::{Value, json};

use super::behaviour::{at, moved};
use super::scenes::{board, pieces, stones};

#[test]
fn a_square_is_chosen_by_arrows_by_its_name_or_by_a_click() {
    let to = |player| moved(player)["to"].clone();
    assert_eq!(to(at(stones()).types("\n")), "d3");
    assert_eq!(to(at(stones()).presses(Right).types("\n")), "f5");
    assert_eq!(to(at(stones()).presses(Left).presses(Left).types("\n")), "c4");
    assert_eq!(to(at(stones()).presses(Up).presses(Down).presses(Down).types("\n")), "f5");
    assert_eq!(to(at(stones()).types("c").presses(Backspace).types("E6")), "e6");
    assert_eq!(to(at(stones()).types("cf\n")), "f5");
    assert_eq!(to(at(stones()).clicks("+  ○")), "c4");
}

#[test]
fn the_arrows_reach_every_move_however_the_moves_lie() {
    for _ in 0..50 {
        let squares = ('a'..='h').flat_map(|column| ('1'..='8').map(move |row| format!("{column}{row}")));
        let moves: Vec<_> =
            squares.filter(|_| rand::random_ratio(1, 6)).map(|to| json!({ "to": to })).collect();
        let mut round = at(board("........ ".repeat(8).trim(), json!(moves))).app.round().unwrap();
        let (mut reached, mut next) = (Vec::new(), Vec::from_iter(round.picked.clone()));
        while let Some(action) = next.pop() {
            if !reached.contains(&action) {
                reached.push(round.picked.insert(action).clone());
                next.extend(
                    [(0, 1), (0, -1), (1, 0), (-1, 0)].iter().filter_map(|&(y, x)| round.towards(y, x)),
                );
            }
        }
        assert_eq!(reached.len(), moves.len(), "{moves:?}");
    }
}

#[test]
fn a_name_that_is_no_move_does_not_make_the_picked_one() {
    for typed in ["3", "a3", "e3", "d4"] {
        let mut player = at(stones()).types(typed);
        assert!(player.sent().is_empty() && player.screen().contains("d3, c4, f5, e6"), "{typed}");
    }
}

#[test]
fn a_move_of_two_steps_is_the_piece_and_then_its_square() {
    let knight = json!({ "from": "g8", "to": "h6" });
    assert_eq!(moved(at(pieces()).types("g8h6")), knight);
    assert_eq!(moved(at(pieces()).presses(Down).presses(Right).types("\n")), knight);
    let mut player = at(pieces()).clicks("N");
    assert!(player.sent().is_empty() && player.screen().contains("[N]"), "{}", player.screen());
    assert_eq!(moved(player.clicks("+ │")), knight);
}

#[test]
fn line_mode_prints_the_grid_and_reads_a_name() {
    let round = at(stones()).app.round().unwrap();
    let lines = round.state();
    assert_eq!(lines[3], "| .  .  +  O  X  .  .  . |4");
    assert_eq!(lines[8..], ["+-a--b--c--d--e--f--g--h-+", "X: Ada (2), O: Bob (2)"]);
    assert_eq!(round.read(" F 5").unwrap().to_value()["to"], "f5");
    assert_eq!(round.read("a1"), Err("Type one of these: d3, c4, f5, e6.".into()));
}

#[test]
fn a_spectator_has_nothing_to_choose() {
    let mut watched = board("........ ".repeat(8).trim(), json!([]));
    watched["you"] = Value::Null;
    assert!(at(watched).types("d3\n").sent().is_empty());
}
