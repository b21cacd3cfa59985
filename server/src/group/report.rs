//! A contest's report for the leader: each member's rounds, and two sheets to take home.

use std::iter::once;

use parlor_protocol::group::Standing;
use parlor_protocol::report::{Report, Row};
use parlor_protocol::{Lapse, MemberId};
use serde_json::{Map, Value, json};

use super::csv::Dialect;
use super::machine::Group;
use super::record::StoredGroup;
use super::roster::Roster;
use super::score;
use super::standings::standings;
use crate::code::Code;
use crate::room::{SeatResult, TableRound};

/// `None` if the stored group lacks the contest. A leader who is still racing must not `see_items`.
pub fn report(code: Code, stored: StoredGroup, see_items: bool, dialect: Dialect) -> Option<Report> {
    let rounds = stored.rounds.clone();
    let Group { roster, contest, .. } = Group::load(code, stored)?;
    let contest = contest?;
    let (terms, standings, is_race) = (&contest.terms, standings(&contest, &roster), contest.is_race());
    let own_columns = terms.options.rules.race_columns();
    let seats = rounds.iter().flat_map(|round| (0..round.seats.len()).map(move |seat| (round, seat)));
    let mut rows: Vec<_> =
        seats.map(|(round, seat)| row(round, seat, &roster, own_columns, see_items)).collect();
    // In format 2 a leaver forfeited words that they never saw.
    rows.retain(|row| !is_race || row.name.is_some() && row.cause != Some(Lapse::Left));
    let next_id = terms.end.as_ref().and_then(|end| end.next_id).unwrap_or(roster.next_id);
    let people =
        roster.members.iter().filter(|member| !member.bot && member.id < next_id).map(|member| member.id);
    let absent: Vec<_> =
        people.filter(|&id| standings.iter().all(|standing| standing.member != id)).collect();

    let sheet = |columns: &[&str], lines: Vec<Value>| {
        let absent =
            absent.iter().map(|&member| json!({"name": roster.name(member), "note": dialect.word("absent")}));
        let columns = [columns, &["date", "contest", "note"]].concat();
        let lines = lines.into_iter().chain(absent).map(|mut line| {
            (line["date"], line["contest"]) =
                (json!(terms.date().map(|time| dialect.date(time))), json!(terms.title));
            columns.iter().map(|&column| line[column].take()).collect()
        });
        dialect.write(once(columns.iter().map(|column| dialect.word(column).into()).collect()).chain(lines))
    };
    let round_line = |row: &Row| {
        let names = |members: &[MemberId]| {
            members.iter().filter_map(|&member| roster.name(member)).collect::<Vec<_>>()
        };
        let mut line = json!(row);
        if let Some(verdict) = row.race.get("verdict").and_then(Value::as_str) {
            line["verdict"] = dialect.word(verdict).into();
        }
        line["opponents"] = names(&row.opponents).join(" / ").into();
        line
    };
    let standing_line = |standing: &Standing| {
        let mut line = json!(standing);
        (line["name"], line["solved"], line["points"]) =
            (json!(roster.name(standing.member)), json!(standing.score), json!(standing.tiebreak));
        line
    };
    let (round_columns, merits): (_, &[_]) = match is_race {
        true if terms.is_quiz() => {
            ([&["name", "round"], own_columns, &["score"]].concat(), &["score", "played"])
        }
        true => (
            [&["name", "round"], own_columns, &["points", "forfeit"]].concat(),
            &["solved", "points", "played", "forfeits", "total"],
        ),
        false => (
            vec!["stage", "round", "name", "opponents", "score", "forfeit"],
            &["score", "tiebreak", "played", "forfeits", "total"],
        ),
    };
    let standing_columns = [&["rank", "name"], merits].concat();
    Some(Report {
        contest: terms.number,
        title: terms.title.clone(),
        started_at: terms.date().map(|date| date.to_string()),
        rounds_csv: sheet(
            &round_columns,
            rows.iter().filter(|row| row.name.is_some()).map(round_line).collect(),
        ),
        standings_csv: sheet(&standing_columns, standings.iter().map(standing_line).collect()),
        rows,
        absent,
    })
}

fn row(round: &TableRound, index: usize, roster: &Roster, columns: &[&str], see_items: bool) -> Row {
    let SeatResult { member, forfeit, figure, .. } = round.seats[index];
    let mut race = Map::new();
    if let Some(attempt) = &round.attempt {
        race.extend(columns.iter().map(|&column| (column.into(), Value::Null)));
        race.extend(attempt.entry.clone().into_iter().filter(|_| see_items).chain(attempt.figures.clone()));
        race.extend(attempt.verdict.map(|verdict| ("verdict".into(), json!(verdict))));
        race.extend([
            ("solved".into(), attempt.solved.into()),
            ("points".into(), figure.unwrap_or(0).into()),
        ]);
    }
    Row {
        stage: round.stage,
        room: round.room.into(),
        round: round.round,
        member,
        name: roster.name(member),
        opponents: round.seats.iter().map(|seat| seat.member).filter(|&other| other != member).collect(),
        score: score::shown(score::of_seat(round, index)),
        forfeit: forfeit.is_some(),
        cause: forfeit,
        result: see_items.then_some(round.result),
        race,
    }
}
