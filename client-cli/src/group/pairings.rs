//! Who meets whom: a stage's tables or real boards, and a knock-out's bracket.

use parlor_protocol::club::{BoardResult, Match};
use parlor_protocol::group::{Contest, ContestStatus, Snapshot, Table};

use super::describe::{self, points};
use super::standings::name;
use crate::text::{self, t};

fn result(table: &Table) -> String {
    match table.result {
        None => String::new(),
        Some(BoardResult::Draw) => "1/2-1/2".into(),
        Some(played @ (BoardResult::First | BoardResult::Second)) => text::spelled(played),
        Some(BoardResult::FirstByForfeit) => t!("pairing.forfeit", result = "1-0"),
        Some(BoardResult::SecondByForfeit) => t!("pairing.forfeit", result = "0-1"),
        Some(BoardResult::Neither) => t!("pairing.forfeit", result = "0-0"),
    }
}

fn is_on(contest: &Contest) -> bool {
    contest.status == ContestStatus::Running || (contest.boards && contest.status == ContestStatus::Break)
}

/// The current stage, numbered as `watch` wants it.
pub fn lines(group: &Snapshot, contest: &Contest) -> Vec<String> {
    if !is_on(contest) {
        return Vec::new();
    }
    let names = |table: &Table| table.members.iter().map(|id| name(group, contest, *id)).collect::<Vec<_>>();
    let tables = contest.tables.iter().zip(1_usize..);
    let mut lines = if contest.boards {
        let rows = tables.map(|(table, number)| {
            let mut names = names(table).into_iter();
            [
                number.to_string(),
                names.next().unwrap_or_default(),
                names.next().unwrap_or_default(),
                result(table),
            ]
        });
        text::table(["pairing.board", "pairing.white", "pairing.black", "pairing.result"], rows)
    } else {
        let line = |(table, number): (&Table, _)| {
            let (names, rounds) = (text::list(names(table)), contest.rounds.max(table.played));
            t!("group.table", number = number, names = names, played = table.played, rounds = rounds)
        };
        tables.map(line).collect()
    };
    // A bracket shows all of its byes.
    let bye = contest.bye.filter(|_| contest.bracket.is_empty());
    lines.extend(bye.map(|id| t!("pairing.bye", name = describe::name(group, id))));
    lines
}

/// Where the viewer is in this stage, unless their table shows that.
pub fn own(group: &Snapshot, contest: &Contest) -> Option<String> {
    let you = group.you.filter(|_| is_on(contest))?;
    let Some(index) = contest.tables.iter().position(|table| table.members.contains(&you)) else {
        let is_seeded = |it: &Match| contest.stage == 1 && it.members == [Some(you), None];
        let has_bye =
            contest.bye == Some(you) || contest.bracket.first().is_some_and(|it| it.iter().any(is_seeded));
        let is_out = contest.boards || !contest.bracket.is_empty();
        return if has_bye { Some(t!("pairing.own_bye")) } else { is_out.then(|| t!("pairing.unpaired")) };
    };
    let table = &contest.tables[index];
    let others = table.members.iter().copied().filter(|id| *id != you);
    if !contest.boards {
        let mut gone = others.filter(|id| name(group, contest, *id) != describe::name(group, *id));
        return gone.next().map(|id| t!("pairing.opponent_left", name = describe::name(group, id)));
    }
    let key = if table.members.first() == Some(&you) { "pairing.own_white" } else { "pairing.own_black" };
    let board = t!(key, number = index + 1, name = text::list(others.map(|id| name(group, contest, id))));
    Some(text::with_notes(board, Vec::from_iter(table.result.map(|_| result(table)))) + ".")
}

/// What has changed on real boards. A new stage of the latest contest has been `told` already.
pub fn news(before: &Snapshot, now: &Snapshot, told: bool) -> Vec<String> {
    let mut news = Vec::new();
    for contest in super::contests(now).skip(told.into()).filter(|contest| contest.boards) {
        let all = |group, contest| [lines(group, contest), Vec::from_iter(own(group, contest))].concat();
        let old = super::contests(before).find(|old| old.number == contest.number);
        let old = old.map(|old| all(before, old)).unwrap_or_default();
        // A longer name moves the columns, which is no news.
        let is_known =
            |line: &String| old.iter().any(|old| old.split_whitespace().eq(line.split_whitespace()));
        let fresh: Vec<_> = all(now, contest).into_iter().filter(|line| !is_known(line)).collect();
        news.extend(
            (!fresh.is_empty() && !now.other_contests.is_empty()).then(|| describe::heading(contest)),
        );
        news.extend(fresh);
    }
    news
}

/// Level by level, so that it fits any window however large the field is.
pub fn bracket(group: &Snapshot, contest: &Contest) -> Vec<String> {
    let mut lines = Vec::new();
    for (index, level) in contest.bracket.iter().enumerate() {
        let line = |it: &Match| {
            let [one, other] = it.members.map(|id| id.map_or("?".into(), |id| name(group, contest, id)));
            let pair = format!("  {one} – {other}");
            match (it.members, it.winner.map(|id| describe::name(group, id))) {
                ([_, None], _) if index == 0 => format!("  {}", t!("pairing.bye", name = one)),
                (_, None) if it.scores == [0.0; 2] => pair,
                (_, winner) => {
                    let winner = winner.map(|name| t!("outcome.winners", names = name, count = 1));
                    format!("{pair}  {}  {}", it.scores.map(points).join(":"), winner.unwrap_or_default())
                }
            }
        };
        for matches in level.chunk_by(|one, next| one.third == next.third) {
            lines.push(match contest.bracket.len() - index {
                _ if matches[0].third => t!("pairing.third_place"),
                1 => t!("pairing.final"),
                2 => t!("pairing.semifinals"),
                3 => t!("pairing.quarterfinals"),
                _ => t!("pairing.last_so_many", count = 2 * matches.len()),
            });
            lines.extend(matches.iter().map(line));
        }
    }
    lines
}
