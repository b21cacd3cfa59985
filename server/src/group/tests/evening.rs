//! Runs a group and its tables as `live` does, without a store or a socket.

use std::collections::BTreeMap;
use std::time::Duration;

use parlor_games::{Material, Viewer};
use parlor_protocol::group::{Contest, ContestStatus};
use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Level, MemberId, Seat, Snapshot, Status};
use rand::prelude::*;
use serde_json::Value;

use crate::code::Code;
use crate::group::{Change, Due, Entry, Group, Record, Roster, StoredGroup};
use crate::room::{self, Answers, Ask, Holder, Room, Standings, TableRound, Viewpoint, World};
use crate::text::Name;
use crate::time::{Now, Timing};
use crate::token::TokenHash;

pub const TIMING: Timing = Timing { grace: secs(60), idle: secs(1000), bot_delay: secs(1) };
static MATERIAL: std::sync::LazyLock<Material> = std::sync::LazyLock::new(Material::default);

pub const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

pub struct Evening {
    pub group: Group,
    pub tables: Vec<Room>,
    pub rng: StdRng,
    pub now: Now,
    /// What a store would have.
    parts: BTreeMap<(u32, u32), Record>,
    pub rounds: Vec<(u32, TableRound)>,
}

impl Evening {
    /// Members 1 to `members` are online, and are called M1 and so on.
    pub fn new(members: u32, seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let roster = Roster::new(None, TokenHash::of(&Secret("leader".into())));
        let group = Group::new(Code::random(&mut rng), roster);
        let (tables, now, parts, rounds) = Default::default();
        let mut evening = Self { group, tables, rng, now, parts, rounds };
        for number in 1..=members {
            evening.join(&format!("M{number}"));
        }
        evening
    }

    fn world(&mut self) -> World<'static, StdRng> {
        World {
            now: self.now,
            grace: TIMING.grace,
            material: &MATERIAL,
            rng: StdRng::from_rng(&mut self.rng),
        }
    }

    pub fn join(&mut self, name: &str) -> MemberId {
        let token = TokenHash::of(&Secret(self.rng.random::<u64>().to_string()));
        let (name, address) = (Name::check(Some(name)).unwrap(), [127, 0, 0, 1].into());
        self.commit(self.group.admit([&Entry { name, again: false, token, address }]).unwrap());
        let member = self.group.roster.holder_of(token).unwrap();
        self.online(member, true);
        member
    }

    pub fn leave(&mut self, member: MemberId, undo: bool) {
        self.commit(self.group.leave(member, undo).unwrap());
        self.online(member, false);
    }

    pub fn online(&mut self, member: MemberId, online: bool) {
        self.group.attendance.set_online(member, online, online, self.now);
        self.settle();
    }

    pub fn command(&mut self, command: serde_json::Value) {
        let command = serde_json::from_value(command).unwrap();
        self.commit(self.group.decide(&command).unwrap());
        self.group.follow_command(&command);
        self.settle();
    }

    pub fn pause(&mut self, paused: bool) {
        self.command(serde_json::json!({"type": "set_group", "paused": paused}));
    }

    pub fn try_start(&mut self, start: Value) -> Result<(), ErrorCode> {
        let world = &mut self.world();
        let wish = self.group.wish(serde_json::from_value(start).unwrap(), Default::default(), world);
        let terms = wish.and_then(|wish| crate::group::Terms::check(&wish, &mut world.rng));
        let contest = terms
            .and_then(|terms| self.group.plan(terms, &Default::default(), world))
            .map_err(|no| no.code)?;
        let drawn = self.group.draw(&contest, self.now).unwrap().run(&mut self.rng);
        self.commit(self.group.begin_stage(&contest, &drawn.tables, world));
        self.settle();
        Ok(())
    }

    pub fn start(&mut self, start: Value) {
        self.try_start(start).unwrap();
    }

    /// On real boards.
    pub fn next_stage(&mut self, wanted: Option<i32>) -> Result<(), ErrorCode> {
        let (contest, world) = (self.group.after_results(wanted).map_err(|no| no.code)?, &mut self.world());
        if !contest.has_next_stage() {
            self.commit(self.group.finish_boards(wanted).unwrap());
            return Ok(());
        }
        let drawn = self.group.draw(&contest, self.now).unwrap().run(&mut self.rng);
        self.commit(self.group.begin_stage(&contest, &drawn.tables, world));
        Ok(())
    }

    /// Everyone is offline afterwards.
    pub fn restart(&mut self) {
        self.now = Now { steady: Duration::ZERO, ..self.now };
        self.group = Group::load(self.group.code, self.stored()).unwrap();
        self.tables = self.tables.drain(..).map(|table| Room::table(table.code, table.state)).collect();
        self.settle();
    }

    pub fn stored(&self) -> StoredGroup {
        let latest = self.group.roster.contests;
        let wanted =
            self.parts.iter().filter(|((contest, part), _)| [0, latest].contains(contest) || *part == 0);
        let records =
            wanted.map(|(_, record)| serde_json::from_value(serde_json::json!(record)).unwrap()).collect();
        let rounds =
            self.rounds.iter().filter(|round| round.0 == latest).map(|round| round.1.clone()).collect();
        StoredGroup { records, rounds, used_at: self.now.wall }
    }

    pub fn pass(&mut self, seconds: u64) {
        let until = self.now.steady + secs(seconds);
        while self.now.steady < until {
            let tables = self
                .tables
                .iter()
                .filter_map(|table| table.next_deadline(&TIMING, self.now))
                .map(|due| due.0);
            let next = tables.chain(self.group.next_deadline(TIMING.grace, self.now).map(|due| due.0)).min();
            let step = next.unwrap_or(Duration::MAX).min(until - self.now.steady);
            self.now = Now { steady: self.now.steady + step, wall: self.now.wall + step, ..self.now };
            self.settle();
        }
    }

    pub fn contest(&self) -> Contest {
        self.group.snapshot(self.now).contest.unwrap()
    }

    pub fn is_over(&self) -> bool {
        self.group.contest.as_ref().unwrap().status() == ContestStatus::Finished
    }

    /// Score, rounds played and forfeits.
    pub fn standing(&self, member: MemberId) -> (f64, u32, u32) {
        let row = self.contest().standings.into_iter().find(|row| row.member == member).unwrap();
        (row.score, row.played, row.forfeits)
    }

    fn seat(&self, member: MemberId) -> Option<(usize, Seat)> {
        (0..)
            .zip(&self.tables)
            .find_map(|(index, table)| Some((index, table.state.seat_of(Holder::Member(member))?)))
    }

    pub fn table(&self, member: MemberId) -> Snapshot {
        let (index, seat) = self.seat(member).unwrap();
        let mut snapshot =
            self.tables[index].snapshot(self.tables[index].setup(false), 0, TIMING.grace, self.now);
        let viewpoint = Viewpoint { viewer: Viewer::at(seat), wants_scenes: false, since: 0 };
        self.tables[index].address(&mut snapshot, viewpoint);
        snapshot
    }

    pub fn ask(&mut self, member: MemberId, ask: Ask) -> Result<(), ErrorCode> {
        let ((index, seat), world) = (self.seat(member).ok_or(ErrorCode::NotInRoom)?, &mut self.world());
        let (change, outcome) = match self.tables[index].decide(seat, &ask, world) {
            Ok(change) => (change, Ok(())),
            Err(refusal) => (self.tables[index].penalty(seat, &ask, &refusal, world), Err(refusal.code)),
        };
        self.commit_at(index, change);
        self.settle();
        outcome
    }

    pub fn act(&mut self, member: MemberId, action: Value) -> Result<(), ErrorCode> {
        let answers = Answers { turn: self.table(member).turn, room: None };
        self.ask(member, Ask::Move(answers, serde_json::from_value(action).unwrap()))
    }

    /// These members move at random and ask for rematches, until none of them can without time passing.
    pub fn play(&mut self, members: &[MemberId]) {
        while members.iter().filter(|&&member| self.step(member)).count() > 0 {}
    }

    fn step(&mut self, member: MemberId) -> bool {
        let Some((_, seat)) = self.seat(member) else { return false };
        let table = self.table(member);
        match table.legal.choose(&mut self.rng) {
            Some(action) => {
                self.ask(member, Ask::Move(Answers { turn: table.turn, room: None }, action.clone())).is_ok()
            }
            None => {
                let has_asked = table.seats[seat.index()].as_ref().unwrap().rematch;
                table.status == Status::Finished && !has_asked && self.ask(member, Ask::Rematch).is_ok()
            }
        }
    }

    fn commit(&mut self, change: Change) {
        for record in change.records {
            self.parts.insert((record.part().contest, record.part().number), record.clone());
            self.group.apply(record);
        }
        self.group.erase(&change.erases);
        if change.closes_tables && !change.new_tables.is_empty() {
            self.tables.clear();
        }
        self.tables.extend(change.new_tables.into_iter().map(|(code, state)| Room::table(code, state)));
    }

    fn commit_at(&mut self, index: usize, change: room::Change) {
        let room::Change::Record(record, finished) = change else { return };
        self.tables[index].apply(record, self.now);
        if let Some(Standings::Contest { contest, round, .. }) = finished.map(|finished| finished.standings) {
            self.group.count(&round);
            self.rounds.push((contest, round));
        }
    }

    fn settle(&mut self) {
        while self.do_one_thing() {}
    }

    fn do_one_thing(&mut self) -> bool {
        self.group.follow(TIMING.grace, self.now);
        for ((_, conditions), table) in self.group.conditions().zip(&mut self.tables) {
            table.set_conditions(conditions, TIMING.grace, self.now);
        }
        self.tables
            .iter()
            .filter(|table| table.is_done())
            .for_each(|table| self.group.finish_table(table.code));
        self.group.follow(TIMING.grace, self.now);
        let is_due = |table: &Room| table.next_deadline(&TIMING, self.now).filter(|due| due.0.is_zero());
        if let Some((index, (_, due))) =
            (0..).zip(&self.tables).find_map(|(index, table)| Some((index, is_due(table)?)))
        {
            let (world, table) = (&mut self.world(), &self.tables[index]);
            let change = match due {
                room::Due::BotMove { seat, lapse, .. } => {
                    let bot = table.state.round.as_ref().unwrap().game().bot(seat, Level::Easy, &MATERIAL);
                    table.play(seat, &bot.action(&mut world.rng).unwrap(), lapse, world).unwrap()
                }
                due => table.carry_out(due, world),
            };
            self.commit_at(index, change);
            return true;
        }
        match self.group.next_deadline(TIMING.grace, self.now) {
            Some((Duration::ZERO, Due::Draw)) => {
                let draw = self.group.draw(self.group.under_way().unwrap(), self.now).unwrap();
                self.group.next_stage = Some(draw.run(&mut self.rng));
            }
            Some((Duration::ZERO, due)) => {
                let world = &mut self.world();
                self.commit(self.group.carry_out(due, world));
            }
            _ => return false,
        }
        true
    }
}
