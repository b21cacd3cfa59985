//! What tells apart those who have the same score.

use std::collections::BTreeMap;

use parlor_protocol::MemberId;
use parlor_protocol::group::Format;

use super::contest::{TableScore, Tally};
use super::counted::Counted;
use super::score::WIN;

/// Each member's as a whole number, and what that is to be divided by.
pub fn tiebreaks(counted: &Counted) -> (BTreeMap<MemberId, u64>, f64) {
    let terms = &counted.contest.terms;
    let sum = |share: &dyn Fn(&Tally, u64) -> u64| {
        let mut sums = BTreeMap::new();
        for table in counted.tables().filter(|table| table.played > 0) {
            let everyone: u64 = table.members().map(|member| u64::from(counted.score(member))).sum();
            for seat in &table.seats {
                *sums.entry(seat.member).or_default() +=
                    share(seat, everyone - u64::from(counted.score(seat.member)));
            }
        }
        sums
    };
    match terms.format {
        Format::Swiss if terms.seats == 2 && terms.counts_unplayed => (buchholz(counted), WIN.into()),
        Format::Swiss => (sum(&|_, opponents| opponents), WIN.into()),
        // Sonneborn-Berger.
        Format::League => (
            sum(&|seat, opponents| u64::from(seat.score) * opponents),
            f64::from(WIN).powi(2) * f64::from(terms.seats.max(2) - 1),
        ),
        Format::Race => (sum(&|seat, _| seat.total.unwrap_or(0).into()), 1.0),
        _ => (BTreeMap::new(), 1.0),
    }
}

/// What one stage was for one member.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Their table has no result yet.
    Open,
    Played(MemberId),
    /// One side or both did not come. The flag says whether this member did.
    Forfeit(MemberId, bool),
    Bye,
    Absent,
}

impl Stage {
    fn at(table: &TableScore, seat: usize) -> Self {
        let &[first, second] = &table.seats[..] else { return Stage::Bye };
        let (own, other) = if seat == 0 { (first, second) } else { (second, first) };
        match table.rounds.iter().all(|round| round.iter().any(Tally::is_no_show)) {
            _ if table.rounds.is_empty() => Stage::Open,
            true => Stage::Forfeit(other.member, !own.is_no_show()),
            false => Stage::Played(other.member),
        }
    }
}

/// With unplayed stages as in article 16 of FIDE's regulation C.07, in its edition of March 2026.
fn buchholz(counted: &Counted) -> BTreeMap<MemberId, u64> {
    let begun: Vec<_> =
        counted.stages.iter().filter(|tables| tables.iter().any(|(_, it)| !it.rounds.is_empty())).collect();
    let mut stages: BTreeMap<_, _> =
        counted.tallies.keys().map(|&member| (member, vec![Stage::Absent; begun.len()])).collect();
    for (index, (_, table)) in
        begun.iter().enumerate().flat_map(|(index, tables)| tables.iter().map(move |it| (index, it)))
    {
        for (seat, member) in table.members().enumerate() {
            stages.entry(member).and_modify(|own| own[index] = Stage::at(table, seat));
        }
    }
    let draw = u64::from(WIN / 2 * counted.contest.terms.rounds);
    // What a member counts for in the others' tie-breaks.
    let adjusted = |member| {
        let last = stages.get(&member).into_iter().flatten().rev();
        let never_back = last.take_while(|stage| matches!(stage, Stage::Absent | Stage::Forfeit(_, false)));
        u64::from(counted.score(member))
            + draw * never_back.filter(|&&stage| stage == Stage::Absent).count() as u64
    };
    let sum = |member: MemberId, own: &[Stage]| {
        let dummy = u64::from(counted.score(member));
        let opponent = |&stage| match stage {
            Stage::Open => 0,
            Stage::Played(other) => adjusted(other),
            Stage::Forfeit(other, _) => dummy.min(adjusted(other)),
            Stage::Bye | Stage::Absent => dummy.min(draw * begun.len() as u64),
        };
        own.iter().map(opponent).sum()
    };
    stages.iter().map(|(&member, own)| (member, sum(member, own))).collect()
}
