//! Each member's Glicko-2 rating, and how they have done against each other, from all that the group has played.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use parlor_protocol::MemberId;
use parlor_protocol::club::{HeadToHead, Rated, Rating, Ratings};
use parlor_protocol::group::Format;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::machine::Group;
use super::roster::Roster;
use super::terms::Terms;
use crate::room::TableRound;
use crate::time::{time_of, timestamp};

/// The kind of what is played on real boards.
const BOARDS: &str = "boards";

/// All that ratings need of the group. It owns that, since they are made on another thread.
pub struct Season {
    roster: Roster,
    contests: BTreeMap<u32, Terms>,
}

/// Two people's results in one round that both have played.
struct Duel {
    at: Duration,
    contest: u32,
    stage: u32,
    members: [MemberId; 2],
    /// The first's result against the second's.
    outcome: Ordering,
}

impl Terms {
    /// What its rounds are rated as.
    pub fn rated_as(&self) -> String {
        self.kind().map_or(BOARDS.into(), |kind| kind.to_string())
    }
}

impl Group {
    pub fn season(&self) -> Season {
        let rated = self.all_terms().filter(|terms| !terms.programs && terms.format != Format::Race);
        Season {
            roster: self.roster.clone(),
            contests: rated.map(|terms| (terms.number, terms.clone())).collect(),
        }
    }
}

impl Season {
    /// The numbers of those whose rounds are stored apart from their terms.
    pub fn contests(&self) -> Vec<u32> {
        self.contests.values().filter(|terms| terms.boards.is_none()).map(|terms| terms.number).collect()
    }

    /// Of one kind, or of all. Each round is a rating period of its own.
    pub fn ratings(&self, rounds: &[(u32, TableRound)], kind: Option<&str>) -> Ratings {
        let mut duels: Vec<_> = self
            .on_boards()
            .chain(rounds.iter().flat_map(|(contest, round)| self.at_table(*contest, round)))
            .collect();
        duels.sort_by_key(|duel| duel.at);
        let kind_of: HashMap<_, _> =
            self.contests.iter().map(|(&number, terms)| (number, terms.rated_as())).collect();
        let kinds: BTreeSet<_> =
            duels.iter().filter_map(|duel| kind_of.get(&duel.contest)).cloned().collect();
        duels
            .retain(|duel| kind.is_none_or(|kind| kind_of.get(&duel.contest).is_some_and(|own| own == kind)));

        let mut all = HashMap::<MemberId, (Glicko2Rating, Rating)>::new();
        for duel in &duels {
            let [one, other] = duel.members.map(|member| all.entry(member).or_default().0);
            let outcome = [Outcomes::LOSS, Outcomes::DRAW, Outcomes::WIN][(duel.outcome as i8 + 1) as usize];
            let new: [_; 2] = glicko2(&one, &other, &outcome, &Glicko2Config::new()).into();
            for (side, outcome) in [(0, duel.outcome), (1, duel.outcome.reverse())] {
                let (rating, row) = all.entry(duel.members[side]).or_default();
                *rating = new[side];
                note(row, duel, duel.members[1 - side], outcome, rating.rating);
            }
        }
        let row = |member: &super::roster::Member| {
            let (Glicko2Rating { rating, deviation, .. }, row) = all.remove(&member.id).unwrap_or_default();
            Rating {
                member: member.id,
                name: member.name.clone(),
                rating: rounded(rating),
                deviation: rounded(deviation),
                ..row
            }
        };
        let mut ratings: Vec<_> = self.roster.people().map(row).collect();
        ratings.sort_by(|one, other| {
            (one.games == 0).cmp(&(other.games == 0)).then(other.rating.total_cmp(&one.rating))
        });
        Ratings { kinds: kinds.into_iter().collect(), ratings }
    }

    fn on_boards(&self) -> impl Iterator<Item = Duel> {
        let boards = self.contests.values().filter_map(|terms| Some((terms.number, terms.boards.as_ref()?)));
        boards.flat_map(|(contest, boards)| {
            (1..).zip(&boards.stages).zip(boards.tables()).flat_map(move |((stage, stored), tables)| {
                let played = tables
                    .into_iter()
                    .flat_map(|table| table.rounds)
                    .filter(|both| both.iter().all(|it| it.forfeits == 0));
                played.map(move |[one, other]| Duel {
                    at: stored.paired_at,
                    contest,
                    stage,
                    members: [one.member, other.member],
                    outcome: one.score.cmp(&other.score),
                })
            })
        })
    }

    /// At a larger table, each has played each other.
    fn at_table(&self, contest: u32, round: &TableRound) -> Vec<Duel> {
        let people = round
            .seats
            .iter()
            .filter(|seat| seat.forfeit.is_none() && !round.is_void && !self.roster.is_bot(seat.member));
        let began = self.contests.get(&contest).and_then(|terms| terms.started_at);
        let at = time_of(round.result).or(began).unwrap_or_default();
        let pairs = people
            .clone()
            .enumerate()
            .flat_map(|(index, one)| people.clone().skip(index + 1).map(move |other| (one, other)));
        let duels = pairs.map(|(one, other)| Duel {
            at,
            contest,
            stage: round.stage,
            members: [one.member, other.member],
            outcome: other.place.cmp(&one.place),
        });
        duels.collect()
    }
}

fn note(
    row: &mut Rating,
    &Duel { at, contest, stage, .. }: &Duel,
    opponent: MemberId,
    outcome: Ordering,
    rating: f64,
) {
    row.games += 1;
    row.history.pop_if(|last| (last.contest, last.stage) == (contest, stage));
    row.history.push(Rated { at: timestamp(at).to_string(), contest, stage, rating: rounded(rating) });
    let index = row.opponents.binary_search_by_key(&opponent, |known| known.member).unwrap_or_else(|index| {
        row.opponents.insert(index, HeadToHead { member: opponent, ..HeadToHead::default() });
        index
    });
    let HeadToHead { wins, draws, losses, .. } = &mut row.opponents[index];
    *match outcome {
        Ordering::Greater => wins,
        Ordering::Equal => draws,
        Ordering::Less => losses,
    } += 1;
}

fn rounded(figure: f64) -> f64 {
    (figure * 10.0).round() / 10.0
}
