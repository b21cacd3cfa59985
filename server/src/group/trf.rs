//! A contest of two seats as FIDE's tournament report file, TRF-16, which pairing and rating programs read.

use std::collections::HashMap;

use parlor_protocol::MemberId;
use parlor_protocol::group::{Format, Standing};

use super::contest::TableScore;
use super::counted::Counted;
use super::csv::Dialect;
use super::roster::Roster;
use super::score::{WIN, shown};

const NOT_PAIRED: &str = "0000 - Z";

/// Each round of a table is a round of the file. A member's number is their seed.
pub fn trf(counted: &Counted, standings: &[Standing], roster: &Roster, dialect: &Dialect) -> String {
    let terms = &counted.contest.terms;
    let mut members: Vec<_> = counted.tallies.keys().copied().collect();
    members.sort_by_key(|member| terms.field.iter().position(|seed| seed == member).unwrap_or(usize::MAX));
    let numbers: HashMap<_, _> = members.iter().copied().zip(1..).collect();
    let mut results: HashMap<_, _> = members.iter().map(|&member| (member, String::new())).collect();
    let mut rounds = 0;
    for tables in &counted.stages {
        let played = tables.iter().map(|(_, table)| table.rounds.len()).max().unwrap_or(0);
        let seats = tables.iter().flat_map(|(_, table)| {
            table.members().zip(0..).map(move |(member, seat)| (member, (table, seat)))
        });
        let seats: HashMap<_, _> = seats.collect();
        for round in 0..played.max(terms.boards.is_some().into()) {
            rounds += 1;
            for (member, line) in &mut results {
                let result =
                    seats.get(member).and_then(|&(table, seat)| result(table, seat, round, &numbers));
                *line += &format!("  {}", result.as_deref().unwrap_or(NOT_PAIRED));
            }
        }
    }
    let date = |time| dialect.date(time).replace('-', "/");
    let format = match terms.format {
        Format::Swiss => "Swiss-System",
        Format::League => "Round-Robin",
        _ => "Knock-Out",
    };
    let head = [
        ("012", Some(terms.title.as_ref().or(roster.title.as_ref()).map_or("Parlor", String::as_str).into())),
        ("042", terms.date().map(date)),
        ("052", terms.end.as_ref().map(|end| date(crate::time::timestamp(end.at)))),
        ("062", Some(members.len().to_string())),
        ("092", Some(format!("Individual: {format}"))),
        (
            "XXR",
            Some(rounds.max(if terms.end.is_none() { terms.stages * terms.rounds } else { 0 }).to_string()),
        ),
    ];
    // The file has a rank for everyone, and none twice.
    let mut ranked: Vec<_> = standings.iter().map(|row| row.member).collect();
    ranked.extend(members.iter().filter(|&&member| roster.member(member).is_none()));
    let players = members.iter().map(|member| {
        let (name, rank) =
            (roster.name(*member).unwrap_or("?".into()), ranked.iter().position(|other| other == member));
        let (number, points, rank) = (numbers[member], shown(counted.score(*member)), rank.unwrap_or(0) + 1);
        format!("001 {number:>4}      {name:<33.33}{:33}{points:>4.1} {rank:>4}{}", "", results[member])
    });
    let head = head.into_iter().filter_map(|(code, text)| Some(format!("{code} {}", text?)));
    head.chain(players).map(|line| line + "\r\n").collect()
}

/// The opponent's number, the colour and the result.
fn result(table: &TableScore, seat: usize, round: usize, numbers: &HashMap<MemberId, u32>) -> Option<String> {
    let Some(other) = table.seats.get(1 - seat) else { return Some("0000 - U".into()) };
    let result =
        match table.rounds.get(round).map(|both| (both[seat].score, both.iter().any(|it| it.is_no_show()))) {
            None if table.code.is_some() => return None,
            None => ' ',
            Some((0, true)) => '-',
            Some((_, true)) => '+',
            Some((0, false)) => '0',
            Some((WIN, false)) => '1',
            Some(_) => '=',
        };
    Some(format!("{:>4} {} {result}", numbers.get(&other.member)?, if round % 2 == seat { 'w' } else { 'b' }))
}
