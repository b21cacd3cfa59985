//! Which of a contest's rounds count, and for how much. The standings, the cross-table and the reports all begin here.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use parlor_protocol::MemberId;
use parlor_protocol::club::Match;
use parlor_protocol::group::Format;

use super::boards::NOBODY;
use super::contest::{Contest, TableScore, Tally};
use super::roster::Roster;

pub struct Counted<'a> {
    pub contest: &'a Contest,
    pub leavers: BTreeSet<MemberId>,
    pub struck: BTreeSet<MemberId>,
    /// Each table with its number in its stage, from 1.
    pub stages: Vec<Vec<(u32, Cow<'a, TableScore>)>>,
    /// Of everyone who has been seated and is not struck, also of those who were removed since.
    pub tallies: BTreeMap<MemberId, Tally>,
    /// Empty unless it is a knock-out.
    pub bracket: Vec<Vec<Match>>,
}

impl<'a> Counted<'a> {
    pub fn new(contest: &'a Contest, roster: &Roster) -> Self {
        let terms = &contest.terms;
        let seeds = terms.field.iter().copied().filter(|_| terms.format == Format::Knockout);
        let seated: BTreeSet<_> = contest.all_tables().flat_map(TableScore::members).chain(seeds).collect();
        let has_left = |member: &MemberId| match &terms.end {
            Some(end) => end.left.contains(member),
            None => has_left(contest, roster, *member),
        };
        let leavers: BTreeSet<_> = seated.iter().copied().filter(has_left).collect();
        let struck = struck(contest, &leavers);
        let counts = |table: &TableScore| !table.members().any(|member| struck.contains(&member));
        let stage = |tables: &'a Vec<TableScore>| {
            (1..)
                .zip(tables)
                .filter(|(_, table)| counts(table))
                .map(|(number, table)| (number, as_it_counts(contest, table)))
                .collect()
        };
        let stages: Vec<Vec<(u32, Cow<TableScore>)>> = contest.stages.iter().map(stage).collect();
        let mut tallies: BTreeMap<_, _> =
            seated.difference(&struck).map(|&member| (member, Tally::of(member))).collect();
        for seat in stages.iter().flatten().flat_map(|(_, table)| &table.seats) {
            tallies.entry(seat.member).and_modify(|sum| sum.add(seat));
        }
        Self { contest, leavers, struck, stages, tallies, bracket: contest.bracket() }
    }

    pub fn tables(&self) -> impl Iterator<Item = &TableScore> {
        self.stages.iter().flatten().map(|(_, table)| &**table)
    }

    pub fn score(&self, member: MemberId) -> u32 {
        self.tallies.get(&member).map_or(0, |tally| tally.score)
    }

    pub fn has_rounds(&self) -> bool {
        self.tables().any(|table| table.played > 0)
    }
}

/// On real boards nobody needs a device, so only removal takes a member out.
pub fn has_left(contest: &Contest, roster: &Roster, member: MemberId) -> bool {
    match contest.terms.boards {
        Some(_) => roster.member(member).is_none(),
        None => roster.is_gone(member) && !contest.is_race(),
    }
}

/// Those who have left a league of two seats before playing half of their rounds.
fn struck(contest: &Contest, leavers: &BTreeSet<MemberId>) -> BTreeSet<MemberId> {
    let terms = &contest.terms;
    if terms.format != Format::League || terms.seats != 2 || !terms.counts_unplayed || leavers.is_empty() {
        return BTreeSet::new();
    }
    let mut played: BTreeMap<_, _> = leavers.iter().map(|&member| (member, 0)).collect();
    for seat in contest.all_tables().flat_map(|table| &table.seats) {
        played.entry(seat.member).and_modify(|rounds| *rounds += seat.played - seat.forfeits);
    }
    let scheduled = (terms.stages * terms.rounds).saturating_sub(terms.field.contains(&NOBODY).into());
    played.into_iter().filter(|&(_, rounds)| 2 * rounds < scheduled).map(|(member, _)| member).collect()
}

fn as_it_counts<'a>(contest: &Contest, table: &'a TableScore) -> Cow<'a, TableScore> {
    // Only one of the two has opened.
    let is_cut_short = table.finished && !table.is_complete && table.rounds.len() % 2 == 1;
    let is_void = table.seats.iter().all(Tally::is_no_show);
    if !contest.terms.counts_unplayed || table.seats.len() != 2 || !(is_cut_short || is_void) {
        return Cow::Borrowed(table);
    }
    let mut counted = TableScore {
        seats: TableScore::of(table.members()).seats,
        rounds: Vec::new(),
        played: 0,
        ..table.clone()
    };
    for round in &table.rounds[..table.rounds.len() - usize::from(is_cut_short)] {
        counted.add_round(&round.map(|seat| Tally { score: if is_void { 0 } else { seat.score }, ..seat }));
    }
    Cow::Owned(counted)
}
