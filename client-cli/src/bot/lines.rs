//! The line that the program reads for each turn, and the move in the line that it prints.

use parlor_protocol::{Action, Snapshot};
use serde_json::{Map, Value, json};

use crate::scene::Round;

/// The view with `you` and `legal`, as the Python kit's `game` has them.
pub fn json(room: &Snapshot) -> Option<String> {
    let mut game = json!(room.game.as_ref()?);
    game["you"] = json!(room.you);
    game["legal"] = room.legal.iter().map(plain).collect();
    Some(game.to_string())
}

/// An action without its kind, or just its value if it has only one, such as a `count`.
fn plain(action: &Action) -> Value {
    let mut fields: Map<_, _> = action.read().unwrap_or_default();
    fields.remove("kind");
    if fields.len() == 1 { fields.into_values().next().into() } else { fields.into() }
}

/// Words and numbers between spaces. None is ever empty, and a list begins with its length.
pub fn simple(room: &Snapshot) -> Option<String> {
    Round::live(room, true)?.simple_line()
}

/// The move that is printed just as `legal` has it. That comes first, since an index from 0 is also a choice's name.
pub fn listed(room: &Snapshot, line: &str) -> Option<Action> {
    let given: Value = serde_json::from_str(line).ok()?;
    room.legal.iter().find(|action| plain(action) == given).cloned()
}

/// Reads a move as a player would type it, or as JSON in the form that `legal` has.
pub fn action(room: &Snapshot, line: &str) -> Option<Action> {
    let round = Round::live(room, true)?;
    match serde_json::from_str(line) {
        Ok(Value::String(text)) => round.read(&text).ok(),
        Ok(Value::Object(given)) => {
            // It takes the place of a legal one's values, so that the server says what is wrong with it.
            let typed = round.text_action().filter(|(_, field)| {
                given.contains_key(*field) && (round.is_question() || round.console().is_some())
            });
            let mut fields: Map<_, _> = typed.map(|(action, _)| action).or(room.legal.first())?.read()?;
            match fields.values_mut().find(|value| value.is_object()) {
                Some(only) => *only = given.into(),
                None => fields.extend(given),
            }
            Some(Action::of(&fields)).filter(parlor_games::is_action)
        }
        _ => round.read(line).ok(),
    }
}

#[cfg(test)]
mod tests {
    use parlor_games::{coins, four_in_a_row, hangman, tricks};
    use serde::Serialize;

    use super::*;

    /// Seat 2 is to move in a view whose other fields are the defaults.
    fn room(kind: &str, defaults: impl Serialize, fields: Value, legal: Value) -> Snapshot {
        let (mut room, mut view) = (json!(Snapshot::default()), json!(defaults));
        view.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        view["kind"] = json!(kind);
        (room["kind"], room["game"], room["legal"]) = (json!(kind), view, legal);
        (room["you"], room["to_move"], room["status"]) = (json!(2), json!(2), json!("playing"));
        serde_json::from_value(room).unwrap()
    }

    fn coins() -> Snapshot {
        let legal = json!([{ "kind": "take", "count": 1 }, { "kind": "take", "count": 2 }]);
        let fields = json!({ "pile": 2, "max_take": 2, "most": 4, "last_coin": "loses" });
        room("coins", coins::View::default(), fields, legal)
    }

    fn hangman(fields: Value) -> Snapshot {
        room("hangman", hangman::view::View::default(), fields, json!([]))
    }

    fn tricks() -> Snapshot {
        let (club, heart) = (json!({ "suit": "clubs", "rank": 12 }), json!({ "suit": "hearts", "rank": 3 }));
        let trick = json!([{ "seat": 1, "card": { "suit": "hearts", "rank": 1 } }]);
        let fields = json!({ "hand": [club, heart], "playable": [heart], "trick": trick });
        room("tricks", tricks::view::View::default(), fields, json!([{ "kind": "play", "card": heart }]))
    }

    fn four() -> Snapshot {
        let fields = json!({ "columns": [[], [], [1], [1, 2, 1, 2, 1, 2], [], [], []] });
        room("four_in_a_row", four_in_a_row::View::default(), fields, json!([]))
    }

    #[test]
    fn every_game_has_a_simple_line() {
        let examples = [
            (coins(), "2 4 loses"),
            (
                hangman(json!({ "pattern": "e_ __ñ_", "letters": "en", "max_misses": 8, "misses": 1 })),
                "e_+__ñ_ en 7",
            ),
            (hangman(json!({ "max_misses": 8 })), "? - 8"),
            (tricks(), "1 hearts 3 1 hearts 1 2 clubs 12 hearts 3"),
            (four(), "...... ...... o..... oxoxox ...... ...... ......"),
        ];
        for (room, line) in &examples {
            assert_eq!(simple(room).as_deref(), Some(*line));
        }
    }

    #[test]
    fn the_json_line_is_the_view_with_the_seat_and_the_plain_moves() {
        assert_eq!(
            serde_json::from_str::<Value>(&json(&coins()).unwrap()).unwrap(),
            json!({ "kind": "coins", "pile": 2, "max_take": 2, "most": 4, "last_coin": "loses", "last": null,
                    "you": 2, "legal": [1, 2] })
        );
    }

    #[test]
    fn a_move_is_read_as_typed_or_as_json() {
        let guessing = || hangman(json!({ "pattern": "____" }));
        let heart = json!({ "kind": "play", "card": { "suit": "hearts", "rank": 3 } });
        for (room, line, expected) in [
            (coins(), "7", json!({ "kind": "take", "count": 7 })),
            (coins(), "I take 2", Value::Null),
            (guessing(), "\"e\"", json!({ "kind": "letter", "letter": "e" })),
            (guessing(), "true", json!({ "kind": "word", "word": "true" })),
            (hangman(json!({})), "java", json!({ "kind": "set_word", "word": "java" })),
            (tricks(), "hearts 3", heart.clone()),
            (tricks(), r#"{"rank": 3, "suit": "hearts"}"#, heart),
            (four(), "5", json!({ "kind": "drop", "column": 5 })),
        ] {
            assert_eq!(json!(action(&room, line)), expected, "{line}");
        }
    }
}
