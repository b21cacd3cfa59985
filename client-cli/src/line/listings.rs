//! Rooms, results, leaderboards, replays and servers as lines of text.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::{Message, Replay, ResultRow, RoomRow};

use crate::net::discovery::Found;
use crate::scene::Round;
use crate::text::columns::lined_up;
use crate::text::names::{self, Names};
use crate::text::{self, news, ranks, t};

pub fn of(message: &Message) -> Result<Vec<String>, String> {
    Ok(match message {
        Message::Rooms(list) if list.rooms.is_empty() => vec![t!("empty.rooms")],
        Message::Rooms(list) => rooms(&list.rooms),
        Message::Results(list) if list.results.is_empty() => vec![t!("empty.results")],
        Message::Results(list) => results(&list.results),
        Message::Leaderboard(board) if board.rows.is_empty() => vec![t!("empty.leaderboard")],
        Message::Leaderboard(board) => {
            [lined_up(ranks::leaderboard(&board.rows)), vec![t!("leaderboard.counted")]].concat()
        }
        Message::Replay(round) => replay(round),
        _ => return Err(t!("fail.unreadable")),
    })
}

fn rooms(rooms: &[RoomRow]) -> Vec<String> {
    let row = |room: &RoomRow| {
        let seats = format!("{}/{}", room.taken, room.seats);
        [
            room.code.clone(),
            text::game(room.kind),
            text::named("status", room.status),
            seats,
            names::listed(room),
        ]
    };
    columns(
        ["column.code", "column.game", "column.status", "column.seats", "column.players"],
        rooms.iter().map(row),
    )
}

fn results(results: &[ResultRow]) -> Vec<String> {
    let row = |round: &ResultRow| {
        let names = Names::recorded(&round.names, &round.bots);
        let outcome =
            [Some(news::outcome(&names, &round.winners, &[])), news::uncounted(&names, &round.uncounted)];
        let local =
            |ended: Timestamp| ended.to_zoned_datetime(TimeZone::system()).strftime("%F %R").to_string();
        let ended = round.ended_at.parse().map(local).unwrap_or_default();
        [
            round.result.to_string(),
            ended,
            text::game(round.kind),
            outcome.into_iter().flatten().collect::<Vec<_>>().join(" "),
        ]
    };
    columns(["column.id", "column.ended", "column.game", "column.outcome"], results.iter().map(row))
}

pub fn servers(servers: &[Found]) -> Vec<String> {
    let row = |server: &Found| {
        let password = t!(if server.password { "word.yes" } else { "word.no" });
        [server.name.clone(), server.address.to_string(), server.version.clone(), password]
    };
    columns(["column.name", "column.address", "column.version", "column.password"], servers.iter().map(row))
}

fn replay(replay: &Replay) -> Vec<String> {
    let names = Names::recorded(&replay.names, &replay.bots);
    let mut lines = vec![format!("{}: {}", text::game(replay.kind), names.list(names.seats()))];
    for (round, made) in (0..).map_while(|step| Round::replayed(replay, step)) {
        lines.extend(made.iter().flat_map(|made| [round.tell(made), round.recap(made)].concat()));
        lines.extend([round.state(), round.say_all(&round.scene.ending)].concat());
    }
    [lines, news::result(&names, replay.into())].concat()
}

/// `head` has catalogue keys.
fn columns<const N: usize>(head: [&str; N], rows: impl Iterator<Item = [String; N]>) -> Vec<String> {
    lined_up([head.map(|key| t!(key))].into_iter().chain(rows).map(Vec::from).collect())
}
