//! Who is ahead, in one contest and over all of them. It all follows from the tables' sums.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use parlor_protocol::MemberId;
use parlor_protocol::group::{Format, Overall, Standing};

use super::contest::{Contest, Tally};
use super::roster::Roster;
use super::score::{self, WIN};
use super::terms::End;

/// Shares of a contest have any denominator, so sums that differ by less than this count as equal.
const PRECISION: f64 = 1e9;

/// The sums of everyone who has been seated, also of those who were removed since.
pub fn tallies(contest: &Contest) -> BTreeMap<MemberId, Tally> {
    let mut tallies = BTreeMap::new();
    for seat in contest.all_tables().flat_map(|table| &table.seats) {
        tallies.entry(seat.member).or_insert(Tally { member: seat.member, ..Tally::default() }).add(seat);
    }
    tallies
}

/// Best first, and house bots last.
pub fn standings(contest: &Contest, roster: &Roster) -> Vec<Standing> {
    let tallies = tallies(contest);
    let (tiebreaks, unit) = tiebreaks(contest, &tallies);
    let merit = |tally: &Tally| (tally.score, tiebreaks.get(&tally.member).copied().unwrap_or(0));
    let mut order: Vec<_> = tallies.values().filter(|tally| roster.member(tally.member).is_some()).collect();
    order.sort_by_cached_key(|tally| (roster.is_bot(tally.member), Reverse(merit(tally))));
    let ranks = ranks(order.iter().map(|tally| merit(tally)));
    let has_total =
        contest.is_race() && !contest.terms.is_quiz() || tallies.values().any(|tally| tally.total.is_some());
    let is_decided = contest.terms.end.is_none() || contest.has_rounds();
    let rows =
        order.iter().zip(ranks).map(|(&tally @ &Tally { member, played, forfeits, .. }, rank)| Standing {
            member,
            rank: (is_decided && !roster.is_bot(member)).then_some(rank),
            score: score::shown(tally.score),
            tiebreak: merit(tally).1 as f64 / unit,
            played,
            forfeits,
            total: has_total.then_some(tally.total.unwrap_or(0)),
        });
    rows.collect()
}

/// What a member or a watcher sees of a race of people, in which nobody is to be shown up.
pub fn shown_to(member: Option<MemberId>, all: &[Standing]) -> Vec<Standing> {
    let is_shown =
        |(place, row): &(usize, &Standing)| *place < 3 && row.score > 0.0 || Some(row.member) == member;
    all.iter().enumerate().filter(is_shown).map(|(_, row)| row.clone()).collect()
}

/// Each member's tiebreak as a whole number, and what that is to be divided by.
fn tiebreaks(contest: &Contest, tallies: &BTreeMap<MemberId, Tally>) -> (BTreeMap<MemberId, u64>, f64) {
    let score = |member| tallies.get(&member).map_or(0, |tally| u64::from(tally.score));
    let format = contest.terms.format;
    let mut sums = BTreeMap::new();
    for table in contest.all_tables().filter(|table| table.played > 0) {
        let everyone: u64 = table.members().map(score).sum();
        for seat in &table.seats {
            let opponents = everyone - score(seat.member);
            *sums.entry(seat.member).or_default() += match format {
                // Sonneborn-Berger.
                Format::League => u64::from(seat.score) * opponents,
                // Buchholz.
                Format::Swiss => opponents,
                _ => seat.total.unwrap_or(0).into(),
            };
        }
    }
    let unit = match format {
        Format::League => f64::from(WIN).powi(2) * f64::from(contest.terms.seats.max(2) - 1),
        Format::Swiss => WIN.into(),
        _ => 1.0,
    };
    (sums, unit)
}

/// Each finished contest counts like one round, with its ranks for places.
pub fn overall_sums<'a>(ends: impl Iterator<Item = &'a End>) -> BTreeMap<MemberId, f64> {
    let mut sums = BTreeMap::<MemberId, f64>::new();
    for End { ranks, .. } in ends.filter(|end| end.ranks.len() >= 2) {
        let mut behind = ranks.len();
        // The ranks are in order, so those level with one lie together.
        for level in ranks.chunk_by(|one, next| one.1 == next.1) {
            behind -= level.len();
            let share = (2 * behind + level.len() - 1) as f64 / (2 * (ranks.len() - 1)) as f64;
            level.iter().for_each(|&(member, _)| *sums.entry(member).or_default() += share);
        }
    }
    sums
}

/// Best first.
pub fn overall(sums: &BTreeMap<MemberId, f64>, roster: &Roster) -> Vec<Overall> {
    let members = sums.iter().filter(|&(&member, _)| roster.member(member).is_some());
    let mut order: Vec<_> = members.map(|(&member, sum)| (member, (sum * PRECISION).round())).collect();
    order.sort_by(|one, other| other.1.total_cmp(&one.1));
    let ranked = order.iter().zip(ranks(order.iter().map(|row| row.1)));
    ranked.map(|(&(member, sum), rank)| Overall { member, rank, score: sum / PRECISION }).collect()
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
