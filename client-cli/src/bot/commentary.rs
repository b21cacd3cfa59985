//! Says how the bot is doing: after each round in a room, and at each table and the end in a contest.

use std::io::{self, Write};

use parlor_protocol::group::{self, ContestStatus};
use parlor_protocol::{Snapshot, Status};

use crate::session::Session;
use crate::text::names::Names;
use crate::text::{self, t};

pub enum Outcome {
    Won,
    Drawn,
    Lost,
}

impl Outcome {
    pub fn of(room: &Snapshot) -> Self {
        match room.you {
            _ if has_forfeited(room) => Self::Lost,
            Some(you) if room.winners.contains(&you) => Self::Won,
            _ if room.winners.is_empty() && room.seats.len() > 1 => Self::Drawn,
            _ => Self::Lost,
        }
    }
}

pub fn has_forfeited(room: &Snapshot) -> bool {
    room.forfeits.iter().any(|forfeit| Some(forfeit.seat) == room.you)
}

/// The bot plays on even if nobody reads this.
pub fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", text::printable(line));
}

/// Remembers the last table, round and contest that it has spoken of.
#[derive(Default)]
pub struct Commentary {
    table: String,
    round: u32,
    contest: u32,
}

impl Commentary {
    pub fn hear(&mut self, session: &Session) {
        let room = session.room().map(|room| &room.snapshot);
        room.filter(|room| room.status != Status::Waiting).inspect(|room| self.room(room));
        session.group().and_then(|group| self.contest(group));
    }

    fn room(&mut self, room: &Snapshot) {
        if self.table != room.code {
            self.table.clone_from(&room.code);
            let names = Names::present(room);
            let others = names.list(names.seats().filter(|seat| Some(*seat) != room.you));
            let key = if room.seats.len() > 1 { "bot.table" } else { "bot.table_alone" };
            say(&t!(key, game = crate::options::title(&room.setup), names = others));
        }
        if room.status == Status::Finished && room.group.is_none() && self.round != room.round {
            self.round = room.round;
            let key = ["bot.round.won", "bot.round.drawn", "bot.round.lost"][Outcome::of(room) as usize];
            say(&t!(key, round = room.round));
        }
    }

    fn contest(&mut self, group: &group::Snapshot) -> Option<()> {
        let contest = group.contest.as_ref().filter(|contest| contest.status == ContestStatus::Finished)?;
        let own = contest.standings.iter().find(|row| Some(row.member) == group.you)?;
        if std::mem::replace(&mut self.contest, contest.number) != contest.number {
            let line = t!(
                "bot.contest_over",
                rank = own.rank?,
                field = crate::group::field_size(contest),
                score = (own.score * 100.0).round() / 100.0,
                played = own.played,
                forfeits = own.forfeits,
            );
            say(&line);
        }
        Some(())
    }
}
