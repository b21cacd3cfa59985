//! Clocks, stand-ins and restarts, on the state machine alone: time is a number here.

use std::time::Duration;

use parlor_games::{Material, Viewer};
use parlor_protocol::request::Secret;
use parlor_protocol::{Action, ErrorCode, Lapse, Level, Seat, Status};
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value, json};

mod at_once;

use super::*;
use crate::code::Code;
use crate::text::Name;
use crate::time::{Now, Timing};
use crate::token::TokenHash;

const TIMING: Timing = Timing { grace: secs(60), idle: secs(1000), bot_delay: secs(1) };
static MATERIAL: std::sync::LazyLock<Material> = std::sync::LazyLock::new(Material::default);

const fn secs(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn human(number: u8) -> TokenHash {
    TokenHash::of(&Secret(number.to_string()))
}

fn stand_in(seat: u8, wait: u64, lapse: Lapse) -> Option<(Duration, Due)> {
    Some((secs(wait), Due::BotMove { seat: Seat(seat), level: Level::Easy, lapse: Some(lapse) }))
}

fn take(turn: i64, count: i32) -> Ask {
    Ask::Move(Answers { turn, room: None }, Action::of(&json!({"kind": "take", "count": count})))
}

fn world(now: Now) -> World<'static, StdRng> {
    World { now, grace: TIMING.grace, material: &MATERIAL, rng: StdRng::seed_from_u64(1) }
}

/// A room, its journal and the time.
struct Evening {
    room: Room,
    journal: Vec<String>,
    now: Now,
}

impl Evening {
    /// Humans 1 to `humans` sit in the seats of those numbers.
    fn new(create: Value, humans: u8) -> Self {
        let plan = Plan::check(&serde_json::from_value(create).unwrap(), &MATERIAL).unwrap();
        Self::of(plan, humans)
    }

    fn of(plan: Plan, humans: u8) -> Self {
        let now = Now::default();
        let room =
            Room::open(Code::parse("KQ7M2X").unwrap(), plan, human(1), &Name::default(), &mut world(now))
                .unwrap();
        let journal = vec![serde_json::to_string(&Record::State(Box::new(room.state.clone()))).unwrap()];
        let mut evening = Self { room, journal, now };
        (2..=humans).for_each(|number| evening.join(number));
        evening
    }

    fn coins(turn_seconds: Option<u32>) -> Self {
        Self::new(
            json!({"game": {"kind": "coins", "min_pile": 10, "max_pile": 10}, "turn_seconds": turn_seconds}),
            2,
        )
    }

    fn finished() -> Self {
        let mut evening = Self::coins(None);
        [3, 3, 3, 1]
            .into_iter()
            .for_each(|count| evening.act(Action::of(&json!({"kind": "take", "count": count}))));
        evening
    }

    fn commit(&mut self, change: Change) {
        let Change::Record(record, _) = change else { panic!("no record") };
        if matches!(record, Record::State(_)) {
            self.journal.clear();
        }
        self.journal.push(serde_json::to_string(&record).unwrap());
        self.room.apply(record, self.now);
    }

    fn join(&mut self, number: u8) {
        self.commit(self.room.join(human(number), &Name::default(), &mut world(self.now)).unwrap());
    }

    fn ask(&mut self, seat: u8, ask: Ask) -> Result<(), ErrorCode> {
        let change =
            self.room.decide(Seat(seat), &ask, &mut world(self.now)).map_err(|refusal| refusal.code)?;
        self.commit(change);
        Ok(())
    }

    fn act(&mut self, action: Action) {
        let table = &self.room.state;
        self.ask(
            table.waiting_for().first().unwrap().0,
            Ask::Move(Answers { turn: table.turn, room: None }, action),
        )
        .unwrap();
    }

    fn pass(&mut self, seconds: u64) {
        self.now =
            Now { steady: self.now.steady + secs(seconds), wall: self.now.wall + secs(seconds), ..self.now };
    }

    fn online(&mut self, number: u8, online: bool) {
        self.room.set_online(human(number), online, TIMING.grace, self.now);
    }

    fn next(&self) -> Option<(Duration, Due)> {
        self.room.next_deadline(&TIMING, self.now)
    }

    fn settle_after(&mut self, seconds: u64) {
        assert_eq!(self.next(), Some((secs(seconds), Due::Settle)));
        self.pass(seconds);
        self.commit(self.room.carry_out(Due::Settle, &mut world(self.now)));
    }

    fn restart_after(&mut self, seconds: u64) {
        self.now = Now { steady: Duration::ZERO, wall: self.now.wall + secs(seconds), ..self.now };
        self.room.state = Record::replay(&self.journal).unwrap();
        self.room.clocks = Clocks::restarted(&self.room.state, self.now.wall);
    }
}

#[test]
fn with_everyone_online_and_no_clock_nothing_is_due() {
    assert_eq!(Evening::coins(None).next(), None);
}

#[test]
fn each_move_has_the_whole_clock_and_a_refused_one_does_not_wind_it() {
    let mut evening = Evening::coins(Some(30));
    evening.pass(10);
    assert!(evening.ask(1, take(0, 9)).is_err());
    assert_eq!(evening.next(), stand_in(1, 20, Lapse::Timeout));
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    assert_eq!(evening.next(), stand_in(2, 30, Lapse::Timeout));
}

#[test]
fn when_a_timeout_and_a_late_move_race_exactly_one_move_is_made() {
    let late = || take(0, 1);
    let (mut bot_first, mut player_first) = (Evening::coins(Some(5)), Evening::coins(Some(5)));
    for evening in [&mut bot_first, &mut player_first] {
        evening.pass(5);
        assert_eq!(evening.next(), stand_in(1, 0, Lapse::Timeout));
    }
    let change = bot_first.room.play(
        Seat(1),
        &Action::of(&json!({"kind": "take", "count": 2})),
        Some(Lapse::Timeout),
        &mut world(bot_first.now),
    );
    bot_first.commit(change.unwrap());
    assert_eq!(bot_first.ask(1, late()), Err(ErrorCode::StaleTurn));
    assert_eq!(player_first.ask(1, late()), Ok(()));
    for (evening, stood_in) in [(bot_first, true), (player_first, false)] {
        assert_eq!((evening.room.state.turn, evening.room.state.stood_in), (1, stood_in));
        assert_eq!(evening.next(), stand_in(2, 5, Lapse::Timeout));
    }
}

#[test]
fn an_offline_player_has_the_grace_time_once_and_not_for_each_move() {
    let mut evening = Evening::coins(None);
    evening.online(2, false);
    evening.pass(20);
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    assert_eq!(evening.next(), stand_in(2, 40, Lapse::Absent));
    evening.pass(40);
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    assert_eq!(evening.next(), stand_in(2, 1, Lapse::Absent));
    evening.online(2, true);
    assert_eq!(evening.next(), None);
}

#[test]
fn while_nobody_is_online_grace_times_and_clocks_stand_still() {
    for (turn_seconds, left, lapse) in [(None, 55, Lapse::Absent), (Some(30), 25, Lapse::Timeout)] {
        let mut evening = Evening::coins(turn_seconds);
        evening.act(Action::of(&json!({"kind": "take", "count": 1})));
        evening.online(2, false);
        evening.pass(5);
        evening.online(1, false);
        evening.pass(900);
        assert_eq!(evening.next(), Some((secs(100), Due::Expiry)));
        evening.online(1, true);
        assert_eq!(evening.next(), stand_in(2, left, lapse));
    }
}

#[test]
fn a_room_that_never_began_expires_in_a_tenth_of_the_time() {
    let mut evening = Evening::new(json!({"game": {"kind": "coins"}}), 1);
    evening.online(1, false);
    assert_eq!(evening.next(), Some((secs(100), Due::Expiry)));
}

#[test]
fn the_lowest_online_human_follows_a_host_who_is_gone() {
    let mut evening = Evening::new(json!({"game": {"kind": "tricks"}, "seats": 4}), 3);
    evening.online(1, false);
    evening.online(2, false);
    evening.settle_after(60);
    assert_eq!((evening.room.state.host(), evening.next()), (Some(Holder::Human(human(3))), None));
    evening.online(2, true);
    evening.ask(3, Ask::Leave).unwrap();
    assert_eq!(evening.room.state.host(), Some(Holder::Human(human(2))));
}

#[test]
fn a_rematch_waits_for_an_offline_player_for_the_grace_time_and_the_opener_moves_on() {
    let mut evening = Evening::finished();
    evening.online(2, false);
    assert_eq!(evening.next(), None);
    evening.pass(15);
    evening.ask(1, Ask::Rematch).unwrap();
    evening.settle_after(45);
    let table = &evening.room.state;
    assert_eq!((table.rounds, table.turn, table.waiting_for().first()), (2, 4, Some(Seat(2))));
}

#[test]
fn a_rematch_with_a_free_seat_goes_back_to_waiting() {
    let mut evening = Evening::finished();
    evening.ask(1, Ask::Rematch).unwrap();
    evening.ask(2, Ask::Leave).unwrap();
    assert_eq!(evening.room.state.status(), Status::Waiting);
}

#[test]
fn a_newcomer_to_a_finished_room_has_asked_for_the_rematch_and_a_bot_has_not() {
    let (mut with_human, mut with_bot) = (Evening::finished(), Evening::finished());
    with_human.ask(2, Ask::Leave).unwrap();
    with_human.join(3);
    with_bot.ask(2, Ask::Leave).unwrap();
    with_bot.ask(1, Ask::AddBot(Level::Hard)).unwrap();
    for mut evening in [with_human, with_bot] {
        assert_eq!((evening.room.state.status(), evening.next()), (Status::Finished, None));
        evening.ask(1, Ask::Rematch).unwrap();
        assert_eq!(evening.room.state.status(), Status::Playing);
    }
}

#[test]
fn a_bot_takes_over_from_a_leaver_and_the_last_human_closes_the_room() {
    let mut evening = Evening::coins(None);
    evening.ask(1, Ask::Leave).unwrap();
    assert_eq!(evening.next(), stand_in(1, 1, Lapse::Left));
    assert!(matches!(evening.room.decide(Seat(2), &Ask::Leave, &mut world(evening.now)), Ok(Change::Close)));
}

#[test]
fn downtime_costs_no_clock_and_no_points() {
    let mut evening = Evening::new(json!({"game": {"kind": "hangman"}, "turn_seconds": 50}), 2);
    evening.pass(40);
    evening.act(Action::of(&json!({"kind": "set_word", "word": "Größe"})));
    evening.pass(10);
    evening.act(Action::of(&json!({"kind": "letter", "letter": "e"})));
    evening.pass(45);
    evening.restart_after(500);
    evening.pass(300);
    evening.online(1, true);
    assert_eq!(evening.next(), stand_in(2, 50, Lapse::Timeout));
    evening.pass(20);
    evening.act(Action::of(&json!({"kind": "word", "word": "groesse"})));
    let end = evening.room.state.round.unwrap().game().view(Viewer::SPECTATOR).to_value();
    assert_eq!((&end["seconds"], &end["points"]), (&json!(30), &json!(900)));
}

#[test]
fn a_host_who_keeps_dropping_just_inside_the_grace_time_is_stood_in_for_and_replaced() {
    let mut evening = Evening::coins(None);
    evening.online(1, false);
    evening.pass(55);
    evening.online(1, true);
    evening.pass(1);
    evening.online(1, false);
    evening.settle_after(9);
    assert_eq!(
        (evening.room.state.host(), evening.next()),
        (Some(Holder::Human(human(2))), stand_in(1, 0, Lapse::Absent))
    );
}

#[test]
fn a_move_of_ones_own_gives_the_whole_grace_time_back() {
    let mut evening = Evening::coins(None);
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    evening.online(2, false);
    evening.pass(55);
    evening.online(2, true);
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    evening.act(Action::of(&json!({"kind": "take", "count": 1})));
    evening.online(2, false);
    assert_eq!(evening.next(), stand_in(2, 60, Lapse::Absent));
}

#[test]
fn a_wall_clock_that_is_set_days_ahead_expires_no_room() {
    let mut evening = Evening::coins(None);
    evening.restart_after(0);
    let corrected = evening.now.wall + secs(3 * 86_400);
    (evening.now.wall, evening.now.jumped_to) = (corrected, corrected);
    assert_eq!(evening.next(), Some((TIMING.idle, Due::Expiry)));
}

#[test]
fn a_seat_whose_stand_in_made_half_of_its_moves_wins_the_round_but_earns_nothing() {
    let mut evening = Evening::coins(Some(5));
    evening.act(Action::of(&json!({"kind": "take", "count": 3})));
    let stood_in = evening.room.play(
        Seat(2),
        &Action::of(&json!({"kind": "take", "count": 3})),
        Some(Lapse::Timeout),
        &mut world(evening.now),
    );
    evening.commit(stood_in.unwrap());
    evening.act(Action::of(&json!({"kind": "take", "count": 3})));
    let last = evening.room.decide(Seat(2), &take(3, 1), &mut world(evening.now));
    let Ok(Change::Record(Record::State(state), Some(finished))) = last else { panic!("not finished") };
    let Standings::Server { entrants, .. } = finished.standings else { panic!("at a table") };
    assert_eq!((entrants[1].winner, entrants[1].played, entrants[1].won), (true, true, false));
    assert_eq!(state.player(Seat(2)).unwrap().wins, 0);
}

#[test]
fn a_round_cannot_be_kept_growing_by_taking_moves_back() {
    let mut evening = Evening::coins(None);
    let taken_back = (0..400).take_while(|_| {
        evening.act(Action::of(&json!({"kind": "take", "count": 1})));
        evening.ask(1, Ask::Offer(parlor_protocol::Offered::Undo)).is_ok()
            && evening.ask(2, Ask::Answer(true)).is_ok()
    });
    assert_eq!(taken_back.count(), 333);
}
