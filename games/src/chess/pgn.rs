//! Writes a round in the export format of the Portable Game Notation.

use parlor_protocol::Seat;

use super::{Chess, End};
use crate::Rules;

/// The standard wants fewer than 80 signs on a line of moves.
const WIDTH: usize = 79;

pub fn write(game: &Chess, given: &[(&str, String)], names: &[String], winners: &[Seat]) -> String {
    let white = game.order.opener();
    // A round that was broken off, or that both have forfeited, is no draw.
    let is_open = match game.end {
        Some(End::Time) => game.order.all().any(|seat| !game.is_to_move(seat) && game.can_win(seat)),
        end => matches!(end, None | Some(End::Forfeit)),
    };
    let result = match winners {
        [winner] if *winner == white => "1-0",
        [_] => "0-1",
        _ if is_open => "*",
        _ => "1/2-1/2",
    };
    let termination = match game.end {
        Some(End::Forfeit) => Some("abandoned"),
        _ if result == "*" => Some("unterminated"),
        Some(End::Time) => Some("time forfeit"),
        _ => None,
    };
    let tag = |name, unknown| (name, given.iter().find(|tag| tag.0 == name).map_or(unknown, |tag| &*tag.1));
    let player = |seat: Seat| names.get(seat.index()).map_or("?", String::as_str);
    let tags = [
        tag("Event", "?"),
        tag("Site", "?"),
        tag("Date", "????.??.??"),
        tag("Round", "?"),
        ("White", player(white)),
        ("Black", player(game.order.after(white))),
        ("Result", result),
    ];
    let mut pgn = String::new();
    for (name, value) in tags.into_iter().chain(termination.map(|value| ("Termination", value))) {
        let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
        pgn += &format!("[{name} \"{value}\"]\n");
    }
    let moves = game.moves.iter().enumerate().map(|(index, san)| match index % 2 {
        0 => format!("{}. {san}", index / 2 + 1),
        _ => san.into(),
    });
    let mut column = WIDTH;
    for word in moves.chain([result.into()]) {
        let fits = column + 1 + word.len() <= WIDTH;
        column = if fits { column + 1 } else { 0 } + word.len();
        pgn.extend([if fits { " " } else { "\n" }, &word]);
    }
    pgn + "\n\n"
}
