//! Rooms, results, leaderboards, replays and servers as lines of text.

use parlor_protocol::{Message, Replay, ResultRow, RoomRow, Standing};
use unicode_width::UnicodeWidthStr;

use super::describe;
use crate::net::discovery::Found;
use crate::text::names::{self, Names};
use crate::text::{Words, story, t};

/// `None` if the message is no listing.
pub fn of(words: Words, message: &Message) -> Option<Vec<String>> {
    Some(match message {
        Message::Rooms(list) if list.rooms.is_empty() => vec![t!(words, "empty.rooms")],
        Message::Rooms(list) => rooms(words, &list.rooms),
        Message::Results(list) if list.results.is_empty() => vec![t!(words, "empty.results")],
        Message::Results(list) => results(words, &list.results),
        Message::Leaderboard(board) if board.rows.is_empty() => vec![t!(words, "empty.leaderboard")],
        Message::Leaderboard(board) => leaderboard(words, &board.rows),
        Message::Replay(round) => replay(words, round),
        _ => return None,
    })
}

fn rooms(words: Words, rooms: &[RoomRow]) -> Vec<String> {
    let row = |room: &RoomRow| {
        let seats = format!("{}/{}", room.taken, room.seats);
        [
            room.code.clone(),
            words.game(room.kind),
            words.status(room.status),
            seats,
            names::listed(words, room),
        ]
    };
    columns(
        words,
        ["column.code", "column.game", "column.status", "column.seats", "column.players"],
        rooms.iter().map(row),
    )
}

fn results(words: Words, results: &[ResultRow]) -> Vec<String> {
    let row = |round: &ResultRow| {
        let names = Names::recorded(words, &round.names, &round.bots);
        let ended = round.ended_at.chars().take(16).collect::<String>().replace('T', " ");
        [
            round.result.to_string(),
            ended,
            words.game(round.kind),
            story::outcome(words, &names, &round.winners),
        ]
    };
    columns(
        words,
        ["column.id", "column.ended_utc", "column.game", "column.outcome"],
        results.iter().map(row),
    )
}

pub fn leaderboard(words: Words, rows: &[Standing]) -> Vec<String> {
    let row = |(row, rank): (&Standing, u32)| {
        [
            format!("{rank}."),
            row.name.clone(),
            row.wins.to_string(),
            row.played.to_string(),
            row.points.to_string(),
        ]
    };
    let head = ["column.rank", "column.name", "column.wins", "column.played", "column.points"];
    columns(words, head, rows.iter().zip(1..).map(row))
}

pub fn servers(words: Words, servers: &[Found]) -> Vec<String> {
    let row = |server: &Found| {
        let password = t!(words, if server.password { "word.yes" } else { "word.no" });
        [server.name.clone(), server.address.to_string(), server.version.clone(), password]
    };
    columns(
        words,
        ["column.name", "column.address", "column.version", "column.password"],
        servers.iter().map(row),
    )
}

fn replay(words: Words, round: &Replay) -> Vec<String> {
    let names = Names::recorded(words, &round.names, &round.bots);
    let mut lines = vec![format!("{}: {}", words.game(round.kind), names.list(names.seats()))];
    let mut before = None;
    for (index, view) in round.views.iter().enumerate() {
        lines.extend(story::moves(words, &names, before, view));
        lines.extend(describe::finished_trick(words, &names, before, view));
        if index + 1 == round.views.len() {
            lines.extend(describe::ending(words, &names, view, &round.winners));
        } else if !matches!(view, parlor_protocol::View::Tricks(_)) {
            lines.extend(describe::table(words, &names, view));
        }
        before = Some(view);
    }
    lines
}

/// A heading and rows, lined up by the width that a terminal gives them.
fn columns<const N: usize>(
    words: Words,
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let rows = [head.map(|key| t!(words, key))].into_iter().chain(rows);
    let rows: Vec<[String; N]> = rows.map(|row| row.map(|cell| words.printable(&cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let padded = |(cell, width): (&String, usize)| format!("{cell}{}", " ".repeat(width - cell.width() + 2));
    rows.iter()
        .map(|row| row.iter().zip(widths).map(padded).collect::<String>().trim_end().to_owned())
        .collect()
}
