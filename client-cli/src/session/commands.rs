//! Moves and commands: read and carried out in one way, whether they are typed after a slash or stand behind a key.

use parlor_protocol::request::{AnswerOffer, Chat, Kick, Move, Offer};
use parlor_protocol::{Action, Level, Offered, Request};

use super::{Room, Session};
use crate::group::{self, describe};
use crate::plan::add_bot;
use crate::text::{names, t};
use crate::{options, qr, typed};

/// What is left to the front end.
#[derive(PartialEq)]
pub enum Done {
    Sent,
    Show(Vec<String>),
    /// The player has to be asked once more.
    Resign,
    Leave,
    /// Exit and keep the seat.
    Quit,
}

pub fn is_command(line: &str) -> bool {
    line.trim().starts_with('/') || line.trim() == "?"
}

/// Among questions, `?` passes, and a space before a slash makes the line an answer.
pub fn is_command_beside(line: &str, questions: bool) -> bool {
    if questions { line.starts_with('/') } else { is_command(line) }
}

/// Whether a line, finished or not, goes to the chat.
pub fn is_chat(line: &str) -> bool {
    is_command(line) && ["say", "chat"].contains(&split(line).0.as_str())
}

/// The verb in lower case, and the rest.
pub fn split(line: &str) -> (String, &str) {
    let line = line.trim().trim_start_matches('/');
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest.trim())
}

impl Session {
    /// The error is a sentence.
    pub fn command(&mut self, line: &str) -> Result<Done, String> {
        if let Some(order) =
            self.group().and_then(|group| group::commands::parse(group, &self.place.info, line))
        {
            let order = order?;
            if order.requests.is_empty() {
                return Ok(Done::Show(order.lines));
            }
            order.requests.into_iter().for_each(|request| _ = self.send(request));
            (self.state.confirmation, self.state.scripts.start) = (order.lines, order.start);
            return Ok(Done::Sent);
        }
        let ((verb, rest), unknown) = (split(line), || t!("mistake.command"));
        let show = |lines| Ok(Done::Show(lines));
        let request = match (verb.as_str(), rest, self.group(), self.room()) {
            ("quit" | "ende", "", ..) => return Ok(Done::Quit),
            ("leave" | "gehen", "", ..) if self.is_practising() => {
                self.send(Request::Leave);
                return show(vec![t!("question.practice_over")]);
            }
            ("leave" | "gehen", "", None, _) => return Ok(Done::Leave),
            ("leave" | "gehen", "", Some(group), _) if group.leader && group.you.is_none() => {
                return Ok(Done::Quit);
            }
            ("leave" | "gehen", "", ..) => group::leave(false),
            ("help" | "hilfe" | "?", "", Some(group), _) => {
                return show(vec![group::commands::help(group.leader), t!("group.more_commands")]);
            }
            ("help" | "hilfe" | "?", "", ..) => return show(vec![t!("line.commands")]),
            ("who" | "wer", "", Some(group), _) => return show(describe::members(group)),
            ("who" | "wer", "", _, Some(room)) => {
                return show(names::players(&room.snapshot, room.venue.is_local()));
            }
            ("qr", "", Some(group), _) => return show(qr::with_link(&self.place, &group.code, true)),
            ("qr", "", _, Some(room)) => return show(qr::with_link(&self.place, &room.snapshot.code, false)),
            (.., None) => return Err(unknown()),
            ("rules" | "regeln", "", _, Some(room)) => {
                return show(vec![options::explain("rules", &room.snapshot.setup)]);
            }
            ("word" | "wort", "", _, Some(room)) => {
                return show(vec![room.secret.clone().ok_or_else(|| t!("mistake.no_secret"))?]);
            }
            ("say" | "chat", ..) => Request::Chat(Chat { text: rest.chars().take(1000).collect() }),
            ("bot", "", ..) => add_bot(Level::Hard),
            ("bot", level, ..) => add_bot(typed::level(level).ok_or_else(unknown)?),
            ("kick", seat, ..) => Request::Kick(Kick { seat: typed::number(seat).ok_or_else(unknown)? }),
            ("start", "", ..) => Request::Start,
            ("resign" | "aufgeben", "", _, Some(room)) => {
                return if room.may_resign() { Ok(Done::Resign) } else { Err(t!("mistake.resign")) };
            }
            ("draw" | "remis", "", _, Some(room)) => offer(room, Offered::Draw)?,
            ("takeback" | "zurück", "", _, Some(room)) => offer(room, Offered::Undo)?,
            ("accept" | "annehmen", "", _, Some(room)) => answer(room, true)?,
            ("decline" | "ablehnen", "", _, Some(room)) => answer(room, false)?,
            _ => return Err(unknown()),
        };
        self.send(request);
        Ok(Done::Sent)
    }

    /// Makes a move, and keeps its text if that is a `secret`. `false` if it has to wait for the answer to the last.
    pub fn play(&mut self, action: Action, secret: Option<&str>) -> Result<bool, String> {
        let room = self.room().filter(|room| room.is_my_turn());
        if let Some(why) = self.group().filter(|group| group.paused).and_then(describe::stop) {
            return Err(why);
        }
        let room = room.ok_or_else(|| t!("error.not_your_turn"))?;
        if self.has_moved() {
            return Ok(false);
        }
        self.send(room.make_move(action));
        if let (Some(room), Some(secret)) = (&mut self.state.room, secret) {
            room.secret = Some(secret.to_owned());
        }
        Ok(true)
    }

    /// Whether the reply to a move for this turn is still to come.
    pub fn has_moved(&self) -> bool {
        let turn = self.room().map(|room| room.snapshot.turn);
        self.asked().any(|asked| matches!(asked, Request::Move(made) if Some(made.turn) == turn))
    }

    /// The secret that came to nothing with this request, if any did.
    pub fn take_secret_back(&mut self, request: Option<&Request>) -> Option<String> {
        self.state.room.as_mut()?.secret.take_if(|_| matches!(request, Some(Request::Move(_))))
    }
}

impl Room {
    /// At a group's table it names the room, so that a late move does not land on the next table.
    pub fn make_move(&self, action: Action) -> Request {
        let room = &self.snapshot;
        Request::Move(Move { turn: room.turn, action, room: room.group.is_some().then(|| room.code.clone()) })
    }
}

fn offer(room: &Room, what: Offered) -> Result<Request, String> {
    let may = room.snapshot.may_offer.contains(&what);
    may.then_some(Request::Offer(Offer { what })).ok_or_else(|| t!("mistake.offer"))
}

fn answer(room: &Room, accept: bool) -> Result<Request, String> {
    room.open_offer().and(Some(Request::AnswerOffer(AnswerOffer { accept }))).ok_or(t!("mistake.no_offer"))
}
