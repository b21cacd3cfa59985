//! The room that a session is in, and what is new in each of its snapshots.

use parlor_protocol::{Chat, Offer, Offered, RecentMove, Seat, Snapshot, Status};

use crate::net::Venue;
use crate::scene::{self, Round};
use crate::text::names::{self, Names};
use crate::text::{self, news, t};

const CHAT_LINES: usize = 200;

#[derive(Clone, Default)]
pub struct Room {
    pub snapshot: Snapshot,
    pub venue: Venue,
    /// The secret that the player set in this round, as they typed it.
    pub secret: Option<String>,
    /// Whether the hand is hidden until its owner has the keyboard.
    pub handing_over: bool,
    /// Whether the server runs the player's own bot in their seat, so that no turn is theirs.
    pub(super) is_played_for: bool,
    /// The points for the questions that were marked here, and how many those were.
    pub(super) tally: (f64, u32),
    pub(super) heard: Vec<Chat>,
}

#[derive(Default)]
pub struct RoomNews {
    /// `None` for the first snapshot of this room.
    pub before: Option<Snapshot>,
    /// Whether a move was made or taken back, or a round has begun or ended.
    pub moved_on: bool,
    pub is_new_round: bool,
    pub is_undone: bool,
    /// Whether the player has just been given the move, or an offer to answer.
    pub calls: bool,
    /// Whether a hand that was on show must be hidden from the next player at this keyboard.
    pub hides_hand: bool,
    /// Who has come and gone, and what has become of an offer.
    pub remarks: Vec<String>,
    /// Oldest first.
    pub moves: Vec<RecentMove>,
    /// That a bot has moved for the player.
    pub missed: Option<String>,
}

impl Room {
    /// The player has `offered` something, and the reply is still to come.
    pub(super) fn update(&mut self, snapshot: Snapshot, offered: Option<Offered>) -> RoomNews {
        let (had_the_move, showed_hand) = (self.is_my_turn(), self.has_hand() && !self.handing_over);
        let before = std::mem::replace(&mut self.snapshot, snapshot);
        let (now, is_first) = (&self.snapshot, before.code.is_empty());
        let is_new =
            |made: &&RecentMove| !is_first && made.turn >= before.turn && !before.recent.contains(made);
        let mut news = RoomNews {
            moved_on: is_first
                || (before.round, before.turn, before.status) != (now.round, now.turn, now.status),
            is_new_round: is_first || before.round != now.round,
            moves: now.recent.iter().filter(is_new).cloned().collect(),
            ..RoomNews::default()
        };
        let mut own = news.moves.iter().filter(|made| Some(made.seat) == before.you);
        news.missed = own.find_map(|made| scene::stand_in(&Names::of_round(now), made));
        // No bot answers a question: it passes, and the solution says enough.
        news.missed.take_if(|_| self.is_question());
        // Two turns at once are the player's own move and an answer too quick to have been seen.
        news.calls = self.is_my_turn() && (!had_the_move || now.turn.saturating_sub(before.turn) > 1);
        news.calls |= self.open_offer().is_some() && before.offer != now.offer;
        if !is_first && !self.venue.is_local() {
            news.remarks = news::comings_and_goings(&before, now);
        }
        // A bot answers at once, so that no snapshot shows the offer.
        let answered = offered.filter(|what| news.moved_on || !now.may_offer.contains(what));
        let has_gone = now.offer.is_none() && (before.offer.is_some() || answered.is_some());
        if has_gone && now.status == Status::Playing && !news.is_new_round && news.moves.is_empty() {
            news.is_undone = news.moved_on;
            news.remarks.push(t!(if news.is_undone { "news.undone" } else { "news.declined" }));
        }
        news.remarks
            .extend(now.offer.filter(|_| now.offer != before.offer).map(|offer| self.tell_offer(offer)));
        if now.status == Status::Finished
            && (news.is_new_round || before.status != now.status)
            && let Some(points) = self.round().and_then(|round| round.scene.points)
        {
            self.tally = (self.tally.0 + points, self.tally.1 + 1);
        }
        self.secret.take_if(|_| news.is_new_round || before.you != now.you);
        if self.is_script() {
            self.handing_over &= self.is_my_turn();
        } else if self.venue.is_shared() && (news.moved_on || before.you != now.you) {
            let keeps_keyboard = had_the_move && self.is_my_turn() && before.you == now.you;
            news.hides_hand = showed_hand && had_the_move && !keeps_keyboard;
            self.handing_over = self.has_hand() && self.is_my_turn() && !(keeps_keyboard && showed_hand);
        }
        RoomNews { before: Some(before).filter(|_| !is_first), ..news }
    }

    pub(super) fn hear(&mut self, lines: &[Chat]) -> Vec<Chat> {
        self.heard.extend_from_slice(lines);
        self.heard.drain(..self.heard.len().saturating_sub(CHAT_LINES));
        lines.to_vec()
    }

    /// Hears the end of the room's `recent` chat, which was said while the player was away.
    pub(super) fn catch_up(&mut self, recent: &[Chat]) -> Vec<Chat> {
        let heard = &self.heard;
        let overlaps =
            |known: &usize| heard.ends_with(&recent[..*known]) || recent[..*known].ends_with(heard);
        let known = (0..=recent.len()).rev().find(overlaps).filter(|_| !heard.is_empty());
        self.hear(&recent[known.unwrap_or(0)..])
    }

    /// `None` in the waiting room.
    pub fn round(&self) -> Option<Round> {
        Round::live(&self.snapshot, !self.handing_over)
    }

    pub fn is_script(&self) -> bool {
        crate::script::is_script(self.snapshot.kind)
    }

    /// Whether one person runs a script on their own machine, as they would with Python itself.
    pub fn is_program(&self) -> bool {
        self.is_script() && self.venue.is_local() && self.snapshot.seats.len() == 1
    }

    pub fn title(&self) -> String {
        crate::options::title(&self.snapshot.setup)
    }

    pub fn is_question(&self) -> bool {
        !self.is_script() && self.round().is_some_and(|round| round.is_question())
    }

    /// "Round 3/20", or "Question 3/20".
    pub fn count(&self) -> String {
        let room = &self.snapshot;
        let all = room.rounds.filter(|_| !room.practice).map(|all| format!("/{all}")).unwrap_or_default();
        t!(if self.is_question() { "question.number" } else { "round" }, round = room.round) + &all
    }

    fn has_hand(&self) -> bool {
        self.venue.is_shared() && self.round().is_some_and(|round| round.hand().is_some())
    }

    pub fn is_my_turn(&self) -> bool {
        !self.is_played_for && self.snapshot.you.is_some_and(|you| self.snapshot.waiting_for.contains(&you))
    }

    pub fn is_playing(&self) -> bool {
        self.snapshot.status == Status::Playing
    }

    /// For the move, in milliseconds from the snapshot on.
    pub fn time_left(&self) -> Option<u64> {
        self.snapshot.clock_ms.filter(|_| !self.snapshot.time_stopped && self.snapshot.clocks_ms.is_none())
    }

    /// Each seat's time for the round, `waited` milliseconds after the snapshot, and whether it runs.
    pub fn clocks(&self, waited: u64) -> Vec<(Seat, u64, bool)> {
        let room = &self.snapshot;
        let clock = |(index, left): (usize, &u64)| {
            let seat = Seat::at(index);
            let runs =
                self.is_playing() && room.waiting_for.contains(&seat) && !room.paused && !room.time_stopped;
            (seat, left.saturating_sub(if runs { waited } else { 0 }), runs)
        };
        room.clocks_ms.iter().flatten().enumerate().map(clock).collect()
    }

    /// The most that the player's move may take, by either kind of clock.
    pub fn own_time(&self) -> Option<u64> {
        let own = self.clocks(0).into_iter().find(|clock| Some(clock.0) == self.snapshot.you);
        own.map(|clock| clock.1).into_iter().chain(self.snapshot.clock_ms).min()
    }

    pub fn is_host(&self) -> bool {
        self.snapshot.you == Some(self.snapshot.host) && !self.venue.is_local()
    }

    pub fn free_seats(&self) -> usize {
        self.snapshot.seats.iter().filter(|seat| seat.is_none()).count()
    }

    pub fn may_ask_for_rematch(&self) -> bool {
        let room = &self.snapshot;
        let has_more = room.rounds != Some(room.round) && !room.paused && !room.together;
        room.status == Status::Finished && room.you.is_some() && has_more && !names::asked_for_rematch(room)
    }

    pub fn may_resign(&self) -> bool {
        self.is_playing() && self.snapshot.you.is_some() && self.snapshot.seats.len() == 2
    }

    /// The offer that is this player's to answer.
    pub fn open_offer(&self) -> Option<Offer> {
        self.snapshot.offer.filter(|offer| self.snapshot.you.is_some_and(|you| you != offer.seat))
    }

    pub fn tell_offer(&self, offer: Offer) -> String {
        let (name, what) = (Names::present(&self.snapshot).of(offer.seat), text::spelled(offer.what));
        let stage = if self.snapshot.you == Some(offer.seat) { "made" } else { "asks" };
        t!(&format!("offer.{stage}.{what}"), name = name)
    }
}
