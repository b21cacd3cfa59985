//! A group as everyone in it may see it.

use parlor_games::Context;
use parlor_protocol::MemberId;
use parlor_protocol::group::{self as wire, ContestStatus, Format};
use parlor_protocol::report::{ContestRow, Contests, Meeting, Meetings};

use super::contest::Contest;
use super::formats::league;
use super::machine::Group;
use super::score;
use super::standings::{overall, overall_sums, standings};
use crate::room::Stop;
use crate::time::{Now, whole_millis};

/// Enough for a whole league of 63. One of 300 has 44,850, which would hold up every room while they are written.
const MOST_MEETINGS: usize = 2000;

impl Group {
    /// For a watcher who came while the group was closed.
    pub fn title_only(&self) -> wire::Snapshot {
        let mut snapshot = wire::Snapshot::default();
        (snapshot.code, snapshot.title, snapshot.closed) =
            (self.code.into(), self.roster.title.clone(), true);
        snapshot
    }

    /// As a watcher gets it. A member's differs only in `you`.
    pub fn snapshot(&self, now: Now) -> wire::Snapshot {
        let roster = &self.roster;
        let mut snapshot = wire::Snapshot::default();
        (snapshot.code, snapshot.title) = (self.code.into(), roster.title.clone());
        (snapshot.locked, snapshot.paused, snapshot.chat) = (roster.locked, roster.paused, roster.chat);
        let outage = &self.attendance.outage;
        (snapshot.public, snapshot.outage) =
            (roster.public, outage.is_on().then(|| outage.missing().collect()));
        snapshot.word_count = self.words.len() as u32;
        for member in &roster.members {
            let mut view = wire::Member::default();
            (view.id, view.name, view.bot) = (member.id, member.name.clone(), member.bot);
            view.claimed = member.bot || member.token.is_some();
            view.online = member.bot || self.attendance.is_online(member.id);
            snapshot.members.push(view);
        }
        snapshot.contest = self.contest.as_ref().map(|contest| self.contest_view(contest, now));
        let sums = self.overall.get_or_init(|| overall_sums(self.all_terms().flat_map(|terms| &terms.end)));
        snapshot.overall = overall(sums, roster);
        snapshot
    }

    pub fn contests(&self) -> Contests {
        let rows = self.all_terms().map(|terms| ContestRow {
            number: terms.number,
            title: terms.title.clone(),
            started_at: terms.date().map(|date| date.to_string()),
            format: terms.format,
            kind: terms.options.kind(),
            finished: terms.end.is_some(),
        });
        Contests { contests: rows.collect() }
    }

    /// A race has none, since its results would give its words away.
    pub fn meetings(&self) -> Meetings {
        let mut all = Meetings::default();
        let Some(contest) = &self.contest else { return all };
        all.contest = contest.terms.number;
        let stages = contest.stages.iter().enumerate().filter(|_| !contest.is_race());
        let tables = stages.flat_map(|(index, tables)| tables.iter().map(move |table| (index, table)));
        let newest_first = tables.rev().filter_map(|(index, table)| {
            let mut meeting = Meeting::default();
            (meeting.stage, meeting.result) = (index as u32 + 1, table.last_result?);
            meeting.members = table.members().collect();
            meeting.scores = table.seats.iter().map(|seat| score::shown(seat.score)).collect();
            Some(meeting)
        });
        all.meetings = newest_first.take(MOST_MEETINGS).collect();
        all.meetings.reverse();
        all
    }

    fn contest_view(&self, contest: &Contest, now: Now) -> wire::Contest {
        let terms = &contest.terms;
        let own_words = terms.race.as_ref().is_some_and(|race| race.own);
        let mut view = wire::Contest::default();
        (view.number, view.format, view.status) = (terms.number, terms.format, contest.status());
        (view.title, view.started_at) = (terms.title.clone(), terms.date().map(|date| date.to_string()));
        view.setup = terms.options.setup(Context {
            revision: 2,
            seats: terms.seats,
            own_words,
            race: contest.is_race(),
        });
        (view.stage, view.stages, view.rounds) = (contest.stages.len() as u32, terms.stages, terms.rounds);
        (view.seats, view.turn_seconds) = (terms.seats, terms.turn_seconds);
        (view.level, view.programs) = (terms.level, terms.programs);
        view.ending = terms.stop != Stop::No && view.status != ContestStatus::Finished;
        for table in contest.tables() {
            let mut shown = wire::Table::default();
            (shown.room, shown.members) = (table.code.into(), table.members().collect());
            (shown.finished, shown.played) = (table.finished, table.played);
            view.tables.push(shown);
        }
        view.next = self.next_tables(contest);
        view.next_ms = self.next_stage_in(contest, now).map(whole_millis);
        view.standings = standings(contest, &self.roster);
        view
    }

    fn next_tables(&self, contest: &Contest) -> Vec<Vec<MemberId>> {
        let terms = &contest.terms;
        let tables = match &self.next_stage {
            _ if !contest.has_next_stage() => Vec::new(),
            Some(next) => next.tables.clone(),
            None if terms.format == Format::League && terms.seats == 2 => {
                let pairs = league::pairs(terms.field.len(), contest.stages.len());
                pairs
                    .into_iter()
                    .map(|pair| pair.into_iter().map(|player| terms.field[player]).collect())
                    .collect()
            }
            None => Vec::new(),
        };
        // A house bot that is yet to be made has no name to show.
        let is_known = |table: &Vec<MemberId>| table.iter().all(|&member| member < self.roster.next_id);
        tables.into_iter().filter(is_known).collect()
    }
}
