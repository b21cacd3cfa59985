//! A contest's report for the leader: each member's rounds, and two sheets to take home.

use std::collections::HashMap;
use std::iter::once;

use parlor_protocol::group::Standing;
use parlor_protocol::report::{Report, Row};
use parlor_protocol::{Lapse, MemberId};
use serde_json::{Map, Value, json};

use super::counted::Counted;
use super::csv::Dialect;
use super::machine::Group;
use super::record::StoredGroup;
use super::roster::Roster;
use super::score;
use super::standings::standings;
use super::trf::trf;
use crate::code::Code;
use crate::room::{self, SeatResult, TableRound};

/// `None` if the stored group lacks the contest. A leader who is still racing must not `see_items`.
/// `logs` are those of its rounds, if its game has PGN.
pub fn report(
    code: Code,
    stored: StoredGroup,
    logs: Vec<String>,
    see_items: bool,
    dialect: Dialect,
) -> Option<Report> {
    let rounds = stored.rounds.clone();
    let Group { roster, contest, .. } = Group::load(code, stored)?;
    let contest = contest?;
    let counted = Counted::new(&contest, &roster);
    let (terms, standings, is_race) = (&contest.terms, standings(&counted, &roster), contest.is_race());
    let own_columns = terms.options.as_ref().map_or(&[][..], |options| options.rules.facts().race_columns);
    let tables: HashMap<_, _> = counted.tables().map(|table| (table.code, table)).collect();
    let seats = rounds.iter().flat_map(|round| (0..round.seats.len()).map(move |seat| (round, seat)));
    let counted_row = |(round, seat): (&TableRound, usize)| {
        let (table, row) =
            (tables.get(&Some(round.room))?, row(round, seat, &roster, own_columns, see_items));
        match table.seats.len() {
            2 => Some(Row {
                score: score::shown(
                    table.rounds.get((round.round as usize).wrapping_sub(1))?.get(seat)?.score,
                ),
                ..row
            }),
            _ => Some(row),
        }
    };
    let mut rows: Vec<_> = seats.filter_map(counted_row).chain(board_rows(&counted, &roster)).collect();
    let pgn = |(round, log): (&TableRound, &String)| {
        let names: Vec<_> =
            round.seats.iter().map(|seat| roster.name(seat.member).unwrap_or("?".into())).collect();
        let event = terms.title.as_ref().or(roster.title.as_ref()).map_or("?", String::as_str);
        room::pgn(log, event, &format!("{}.{}", round.stage, round.round), round.result, &names)
    };
    // In format 2 a leaver forfeited words that they never saw.
    rows.retain(|row| !is_race || row.name.is_some() && row.cause != Some(Lapse::Left));
    let next_id = terms.end.as_ref().and_then(|end| end.next_id).unwrap_or(roster.next_id);
    let people = roster.people().filter(|member| member.id < next_id).map(|member| member.id);
    let absent: Vec<_> = people
        .filter(|&id| standings.iter().all(|standing| standing.member != id) && !counted.struck.contains(&id))
        .collect();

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
        true if terms.has_verdicts() => {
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
        trf: (terms.seats == 2).then(|| trf(&counted, &standings, &roster, &dialect)),
        pgn: terms.has_pgn().then(|| rounds.iter().zip(&logs).filter_map(pgn).collect::<Vec<_>>().join("\n")),
        rows,
        absent,
    })
}

/// A bye has one too.
fn board_rows(counted: &Counted, roster: &Roster) -> Vec<Row> {
    let stages = (1..).zip(&counted.stages).filter(|_| counted.contest.terms.boards.is_some());
    let tables = stages.flat_map(|(stage, tables)| tables.iter().map(move |(_, table)| (stage, table)));
    let seats = tables
        .filter(|(_, table)| table.finished)
        .flat_map(|(stage, table)| table.seats.iter().map(move |seat| (stage, table, seat)));
    let rows = seats.map(|(stage, table, seat)| Row {
        stage,
        round: 1,
        member: seat.member,
        name: roster.name(seat.member),
        opponents: table.members().filter(|&other| other != seat.member).collect(),
        score: score::shown(seat.score),
        forfeit: seat.forfeits > 0,
        ..Row::default()
    });
    rows.collect()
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
        room: Some(round.room.into()),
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
