//! A contest's cross-table: a row for each member, whose cells add up to their points.

use std::collections::BTreeSet;

use parlor_protocol::MemberId;
use parlor_protocol::club::BoardResult;
use parlor_protocol::group::{Format, Snapshot};
use parlor_protocol::report::{Meeting, Meetings};

use super::describe::{self, points};
use crate::text::{self, t};

/// What a dialog has in a window of 80 columns.
const WIDTH: usize = 76;

/// A heading, and a cell for each member.
type Column = Vec<String>;

pub fn lines(group: &Snapshot, Meetings { contest, meetings }: &Meetings) -> Vec<String> {
    if meetings.is_empty() {
        return vec![t!("cross_table.empty")];
    }
    let contest = super::contests(group).find(|known| known.number == *contest);
    let total = |id| sum(id, meetings.iter());
    let members = contest.map_or_else(
        || {
            let all: BTreeSet<_> = meetings.iter().flat_map(|meeting| meeting.members.clone()).collect();
            let mut all: Vec<_> =
                group.members.iter().map(|it| it.id).filter(|id| all.contains(id)).collect();
            all.sort_by(|one, other| total(*other).total_cmp(&total(*one)));
            all
        },
        |contest| contest.standings.iter().map(|row| row.member).collect(),
    );
    let column = |head: String, cell: &dyn Fn(MemberId) -> String| -> Column {
        [head].into_iter().chain(members.iter().map(|id| cell(*id))).collect()
    };
    let number = |id| members.iter().position(|it| *it == id).map_or("x".into(), |at| (at + 1).to_string());
    let name =
        |id| contest.map_or_else(|| describe::name(group, id), |it| super::standings::name(group, it, id));
    let own = |id| meetings.iter().filter(move |meeting| meeting.members.contains(&id));
    let front = [
        column(t!("column.rank"), &number),
        column(t!("column.name"), &name),
        column(t!("column.points"), &|id| points(total(id))),
    ];

    let is_league = contest.is_some_and(|it| it.format == Format::League && it.seats == 2);
    let (columns, legend): (Vec<_>, _) = if is_league {
        let against = |id, fits: &dyn Fn(&Meeting) -> bool| {
            let those: Vec<_> = own(id).filter(|it| fits(it) && !is_open(it)).collect();
            if those.is_empty() { ".".into() } else { points(sum(id, those.into_iter())) }
        };
        let opponent = |&other: &MemberId| {
            column(number(other), &|id| {
                if id == other { "\\".into() } else { against(id, &|it| it.members.contains(&other)) }
            })
        };
        let has_no_column = |it: &Meeting| it.members.iter().filter(|id| members.contains(id)).count() < 2;
        let rest =
            meetings.iter().any(has_no_column).then(|| column("+".into(), &|id| against(id, &has_no_column)));
        (members.iter().map(opponent).chain(rest).collect(), t!("cross_table.by_opponent"))
    } else {
        let stages: BTreeSet<_> = meetings.iter().map(|meeting| meeting.stage).collect();
        let stage = |stage: u32| {
            column(stage.to_string(), &|id| {
                let cells: Vec<_> =
                    own(id).filter(|it| it.stage == stage).map(|it| cell(id, it, &number)).collect();
                if cells.is_empty() { ".".into() } else { cells.join(" ") }
            })
        };
        (stages.into_iter().map(stage).collect(), t!("cross_table.by_stage"))
    };
    [blocks(&front, &columns), vec![legend]].concat()
}

fn sum<'a>(id: MemberId, meetings: impl Iterator<Item = &'a Meeting>) -> f64 {
    let seats = meetings.flat_map(|meeting| meeting.members.iter().zip(&meeting.scores));
    seats.filter(|(member, _)| **member == id).fold(0.0, |sum, (_, score)| sum + score)
}

/// Whether it is a real board that has no result yet.
fn is_open(meeting: &Meeting) -> bool {
    meeting.members.len() > 1
        && meeting.result.is_none()
        && meeting.entered.is_none()
        && meeting.scores.iter().all(|it| *it == 0.0)
}

/// `7w:1` is a win with white against the member in row 7.
fn cell(id: MemberId, meeting: &Meeting, number: &dyn Fn(MemberId) -> String) -> String {
    let others: Vec<_> = meeting.members.iter().filter(|other| **other != id).map(|it| number(*it)).collect();
    let colour = match meeting.members[..] {
        [_] => "-".into(),
        [white, _] if meeting.entered.is_some() || is_open(meeting) => {
            t!(if white == id { "cross_table.white" } else { "cross_table.black" })
        }
        _ => String::new(),
    };
    let score = if is_open(meeting) { "?".into() } else { points(sum(id, [meeting].into_iter())) };
    let is_played =
        matches!(meeting.entered, None | Some(BoardResult::First | BoardResult::Second | BoardResult::Draw));
    format!("{}{colour}:{score}{}", others.join("/"), if is_played { "" } else { "*" })
}

/// As many tables below each other as the `columns` need. Each begins with the `front` ones.
fn blocks(front: &[Column], columns: &[Column]) -> Vec<String> {
    let width = |column: &Column| column.iter().map(|cell| text::width(cell)).fold(0, usize::max) + 2;
    let room = (WIDTH + 2).saturating_sub(front.iter().map(width).sum());
    let (mut lines, mut rest) = (Vec::new(), columns);
    while let Some(first) = rest.first() {
        let mut used = 0;
        let fits = |column: &&Column| {
            used += width(column);
            used <= room
        };
        let block;
        (block, rest) = rest.split_at(rest.iter().take_while(fits).count().max(1));
        let block: Vec<_> = front.iter().chain(block).map(|column| (column, width(column))).collect();
        for row in 0..first.len() {
            let padded = |(column, width): &(&Column, usize)| {
                column[row].clone() + &" ".repeat(width - text::width(&column[row]))
            };
            lines.push(block.iter().map(padded).collect::<String>().trim_end().to_owned());
        }
        lines.push(String::new());
    }
    lines
}
