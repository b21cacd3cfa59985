//! Rooms, results, leaderboards, replays and servers as lines of text.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::{Message, Replay, ResultRow, RoomRow};

use crate::games;
use crate::net::discovery::Found;
use crate::scene::{Game, Round};
use crate::text::columns::lined_up;
use crate::text::names::{self, Names};
use crate::text::{Texts, news, ranks, t};

/// `None` if the message is no listing.
pub fn of(texts: Texts, message: &Message) -> Option<Vec<String>> {
    Some(match message {
        Message::Rooms(list) if list.rooms.is_empty() => vec![t!(texts, "empty.rooms")],
        Message::Rooms(list) => rooms(texts, &list.rooms),
        Message::Results(list) if list.results.is_empty() => vec![t!(texts, "empty.results")],
        Message::Results(list) => results(texts, &list.results),
        Message::Leaderboard(board) if board.rows.is_empty() => vec![t!(texts, "empty.leaderboard")],
        Message::Leaderboard(board) => {
            [lined_up(texts, ranks::leaderboard(texts, &board.rows)), vec![t!(texts, "leaderboard.counted")]]
                .concat()
        }
        Message::Replay(round) => replay(texts, round),
        _ => return None,
    })
}

fn rooms(texts: Texts, rooms: &[RoomRow]) -> Vec<String> {
    let row = |room: &RoomRow| {
        let seats = format!("{}/{}", room.taken, room.seats);
        [
            room.code.clone(),
            texts.game(room.kind),
            texts.named("status", room.status),
            seats,
            names::listed(texts, room),
        ]
    };
    columns(
        texts,
        ["column.code", "column.game", "column.status", "column.seats", "column.players"],
        rooms.iter().map(row),
    )
}

fn results(texts: Texts, results: &[ResultRow]) -> Vec<String> {
    let row = |round: &ResultRow| {
        let names = Names::recorded(texts, &round.names, &round.bots);
        let outcome = [
            Some(news::outcome(texts, &names, &round.winners, &[])),
            news::uncounted(texts, &names, &round.uncounted),
        ];
        let local =
            |ended: Timestamp| ended.to_zoned_datetime(TimeZone::system()).strftime("%F %R").to_string();
        let ended = round.ended_at.parse().map(local).unwrap_or_default();
        [
            round.result.to_string(),
            ended,
            texts.game(round.kind),
            outcome.into_iter().flatten().collect::<Vec<_>>().join(" "),
        ]
    };
    columns(texts, ["column.id", "column.ended", "column.game", "column.outcome"], results.iter().map(row))
}

pub fn servers(texts: Texts, servers: &[Found]) -> Vec<String> {
    let row = |server: &Found| {
        let password = t!(texts, if server.password { "word.yes" } else { "word.no" });
        [server.name.clone(), server.address.to_string(), server.version.clone(), password]
    };
    columns(
        texts,
        ["column.name", "column.address", "column.version", "column.password"],
        servers.iter().map(row),
    )
}

fn replay(texts: Texts, replay: &Replay) -> Vec<String> {
    let round = Round::watched(texts, Names::recorded(texts, &replay.names, &replay.bots));
    let mut lines = vec![format!("{}: {}", texts.game(replay.kind), round.names.list(round.names.seats()))];
    for (step, view) in replay.views.iter().enumerate() {
        let Some(game) = Game::of(view) else { continue };
        lines.extend(games::tell_step(&round, replay, step));
        let action = step.checked_sub(1).and_then(|index| replay.moves.get(index)?.action.as_ref());
        lines.extend(action.into_iter().flat_map(|action| game.recap(&round, action)));
        lines.extend([game.state(&round), game.ending(&round)].concat());
    }
    lines.extend(news::result(texts, &round.names, &replay.winners, &replay.places, &replay.forfeits));
    lines.extend(news::uncounted(texts, &round.names, &replay.uncounted));
    lines
}

/// `head` has catalogue keys.
fn columns<const N: usize>(
    texts: Texts,
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    lined_up(texts, [head.map(|key| t!(texts, key))].into_iter().chain(rows).map(Vec::from).collect())
}
