//! Who is ahead, in one contest and over all of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use parlor_protocol::MemberId;
use parlor_protocol::group::{self as wire, Format, Overall, Standing};

use super::contest::{Contest, Tally};
use super::counted::{Counted, has_left};
use super::formats::knockout;
use super::roster::Roster;
use super::score;
use super::terms::End;
use super::tiebreak::tiebreaks;

/// Shares of a contest have any denominator, so sums that differ by less than this count as equal.
const PRECISION: f64 = 1e9;

/// Each member's sum of shares over the finished contests, and their sum of scores.
pub type Sums = BTreeMap<MemberId, (f64, f64)>;

/// Best first, and house bots last.
pub fn standings(counted: &Counted, roster: &Roster) -> Vec<Standing> {
    let Counted { contest, tallies, bracket, .. } = counted;
    let (tiebreaks, unit) = tiebreaks(counted);
    let tiebreak = |tally: &Tally| tiebreaks.get(&tally.member).copied().unwrap_or(0);
    let merit = |tally: &Tally| match bracket.is_empty() {
        true => (tally.score, tiebreak(tally)),
        false => (knockout::reach(bracket, tally.member), 0),
    };
    let mut order: Vec<_> = tallies.values().filter(|tally| roster.member(tally.member).is_some()).collect();
    order.sort_by_cached_key(|tally| (roster.is_bot(tally.member), Reverse((merit(tally), tally.score))));
    let ranks = ranks(order.iter().map(|tally| merit(tally)));
    let has_total = contest.is_race() && !contest.terms.has_verdicts()
        || tallies.values().any(|tally| tally.total.is_some());
    let is_decided = contest.terms.end.is_none() || counted.has_rounds();
    let rows =
        order.iter().zip(ranks).map(|(&tally @ &Tally { member, played, forfeits, .. }, rank)| Standing {
            member,
            rank: (is_decided && !roster.is_bot(member)).then_some(rank),
            score: score::shown(tally.score),
            tiebreak: tiebreak(tally) as f64 / unit,
            played,
            forfeits,
            total: has_total.then_some(tally.total.unwrap_or(0)),
            left: counted.leavers.contains(&member),
        });
    rows.collect()
}

/// Ends a contest or, after a correction, ranks one anew that has ended.
pub fn finish(contest: &mut Contest, roster: &Roster, wall: Duration) {
    // To be ill on the last evening is not to leave.
    let has_come = |member| {
        (contest.stages.iter().rev().take(2).flatten())
            .flat_map(|table| &table.seats)
            .any(|it| it.member == member && !it.is_no_show())
    };
    let is_out = |&member: &MemberId| {
        has_left(contest, roster, member) || contest.is_absent(roster, member) && !has_come(member)
    };
    let left = (1..roster.next_id).filter(is_out).collect();
    let new = End { at: wall, ranks: Vec::new(), next_id: Some(roster.next_id), scores: Vec::new(), left };
    let end = contest.terms.end.get_or_insert(new).clone();
    let counted = Counted::new(contest, roster);
    let ranked = standings(&counted, roster).into_iter().filter_map(|row| Some((row.member, row.rank?)));
    let (ranks, scores) = ranked.map(|rank| (rank, counted.score(rank.0))).unzip();
    contest.terms.end = Some(End { ranks, scores, left: counted.leavers.into_iter().collect(), ..end });
}

/// Whether only the leader sees all of its standings. In a race of people, nobody is to be shown up.
pub fn hides_standings(contest: &wire::Contest) -> bool {
    contest.format == Format::Race && !contest.programs
}

/// What a member or a watcher sees of such standings.
pub fn shown_to(member: Option<MemberId>, all: &[Standing]) -> Vec<Standing> {
    let is_shown =
        |(place, row): &(usize, &Standing)| *place < 3 && row.score > 0.0 || Some(row.member) == member;
    all.iter().enumerate().filter(is_shown).map(|(_, row)| row.clone()).collect()
}

/// Each finished contest counts like one round, with its ranks for places.
pub fn overall_sums<'a>(ends: impl Iterator<Item = &'a End>) -> Sums {
    let mut sums = Sums::new();
    for End { ranks, scores, .. } in ends.filter(|end| end.ranks.len() >= 2) {
        let mut behind = ranks.len();
        // The ranks are in order, so those level with one lie together.
        for level in ranks.chunk_by(|one, next| one.1 == next.1) {
            behind -= level.len();
            let share = (2 * behind + level.len() - 1) as f64 / (2 * (ranks.len() - 1)) as f64;
            level.iter().for_each(|&(member, _)| sums.entry(member).or_default().0 += share);
        }
        for (&(member, _), &score) in ranks.iter().zip(scores) {
            sums.entry(member).or_default().1 += score::shown(score);
        }
    }
    sums
}

/// A family that meets again in the same group wants that evening's winner. Empty if it would say nothing new.
pub fn days_sums(all: Vec<&End>) -> Sums {
    const DAY: Duration = Duration::from_secs(12 * 3600);
    let last = all.iter().map(|end| end.at).max().unwrap_or_default();
    let (day, before): (Vec<_>, Vec<_>) = all.into_iter().partition(|end| last - end.at < DAY);
    if day.len() < 2 || before.is_empty() { Sums::new() } else { overall_sums(day.into_iter()) }
}

/// Best first.
pub fn overall(sums: &Sums, roster: &Roster) -> Vec<Overall> {
    let members = sums.iter().filter(|&(&member, _)| roster.member(member).is_some());
    let whole = |sum: f64| (sum * PRECISION).round() as u64;
    let mut order: Vec<_> =
        members.map(|(&member, &(shares, scores))| (member, [whole(shares), whole(scores)])).collect();
    order.sort_by_key(|&(_, merit)| Reverse(merit));
    let row = |(&(member, merit), rank): (&(_, [u64; 2]), _)| {
        let [score, tiebreak] = merit.map(|whole| whole as f64 / PRECISION);
        Overall { member, rank, score, tiebreak }
    };
    order.iter().zip(ranks(order.iter().map(|row| row.1))).map(row).collect()
}

/// For merits that are in order: 1, 2, 2, 4.
fn ranks<T: PartialEq>(merits: impl Iterator<Item = T>) -> impl Iterator<Item = u32> {
    merits.zip(1..).scan((None, 0), |(before, rank), (merit, position)| {
        if before.as_ref() != Some(&merit) {
            (*before, *rank) = (Some(merit), position);
        }
        Some(*rank)
    })
}
