//! A group as everyone in it may see it.

use parlor_games::Context;
use parlor_protocol::MemberId;
use parlor_protocol::group::{self as wire, ContestStatus, Format};
use parlor_protocol::report::{ContestRow, Contests, Meeting, Meetings};

use super::boards::NOBODY;
use super::contest::Contest;
use super::counted::Counted;
use super::formats::league;
use super::machine::Group;
use super::roster::{Member, Roster};
use super::score;
use super::standings::{days_sums, overall, overall_sums, standings};
use super::terms::Terms;
use crate::room::Stop;
use crate::time::{Now, whole_millis};

/// Enough for a whole league of 63. One of 300 has 44,850, which would hold up every room while they are written.
const MOST_MEETINGS: usize = 2000;

impl Group {
    /// For a watcher who came while the group was closed.
    pub fn title_only(&self) -> wire::Snapshot {
        wire::Snapshot {
            code: self.code.into(),
            title: self.roster.title.clone(),
            closed: true,
            ..<_>::default()
        }
    }

    /// As a watcher gets it. A member's differs only in `you`.
    pub fn snapshot(&self, now: Now) -> wire::Snapshot {
        let (roster @ &Roster { locked, paused, chat, public, .. }, outage) =
            (&self.roster, &self.attendance.outage);
        let members = roster.members.iter().map(|&Member { id, ref name, bot, token, absent, .. }| {
            let (claimed, online) = (bot || token.is_some(), bot || self.attendance.is_online(id));
            wire::Member { id, name: name.clone(), bot, claimed, online, absent }
        });
        let ends = || self.all_terms().filter(|terms| !terms.has_verdicts()).flat_map(|terms| &terms.end);
        let [sums, days_sums] =
            self.overall.get_or_init(|| [overall_sums(ends()), days_sums(ends().collect())]);
        let others = self.earlier.iter().filter(|terms| terms.end.is_none());
        let others = others.map(|terms| self.contest_view(&Contest::new(terms.clone()), now));
        wire::Snapshot {
            locked,
            paused,
            chat,
            public,
            closed: false,
            outage: outage.is_on().then(|| outage.missing().collect()),
            word_count: self.lists.all().last().map_or(0, |list| list.entries.len() as u32),
            members: members.collect(),
            contest: self.contest.as_ref().map(|contest| self.contest_view(contest, now)),
            open_contests: self.open_contests().map(|terms| terms.number).collect(),
            other_contests: self.other_contests.get_or_init(|| others.collect()).clone(),
            overall: overall(sums, roster),
            of_the_day: overall(days_sums, roster),
            ..self.title_only()
        }
    }

    pub fn contests(&self) -> Contests {
        let rows = self.all_terms().map(|terms| ContestRow {
            number: terms.number,
            title: terms.title.clone(),
            started_at: terms.date().map(|date| date.to_string()),
            format: terms.format,
            kind: terms.kind(),
            finished: terms.end.is_some(),
        });
        Contests { contests: rows.collect() }
    }

    /// A race has none, since its results would give its words away.
    pub fn meetings(&self, contest: &Contest) -> Meetings {
        let (counted, on_boards) = (Counted::new(contest, &self.roster), contest.terms.boards.is_some());
        let stages = counted.stages.iter().enumerate().filter(|_| !contest.is_race());
        let tables = stages.flat_map(|(index, tables)| tables.iter().map(move |table| (index, table)));
        let newest_first = tables.rev().filter(|(_, (_, table))| on_boards || table.played > 0).map(
            |(index, (number, table))| Meeting {
                stage: index as u32 + 1,
                table: *number,
                result: table.last_result,
                entered: table.result,
                members: table.members().collect(),
                scores: table.seats.iter().map(|seat| score::shown(seat.score)).collect(),
            },
        );
        let mut meetings: Vec<_> = newest_first.take(MOST_MEETINGS).collect();
        meetings.reverse();
        Meetings { contest: contest.terms.number, meetings }
    }

    pub fn contest_view(&self, contest: &Contest, now: Now) -> wire::Contest {
        let terms @ &Terms { number, format, stages, rounds, seats, turn_seconds, level, programs, .. } =
            &contest.terms;
        let (has_material, status) =
            (terms.race.as_ref().is_some_and(|race| race.is_given), contest.status());
        let counted = Counted::new(contest, &self.roster);
        let (byes, tables): (Vec<_>, Vec<_>) =
            contest.tables().iter().partition(|it| it.seats.len() < seats.into());
        let first_level = counted.bracket.first().filter(|_| contest.stages.len() == 1).into_iter().flatten();
        let seeded_byes = first_level.filter(|it| it.members[1].is_none()).filter_map(|it| it.winner);
        let bye = byes.into_iter().flat_map(|bye| bye.members()).chain(seeded_byes).next();
        let people = self.roster.people().map(|member| member.id);
        let tables = tables.into_iter().map(|table| wire::Table {
            room: table.code.map(Into::into),
            result: table.result,
            members: table.members().collect(),
            finished: table.finished,
            played: table.played,
        });
        wire::Contest {
            number,
            title: terms.title.clone(),
            started_at: terms.date().map(|date| date.to_string()),
            format,
            setup: terms
                .options
                .as_ref()
                .map(|it| it.setup(Context { seats, has_material, race: contest.is_race() })),
            boards: terms.boards.is_some(),
            clock: terms.clock,
            bye,
            absent: people.filter(|&member| contest.is_absent(&self.roster, member)).collect(),
            struck: counted.struck.iter().copied().collect(),
            idle: self.attendance.idle.iter().copied().filter(|_| terms.is_under_way()).collect(),
            status,
            stage: contest.stages.len() as u32,
            stages,
            rounds,
            seats,
            turn_seconds,
            level,
            programs,
            hosted: terms.hosted.members().collect(),
            ending: terms.stop != Stop::No && status != ContestStatus::Finished,
            tables: tables.collect(),
            next: self.next_tables(contest),
            next_ms: self.next_stage_in(contest, now).filter(|_| terms.is_under_way()).map(whole_millis),
            standings: standings(&counted, &self.roster),
            bracket: counted.bracket,
            question: self.question_view(contest, now),
        }
    }

    fn next_tables(&self, contest: &Contest) -> Vec<Vec<MemberId>> {
        let terms = &contest.terms;
        let tables = match &self.next_stage {
            _ if terms.end.is_some() || !contest.has_next_stage() => Vec::new(),
            Some(next) if terms.boards.is_none() => next.tables.clone(),
            _ if terms.format == Format::League && terms.seats == 2 => {
                let pairs = league::pairs(terms.field.len(), contest.stages.len());
                pairs
                    .into_iter()
                    .map(|pair| pair.into_iter().map(|player| terms.field[player]).collect())
                    .collect()
            }
            _ => Vec::new(),
        };
        // A house bot that is yet to be made has no name to show.
        let is_known = |table: &Vec<MemberId>| {
            table.iter().all(|&member| member != NOBODY && member < self.roster.next_id)
        };
        tables.into_iter().filter(is_known).collect()
    }
}
