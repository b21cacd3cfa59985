//! Rooms, results, leaderboards, replays and servers as lines of text.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use parlor_protocol::{Message, Replay, ResultRow, RoomRow, Standing};

use crate::net::discovery::Found;
use crate::scene::Round;
use crate::text::names::{self, Names};
use crate::text::{self, news, t};

pub fn of(message: &Message) -> Result<Vec<String>, String> {
    Ok(match message {
        Message::Rooms(list) if list.rooms.is_empty() => vec![t!("empty.rooms")],
        Message::Rooms(list) => rooms(&list.rooms),
        Message::Results(list) if list.results.is_empty() => vec![t!("empty.results")],
        Message::Results(list) => results(&list.results),
        Message::Leaderboard(board) if board.rows.is_empty() => vec![t!("empty.leaderboard")],
        Message::Leaderboard(board) => {
            [text::lined_up(leaderboard(&board.rows)), vec![t!("leaderboard.counted")]].concat()
        }
        Message::Replay(round) => replay(round),
        _ => return Err(t!("fail.unreadable")),
    })
}

fn rooms(rooms: &[RoomRow]) -> Vec<String> {
    let rows = rooms.iter().map(|room| {
        let (status, seats) = (text::named("status", room.status), format!("{}/{}", room.taken, room.seats));
        [room.code.clone(), text::game(room.kind), status, seats, names::listed(room)]
    });
    text::table(["column.code", "column.game", "column.status", "column.seats", "column.players"], rows)
}

fn results(results: &[ResultRow]) -> Vec<String> {
    let local = |ended: Timestamp| TimeZone::system().to_datetime(ended).strftime("%F %R").to_string();
    let rows = results.iter().map(|round| {
        let names = Names::recorded(&round.names, &round.bots);
        let uncounted = news::about("outcome.uncounted", &names, &round.uncounted).unwrap_or_default();
        let outcome = format!("{} {uncounted}", news::outcome(&names, &round.winners, &[]));
        let ended = round.ended_at.parse().map(local).unwrap_or_default();
        [round.result.to_string(), ended, text::game(round.kind), outcome]
    });
    text::table(["column.id", "column.ended", "column.game", "column.outcome"], rows)
}

/// The heading and the rows. Equal scores share a rank, and a game without points has that column empty.
pub fn leaderboard(rows: &[Standing]) -> impl Iterator<Item = [String; 5]> {
    let head =
        ["column.rank", "column.name", "column.wins", "column.played", "column.points"].map(|key| t!(key));
    let cells = rows.iter().map(|row| {
        let [wins, played, points] = [row.wins, row.played, row.points].map(|figure| figure.to_string());
        [format!("{}.", rank(rows, row)), row.name.clone(), wins, played, points]
    });
    let has_points = rows.iter().any(|row| row.points > 0);
    [head].into_iter().chain(cells).map(move |mut cells| {
        cells[4].retain(|_| has_points);
        cells
    })
}

pub fn rank(rows: &[Standing], of: &Standing) -> usize {
    1 + rows.iter().filter(|row| (row.wins, row.points) > (of.wins, of.points)).count()
}

pub fn servers(servers: &[Found]) -> Vec<String> {
    let rows = servers.iter().map(|server| {
        [
            server.name.clone(),
            server.address.to_string(),
            server.version.clone(),
            text::yes_or_no(server.password),
        ]
    });
    text::table(["column.name", "column.address", "column.version", "column.password"], rows)
}

pub fn title(replay: &Replay) -> String {
    replay.setup.as_ref().map_or_else(|| text::game(replay.kind), crate::options::title)
}

fn replay(replay: &Replay) -> Vec<String> {
    let names = Names::recorded(&replay.names, &replay.bots);
    let mut lines = vec![format!("{}: {}", title(replay), names.list(names.seats()))];
    let mut transcript = super::transcript::Transcript::default();
    for (round, made) in (0..).map_while(|step| Round::replayed(replay, step)) {
        if let Some((shown, earlier)) = round.console() {
            let fresh = transcript.follow(shown, earlier);
            lines.extend(fresh.grown.map(|(_, line)| line).into_iter().chain(fresh.lines));
            lines.extend([transcript.board(&round), round.say_all(&round.scene.ending)].concat());
            continue;
        }
        lines.extend(made.iter().flat_map(|made| [round.tell(made), round.recap(made)].concat()));
        lines.extend([round.state(), round.say_all(&round.scene.ending)].concat());
    }
    let last = Round::replayed(replay, replay.views.len().saturating_sub(1));
    let headline = last.and_then(|(round, _)| round.headline());
    [lines, headline.map_or_else(|| news::result(&names, replay), |said| vec![said])].concat()
}
