//! Ends a round: who won it, what that counts for, and what is kept of it.

use std::time::Duration;

use parlor_games::{Attempt, Outcome};
use parlor_protocol::{Kind, Lapse, Seat};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::log::Event;
use super::round::{Ending, Round};
use super::state::{Holder, Ruler, State};
use super::table::{SeatResult, TableRound, TableTerms};
use crate::code::Code;
use crate::stored::is_default;
use crate::time::whole_millis;

pub struct FinishedRound {
    pub result: Uuid,
    pub kind: Kind,
    pub ended_at: Duration,
    pub log: String,
    pub standings: Standings,
}

/// What a round counts towards.
pub enum Standings {
    /// The leaderboard, if it is public.
    Server {
        public: bool,
        entrants: Vec<Entrant>,
    },
    Contest {
        group: Code,
        contest: u32,
        round: TableRound,
    },
}

/// One seat's part in a round. This is a stored format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub bot: bool,
    /// Whether the seat is among the winners, whoever finished the round for it.
    #[serde(skip_serializing_if = "is_default")]
    pub winner: bool,
    /// This and the next two are what the round adds to the name's standing.
    #[serde(skip_serializing_if = "is_default")]
    pub played: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub won: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub points: u32,
}

impl Entrant {
    /// Whether a person's seat has won, and they have not.
    pub fn is_uncounted(&self) -> bool {
        self.winner && !self.bot && !self.won
    }

    pub fn seats(entrants: &[Self], holds: fn(&Self) -> bool) -> Vec<Seat> {
        entrants.iter().enumerate().filter(|(_, entrant)| holds(entrant)).map(|(i, _)| Seat::at(i)).collect()
    }
}

/// If the room's game is over: counts the wins, frees the seats of those who have gone, and gives the result.
pub fn finish(state: &mut State, code: Code, wall: Duration, rng: &mut impl Rng) -> Option<FinishedRound> {
    let is_table = state.table().is_some();
    let round = state.round.as_mut().filter(|round| round.game().is_over())?;
    if is_table {
        forfeit_absentees(round);
    }
    let outcome = round.outcome()?;
    let mut entrants = Vec::new();
    for (index, place) in state.seats.iter_mut().enumerate() {
        let (seat, player) = (Seat::at(index), place.as_mut()?);
        let (moves, lapses) = lapses(round, seat);
        // At a table only a forfeit takes a win away, as in its contest's standings.
        let stood_in = !is_table && !lapses.is_empty() && 2 * lapses.len() >= moves;
        // A round can begin while a player is offline, and they may never see it.
        let missed = lapses.len() == moves && lapses.contains(&Lapse::Absent);
        let (earns, counts) = (!stood_in && round.forfeit_of(seat).is_none(), !round.course.is_practice);
        let (winner, human) = (outcome.winners.contains(&seat), player.holder.is_human());
        entrants.push(Entrant {
            name: player.name.clone(),
            bot: player.holder.is_added_bot(),
            winner,
            played: counts && !missed && (human || player.holder == Holder::Left),
            won: human && earns && winner,
            points: outcome.points.get(index).copied().filter(|_| human && earns).unwrap_or(0),
        });
        player.wins = player.wins.saturating_add((earns && winner).into());
        place.take_if(|player| player.holder.has_gone());
    }
    // Ordered by time, so that the index of results grows at its end; its 74 random bits guard a private round.
    let result = uuid::Builder::from_unix_timestamp_millis(whole_millis(wall), &rng.random()).into_uuid();
    round.game().remember(&mut state.memory);
    round.ending = Some(Ending {
        result: Some(result),
        names: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
        winners: outcome.winners.clone(),
        uncounted: Entrant::seats(&entrants, Entrant::is_uncounted),
        newcomers: Vec::new(),
    });
    if let Ruler::Group { table } = &mut state.ruler
        && table.is_practice()
    {
        table.put_back(!outcome.winners.is_empty());
    }
    let (round, log) = (state.round.as_ref()?, serde_json::to_string(state.round.as_ref()?.log()).ok()?);
    let standings = match &mut state.ruler {
        Ruler::Group { table } => {
            let is_void = outcome.is_void;
            let (seats, attempt) = for_contest(table, round, outcome);
            let goes_on = table.breaks_tie(state.rounds, &seats);
            let round = TableRound {
                result,
                room: code,
                stage: table.stage,
                round: state.rounds,
                seats,
                attempt,
                is_void,
                goes_on,
            };
            Standings::Contest { group: table.group, contest: table.contest, round }
        }
        Ruler::Host { .. } => Standings::Server { public: !state.private, entrants },
    };
    Some(FinishedRound { result, kind: state.options.kind(), ended_at: wall, log, standings })
}

/// How many moves were made for a seat, and for each that a stand-in made, why.
fn lapses(round: &Round, seat: Seat) -> (usize, Vec<Lapse>) {
    let own = || round.moves().filter(|made| made.seat == seat);
    (own().count(), own().filter_map(|made| made.stand_in).collect())
}

/// At a table, a seat forfeits if a stand-in made more than half of its moves.
fn forfeit_absentees(round: &mut Round) {
    for seat in (1..=round.game().seats()).map(Seat) {
        let (moves, lapses) = lapses(round, seat);
        if let Some(&cause) = lapses.last().filter(|_| 2 * lapses.len() > moves) {
            // A forfeit is never refused.
            let _ = round.add(Event::Forfeit { seat, cause, at: round.time_after(Duration::ZERO) });
        }
    }
}

fn for_contest(table: &TableTerms, round: &Round, outcome: Outcome) -> (Vec<SeatResult>, Option<Attempt>) {
    let seats = table.members.iter().zip(outcome.places).enumerate().map(|(index, (&member, place))| {
        let figure = outcome.figures.as_ref().and_then(|figures| figures.get(index).copied());
        let seat = Seat::at(index);
        let is_idle = !round.moves().any(|made| made.seat == seat && made.stand_in.is_none());
        // Whoever lets their whole clock run out without a move has not played.
        let no_show = (is_idle && round.course.out_of_time == Some(seat)).then_some(Lapse::Timeout);
        SeatResult { member, place, forfeit: round.forfeit_of(seat).or(no_show), figure, is_idle }
    });
    let plain = || Attempt { solved: !outcome.winners.is_empty(), ..Attempt::default() };
    (seats.collect(), table.is_race().then(|| outcome.attempt.unwrap_or_else(plain)))
}
