//! One round: what its log may say next, and the state that follows from it.

use std::time::Duration;

use parlor_games::{Deal, Game, Options, Outcome, Seats, Stopped, TurnOrder};
use parlor_protocol::{Clock, ErrorCode, Forfeit, Lapse, Offer, Offered, Refusal, Seat};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::log::{Event, Log, StoredLog};
use crate::time::whole_millis;

/// Taking moves back would otherwise let a round's log grow for ever.
const MOST_EVENTS_FOR_UNDO: usize = 1000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Round {
    #[serde(rename = "script")]
    log: Log,
    pub ending: Option<Ending>,
    #[serde(skip)]
    game: Game,
    #[serde(skip)]
    pub course: Course,
}

#[derive(Deserialize)]
struct Stored {
    #[serde(rename = "script")]
    log: StoredLog,
    ending: Option<Ending>,
}

/// What follows from the log besides the game.
#[derive(Clone, Default)]
pub struct Course {
    /// Those that have not been taken back: the index of each one's event, and the turn that it answered.
    pub(super) moves: Vec<(usize, u32)>,
    /// The seats that have yet to answer this turn.
    pub waiting_for: Seats,
    /// How many turns are over, and when the last of them was.
    pub turns: u32,
    turn_began: u64,
    /// How often the game has been given work.
    pub works: usize,
    pub offer: Option<Offer>,
    /// The seats that have made an offer since their last move.
    have_offered: Seats,
    pub forfeits: Vec<Forfeit>,
    pub resigned: Option<Seat>,
    pub out_of_time: Option<Seat>,
    /// For each of two seats: the milliseconds that it has been waited for in the turns that are over.
    spent: [u64; 2],
    /// For each of two seats: how many of its moves stand.
    made: [u64; 2],
    pub agreed: bool,
    /// Whether it has ended without a last move.
    pub is_stopped: bool,
    /// Whether a bot has let a move be taken back.
    pub is_practice: bool,
}

impl Course {
    fn charge(&mut self, seat: Seat, at: u64) {
        let time = at.saturating_sub(self.turn_began);
        self.spent.get_mut(seat.index()).into_iter().for_each(|spent| *spent = spent.saturating_add(time));
    }

    fn charge_all(&mut self, at: u64) {
        self.waiting_for.iter().for_each(|seat| self.charge(seat, at));
    }
}

/// What a finished room keeps showing while players come and go.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Ending {
    /// `None` for a round that was dropped.
    pub result: Option<Uuid>,
    pub names: Vec<Option<String>>,
    pub winners: Vec<Seat>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub uncounted: Vec<Seat>,
    /// The seats that have been taken anew. Their holders are not shown the last holders' secrets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub newcomers: Vec<Seat>,
}

/// An event that may come next. It has the game after it, so that a move is checked and made only once.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Step {
    pub event: Event,
    #[serde(skip)]
    after: Option<Game>,
}

impl Step {
    pub fn ends_the_game(&self) -> bool {
        self.after.as_ref().is_some_and(Game::is_over)
    }
}

impl Round {
    pub fn begin(deal: Deal, options: Option<Options>) -> Option<Self> {
        let game = Game::begin(&deal)?;
        let course = Course { waiting_for: game.waiting_for(), ..Course::default() };
        Some(Self { log: Log { deal, options, events: Vec::new() }, ending: None, game, course })
    }

    /// `None` if the log is damaged.
    pub fn follow(StoredLog { log, steps, forfeits, stopped }: StoredLog) -> Option<Self> {
        let mut round = Self::begin(log.deal, log.options)?;
        for older in steps {
            round.add(older.event(&round.game)?).ok()?;
        }
        let at = stopped.unwrap_or_default();
        let forfeits = forfeits.into_iter().map(|Forfeit { seat, cause }| Event::Forfeit { seat, cause, at });
        for event in forfeits.chain(stopped.map(|at| Event::Stop { at })).chain(log.events) {
            round.add(event).ok()?;
        }
        Some(round)
    }

    /// From a stored log. `None` if that is damaged.
    pub fn read(log: &str) -> Option<Self> {
        Self::follow(serde_json::from_str(log).ok()?)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Dates an event `thinking` into this turn. Counting from the last turn leaves out any downtime.
    pub fn time_after(&self, thinking: Duration) -> u64 {
        self.course.turn_began.saturating_add(whole_millis(thinking))
    }

    /// What a seat has left of its clock, `thinking` into this turn.
    pub fn time_left(&self, clock: Clock, seat: Seat, thinking: Duration) -> Duration {
        let moves = self.course.made.get(seat.index()).copied().unwrap_or(0);
        let given = Duration::from_secs(
            u64::from(clock.seconds.unsigned_abs()) + moves * u64::from(clock.increment.unsigned_abs()),
        );
        let spent = Duration::from_millis(self.course.spent.get(seat.index()).copied().unwrap_or(0));
        given.saturating_sub(if self.course.waiting_for.contains(seat) { spent + thinking } else { spent })
    }

    pub fn check(&self, mut event: Event) -> Result<Step, Refusal> {
        let refuse = |code, message| Err(Refusal::new(code, message));
        let mut after = None;
        match &mut event {
            Event::Move { seat, .. } if !self.course.waiting_for.contains(*seat) => {
                return refuse(ErrorCode::NotYourTurn, "It is not your turn.");
            }
            Event::Move { seat, action, at, .. } => {
                let (game, made) = self.game.after(*seat, action, Duration::from_millis(*at))?;
                (after, *action) = (Some(game), made);
            }
            Event::Work { result, at } => match self.game.after_work(result, Duration::from_millis(*at)) {
                None => return refuse(ErrorCode::WrongStatus, "The round waits for no such work."),
                game => after = game,
            },
            Event::Resign { .. } | Event::Offer { .. } if self.game.seats() != 2 || self.game.is_over() => {
                return refuse(ErrorCode::WrongAction, "That is only for a round of two seats.");
            }
            Event::Offer { what: Offered::Undo, .. } if self.game.rules.facts().has_secrets => {
                return refuse(ErrorCode::WrongAction, "No move is taken back in a game with secrets.");
            }
            &mut Event::Offer { seat, what } if !self.may_offer(seat, what) => {
                return refuse(
                    ErrorCode::WrongStatus,
                    "You have one offer for each of your moves, and none while another stands.",
                );
            }
            &mut Event::Answer { seat, .. } if self.course.offer.is_none_or(|offer| offer.seat == seat) => {
                return refuse(ErrorCode::WrongStatus, "The other player has offered nothing.");
            }
            _ => {}
        }
        Ok(Step { event, after })
    }

    /// The step must be the last that `check` has given.
    pub fn take(&mut self, Step { event, after }: Step) {
        let course = &mut self.course;
        match event {
            Event::Move { seat, at, .. } => {
                after.into_iter().for_each(|game| self.game = game);
                course.charge(seat, at);
                course.moves.push((self.log.events.len(), course.turns));
                course.made.get_mut(seat.index()).into_iter().for_each(|made| *made += 1);
                course.offer = None;
                course.have_offered.set(seat, false);
                course.waiting_for.set(seat, false);
                if course.waiting_for.is_empty() || self.game.is_over() {
                    self.next_turn(at);
                }
            }
            Event::Work { at, .. } => {
                after.into_iter().for_each(|game| self.game = game);
                (course.works, course.turn_began) = (course.works + 1, at);
                course.waiting_for = self.game.waiting_for();
            }
            Event::Forfeit { seat, cause, at } => {
                if course.forfeits.iter().all(|forfeit| forfeit.seat != seat) {
                    course.forfeits.push(Forfeit { seat, cause });
                }
                // The round goes on only while two seats are left to play.
                if course.forfeits.len() + 1 >= self.game.seats().into() {
                    self.stop(
                        Some(if cause == Lapse::Timeout { Stopped::Time } else { Stopped::Forfeit }),
                        at,
                    );
                }
            }
            Event::Resign { seat, at } => {
                course.resigned = Some(seat);
                self.stop(Some(Stopped::Resigned), at);
            }
            Event::Timeout { seat, at } => {
                course.out_of_time = Some(seat);
                self.stop(Some(Stopped::Time), at);
            }
            Event::Refused(_) => {}
            Event::Offer { seat, what } => {
                course.offer = Some(Offer { seat, what });
                course.have_offered.set(seat, true);
            }
            Event::Answer { accept, by_bot, at, .. } => match course.offer.take().filter(|_| accept) {
                Some(Offer { what: Offered::Draw, .. }) => {
                    course.agreed = true;
                    self.stop(Some(Stopped::Agreed), at);
                }
                Some(Offer { seat, what: Offered::Undo }) => {
                    course.is_practice |= by_bot;
                    self.take_back(seat, at);
                }
                None => {}
            },
            Event::Stop { at } => self.stop(None, at),
        }
        self.log.events.push(event);
    }

    pub fn add(&mut self, event: Event) -> Result<(), Refusal> {
        self.check(event).map(|step| self.take(step))
    }

    pub fn may_offer(&self, seat: Seat, what: Offered) -> bool {
        let allows_undo =
            !self.game.rules.facts().has_secrets && self.log.events.len() < MOST_EVENTS_FOR_UNDO;
        let can_go_back = || allows_undo && self.moves().any(|made| made.seat == seat);
        let is_free = self.course.offer.is_none() && !self.course.have_offered.contains(seat);
        is_free && self.game.seats() == 2 && !self.game.is_over() && (what == Offered::Draw || can_go_back())
    }

    pub fn forfeit_of(&self, seat: Seat) -> Option<Lapse> {
        self.course.forfeits.iter().find(|forfeit| forfeit.seat == seat).map(|forfeit| forfeit.cause)
    }

    /// The game's own outcome, with a seat that resigned, forfeited or ran out of time put last.
    pub fn outcome(&self) -> Option<Outcome> {
        let mut outcome = self.game.outcome()?;
        let on_time =
            self.course.out_of_time.filter(|seat| self.game.can_win(Seat(3_u8.saturating_sub(seat.0))));
        let is_out =
            |seat| self.forfeit_of(seat).is_some() || [self.course.resigned, on_time].contains(&Some(seat));
        let order = TurnOrder::new(self.game.seats(), Seat(1));
        if !outcome.is_void && order.all().any(is_out) {
            let rank = |seat: Seat| if is_out(seat) { u32::MAX } else { outcome.places[seat.index()].into() };
            Outcome { winners: outcome.winners, places: outcome.places, .. } =
                Outcome::won_by_lowest(order, rank);
            outcome.winners.retain(|&seat| !is_out(seat));
        }
        Some(outcome)
    }

    fn next_turn(&mut self, at: u64) {
        let course = &mut self.course;
        (course.turns, course.turn_began, course.waiting_for) =
            (course.turns + 1, at, self.game.waiting_for());
    }

    fn take_back(&mut self, seat: Seat, at: u64) {
        self.course.charge_all(at);
        let turn = self.moves().rfind(|made| made.seat == seat).map(|made| made.turn);
        self.course.moves.retain(|&(_, other)| Some(other) < turn);
        self.course.made =
            [1, 2].map(|seat| self.moves().filter(|made| made.seat == Seat(seat)).count() as u64);
        self.play_again(|_, _| ()).into_iter().for_each(|game| self.game = game);
        self.next_turn(at);
    }

    fn stop(&mut self, why: Option<Stopped>, at: u64) {
        self.course.charge_all(at);
        self.course.is_stopped |= !self.game.is_over();
        (self.course.waiting_for, self.course.offer) = Default::default();
        self.game.stop(why, Duration::from_millis(at));
    }
}

impl TryFrom<Stored> for Round {
    type Error = &'static str;

    fn try_from(Stored { log, ending }: Stored) -> Result<Self, Self::Error> {
        Ok(Round { ending, ..Round::follow(log).ok_or("an impossible deal or an illegal move")? })
    }
}
