//! Chess by typing, by the arrow keys and by the mouse.

use crossterm::event::KeyCode::{Down, Left, Up};
use serde_json::{Value, json};

use super::behaviour::{at, moved};
use super::scenes::{coins, with};

/// White is in check from the rook, and may take it with the pawn or step aside.
pub fn chess(changes: Value) -> Value {
    let game = json!({
        "kind": "chess", "fen": "4r1k1/3P4/8/8/8/8/8/4K2R w - - 0 2", "san": ["d7", "Re8+"], "white": 1,
        "last": "a8e8", "check": "e1",
    });
    let legal = ["d7e8q", "d7e8r", "d7e8b", "d7e8n", "e1d1", "e1d2", "e1f1", "e1f2"];
    let legal = legal.map(|uci| json!({ "kind": "move", "uci": uci }));
    let game = with(game, changes);
    with(coins(1), json!({ "kind": "chess", "setup": { "kind": "chess" }, "game": game, "legal": legal }))
}

#[test]
fn a_move_is_typed_or_made_in_two_steps() {
    let uci = |player| moved(player)["uci"].clone();
    let board = || at(chess(json!({})));
    assert_eq!(uci(board().types("dxe8=Q\n")), "d7e8q");
    assert_eq!(uci(board().types("nonsense\nrq\x1bKf2\n")), "e1f2");
    assert_eq!(uci(board().presses(Up).presses(Down).types("\n").presses(Left).types("\n")), "e1d1");
    let mut promoting = board().clicks("♟").clicks("+♜");
    assert!(promoting.sent().is_empty() && promoting.screen().contains("Knight (dxe8=N)"));
    assert_eq!(uci(promoting.types("4")), "d7e8n");
    assert!(board().types("\n\n").sent().is_empty());
}

#[test]
fn a_move_that_is_begun_early_survives_the_opponents() {
    let waiting = with(chess(json!({})), json!({ "turn": 6, "to_move": 2, "legal": [] }));
    assert_eq!(moved(at(waiting).types("K").hears(chess(json!({}))).types("d2\n"))["uci"], "e1d2");
}

#[test]
fn without_colour_the_sides_the_last_move_and_a_check_still_show() {
    let (buffer, _) = at(chess(json!({}))).render(80, 24, false);
    let screen: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert!(["(r)", "!K!", " P ", "1. d7    Re8+"].iter().all(|text| screen.contains(text)), "{screen}");
}

#[test]
fn no_bot_is_promised_to_whoever_leaves() {
    assert!(at(chess(json!({}))).types("\x1b").screen().contains("You lose it."));
}
