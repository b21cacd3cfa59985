//! A game in which all seats move at once, which no built-in game does.

use std::ops::RangeInclusive;

use parlor_games::scene::{Scene, Sight, Text};
use parlor_games::{Context, Dealer, Erased, Nothing, Options, Outcome, Rules, Seats, TurnOrder};
use parlor_protocol::{Refusal, Snapshot};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::*;

/// Twice, everyone names a number. The lowest sum wins.
#[derive(Debug, Clone, PartialEq)]
struct Lowest(TurnOrder, Vec<(Seat, u32)>);

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Naming {
    Name { number: u32 },
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Named {
    numbers: Vec<u32>,
}

impl Lowest {
    fn finished(&self) -> usize {
        self.1.len() / 3 * 3
    }
}

impl Rules for Lowest {
    const KIND: &str = "lowest";
    const SEATS: RangeInclusive<u8> = 3..=3;
    const MINUTES: f32 = 1.0;

    type Options = Nothing;
    type Deal = Nothing;
    type Action = Naming;
    type View = Named;

    fn deal(_: &Nothing, _: &mut Dealer) -> Nothing {
        Nothing {}
    }

    fn begin(_: &Nothing, order: TurnOrder) -> Option<Self> {
        Some(Self(order, Vec::new()))
    }

    fn waiting_for(&self) -> Seats {
        let has_named = |seat| self.1[self.finished()..].iter().any(|named| named.0 == seat);
        self.0.all().filter(|&seat| self.1.len() < 6 && !has_named(seat)).collect()
    }

    fn legal(&self, _: Seat) -> Vec<Naming> {
        (1..=3).map(|number| Naming::Name { number }).collect()
    }

    fn check(&self, _: Seat, action: Naming) -> Result<Naming, Refusal> {
        Ok(action)
    }

    fn apply(&mut self, seat: Seat, &Naming::Name { number }: &Naming, _: Duration) {
        self.1.push((seat, number));
    }

    fn view(&self, _: Viewer) -> Named {
        Named { numbers: self.1[..self.finished()].iter().map(|named| named.1).collect() }
    }

    fn outcome(&self) -> Outcome {
        Outcome::won_by_lowest(self.0, |seat| {
            self.1.iter().filter(|named| named.0 == seat).map(|named| named.1).sum()
        })
    }

    fn scene(_: &Named, _: &Sight<Naming>) -> Scene {
        Scene::default()
    }

    fn tell(_: &Named, _: Seat, _: Option<&Naming>) -> Vec<Text> {
        Vec::new()
    }
}

fn three_at_a_clock() -> Evening {
    let options = Options::of(&Erased::<Lowest>::NEW, &Value::Null, Context::default()).unwrap();
    let plan = Plan {
        options,
        seats: 3,
        private: true,
        clock: None,
        turn_seconds: Some(30),
        fast: false,
        opened: Opened::ForFriends,
    };
    Evening::of(plan, 3)
}

fn name(evening: &mut Evening, seat: u8, turn: i64, number: u32) -> Result<(), ErrorCode> {
    evening.ask(seat, Ask::Move(Answers { turn, room: None }, Action::of(&Naming::Name { number })))
}

fn seen_by(evening: &Evening, seat: u8) -> Snapshot {
    let mut snapshot = evening.room.snapshot(evening.room.setup(false), 0, TIMING.grace, evening.now);
    evening
        .room
        .address(&mut snapshot, Viewpoint { viewer: Viewer::at(Seat(seat)), wants_scenes: false, since: 0 });
    snapshot
}

#[test]
fn seats_that_move_at_once_answer_one_turn_and_learn_nothing_until_the_last_has() {
    let mut evening = three_at_a_clock();
    name(&mut evening, 2, 0, 3).unwrap();
    assert_eq!(name(&mut evening, 2, 0, 1), Err(ErrorCode::NotYourTurn));
    let (first, second) = (seen_by(&evening, 1), seen_by(&evening, 2));
    assert_eq!(
        json!([first.turn, first.to_move, first.waiting_for, first.recent]),
        json!([0, 1, [1, 3], []])
    );
    assert_eq!((first.legal.len(), second.legal.len(), second.recent.len()), (3, 0, 1));
    name(&mut evening, 3, 0, 1).unwrap();
    name(&mut evening, 1, 0, 2).unwrap();
    let after = seen_by(&evening, 1);
    let turns: Vec<_> = after.recent.iter().map(|made| made.turn).collect();
    assert_eq!(json!([after.turn, after.waiting_for, turns]), json!([1, [1, 2, 3], [0, 0, 0]]));
    (1..=3).for_each(|seat| name(&mut evening, seat, 1, 1).unwrap());
    assert_eq!(seen_by(&evening, 1).winners, [Seat(3)]);
}

#[test]
fn they_share_one_clock_and_a_stand_in_moves_for_whoever_has_not_answered() {
    let mut evening = three_at_a_clock();
    evening.pass(20);
    name(&mut evening, 1, 0, 1).unwrap();
    name(&mut evening, 3, 0, 1).unwrap();
    assert_eq!(evening.next(), stand_in(2, 10, Lapse::Timeout));
}
