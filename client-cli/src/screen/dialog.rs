//! The boxes that open over a screen: the rules, a question to type an answer to, or a choice.

use parlor_protocol::request::{AnswerOffer, Kick, Offer, Secret};
use parlor_protocol::{Kind, Offered, Request, group};

use super::command::{Attempt, Command, Question};
use crate::games;
use crate::net::discovery::Found;
use crate::net::{SavedSeat, Target};
use crate::plan::Entry;
use crate::session::{Room, Session};
use crate::text::names::{self, Names};
use crate::text::{self, Language, t};

/// Its key, its label and what it does.
pub type Choice = (char, String, Command);

#[derive(Debug, Clone, PartialEq)]
pub enum Dialog {
    Rules(Kind),
    /// Lines to read, scrolled down by so many.
    Text(String, usize),
    Ask {
        question: Question,
        typed: String,
    },
    Choose {
        text: String,
        choices: Vec<Choice>,
        cursor: usize,
    },
}

impl Question {
    pub fn text(&self) -> String {
        match self {
            Self::Name => t!("dialog.name"),
            Self::Invitation => t!("dialog.invitation"),
            Self::Server => t!("dialog.server"),
            Self::Member(_) => t!("group.ask_name"),
            Self::Command("") => t!("group.ask_command"),
            Self::Command(verb) => t!(&format!("command.ask.{verb}")),
            Self::Password(attempt) => t!("ask.password", server = attempt.target.address),
        }
    }
}

fn yes(label: &str, command: Command) -> Choice {
    (if text::language() == Language::De { 'j' } else { 'y' }, t!(label), command)
}

fn numbered(entries: impl IntoIterator<Item = (String, Command)>) -> Vec<Choice> {
    entries.into_iter().zip('1'..='9').map(|((label, command), key)| (key, label, command)).collect()
}

impl Dialog {
    pub fn ask(question: Question, typed: Option<String>) -> Self {
        Self::Ask { question, typed: typed.unwrap_or_default() }
    }

    fn list(text: String, entries: impl IntoIterator<Item = (String, Command)>) -> Self {
        Self::Choose { text, choices: numbered(entries), cursor: 0 }
    }

    /// The cursor starts on doing nothing, so that Enter pressed twice does no harm.
    fn cautious(text: String, choices: impl IntoIterator<Item = Choice>) -> Self {
        Self::Choose {
            text,
            choices: [('n', t!("dialog.cancel"), Command::Back)].into_iter().chain(choices).collect(),
            cursor: 0,
        }
    }

    pub fn quick(kinds: &[Kind]) -> Self {
        Self::list(
            t!("dialog.quick"),
            kinds.iter().map(|kind| (text::game(*kind), Command::Enter(Entry::Quick(*kind)))),
        )
    }

    pub fn which_server(servers: &[Found], code: &str) -> Self {
        let connect = |server: &Found| Command::Connect(server.target(), Some(Entry::Join(code.to_owned())));
        Self::list(
            t!("found.several"),
            servers.iter().map(|server| (format!("{} ({})", server.name, server.address), connect(server))),
        )
    }

    /// Before the password from the command line goes to a server that the player did not name.
    pub fn send_password(password: Secret, attempt: Attempt) -> Self {
        let text = t!("dialog.send_password", server = attempt.target.address);
        let send = Command::Connect(
            Target { password: Some(password), ..attempt.target.clone() },
            attempt.then.clone(),
        );
        let other = Command::Open(Self::ask(Question::Password(Box::new(attempt)), None));
        Self::cautious(text, [yes("dialog.send", send), ('a', t!("dialog.other_password"), other)])
    }

    /// Asks for a contest's format, and then for its game.
    pub fn contest(session: &Session) -> Self {
        let games = games::offered(Some(&session.place.info));
        let next = |format| {
            let start = |kind| (text::game(kind), Command::Typed(format!("start {format} {kind}")));
            let games = games.iter().filter(|game| game.min_seats > 1).map(|game| start(game.kind));
            if format == "race" {
                Command::Typed("start race".into())
            } else {
                Command::Open(Self::list(t!("group.which_game"), games))
            }
        };
        let field = session.group().and_then(crate::group::describe::field).map(|field| field + "\n");
        let formats =
            ["league", "swiss", "race"].map(|format| (t!(&format!("command.format.{format}")), next(format)));
        Self::list(field.unwrap_or_default() + &t!("group.which_format"), formats)
    }

    pub fn namesake(code: &str, name: &str) -> Self {
        let answer = |label, again| (t!(label), Command::Enter(Entry::member(code, name, Some(again))));
        let answers = [answer("group.namesake_me", true), answer("group.namesake_other", false)];
        Self::cautious(t!("group.namesake", name = name), numbered(answers))
    }

    pub fn end_contest() -> Self {
        let way = |label, line: &str| (t!(label), Command::Typed(line.into()));
        Self::cautious(
            t!("group.ask_end"),
            numbered([way("group.end_later", "end"), way("group.end_now", "end now")]),
        )
    }

    pub fn leave_group(group: &group::Snapshot) -> Self {
        let leave = |undo| Command::Send(crate::group::leave(undo));
        let mut choices = vec![('x', t!("group.quit"), Command::Quit)];
        choices.extend(group.you.map(|_| ('u', t!("group.undo"), leave(true))));
        choices.extend((group.you.is_some() || !group.leader).then(|| yes("group.leave", leave(false))));
        Self::cautious(t!("group.ask_leave"), choices)
    }

    pub fn forget(seat: &SavedSeat) -> Self {
        Self::cautious(
            t!("dialog.forget", code = seat.room),
            [yes("dialog.forget_it", Command::Forget(seat.clone()))],
        )
    }

    pub fn kick(Room { snapshot: room, .. }: &Room) -> Self {
        let others = names::taken(room).filter(|(seat, holder)| Some(*seat) != room.you && !holder.left);
        let choices = others.filter_map(|(seat, _)| {
            let command = Command::Send(Request::Kick(Kick { seat: seat.0.into() }));
            Some((char::from_digit(seat.0.into(), 10)?, Names::present(room).of(seat), command))
        });
        Self::cautious(t!("dialog.kick"), choices)
    }

    /// The answers to an offer, or else what the player may offer; `None` if they cannot even resign.
    pub fn offers(room: &Room) -> Option<Self> {
        if let Some(offer) = room.open_offer() {
            let answer =
                |label, accept| (t!(label), Command::Send(Request::AnswerOffer(AnswerOffer { accept })));
            let answers = numbered([answer("offer.accept", true), answer("offer.decline", false)]);
            return Some(Self::cautious(room.tell_offer(offer), answers));
        }
        // Each keeps its digit, whichever of the others are there.
        let offers = [('2', Offered::Draw), ('3', Offered::Undo)]
            .into_iter()
            .filter(|(_, what)| room.snapshot.may_offer.contains(what));
        let offers = offers.map(|(key, what)| {
            (key, text::named("offer", what), Command::Send(Request::Offer(Offer { what })))
        });
        let resign = ('1', t!("offer.resign"), Command::Open(Self::resign()));
        room.may_resign().then(|| Self::cautious(t!("dialog.offers"), [resign].into_iter().chain(offers)))
    }

    pub fn resign() -> Self {
        Self::cautious(t!("offer.resign_sure"), [yes("offer.resign", Command::Send(Request::Resign))])
    }

    pub fn leave(session: &Session, has_guests: bool) -> Self {
        let text = match session.room() {
            _ if session.place.venue.is_local() => "dialog.leave_local",
            Some(room) if room.is_playing() => "dialog.leave_round",
            _ => "dialog.leave_room",
        };
        let quit = if session.way_back().is_some() { "dialog.keep_seat" } else { "dialog.quit" };
        // This dialog is question enough, unless quitting would end other people's games too.
        let command = if has_guests { Command::Quit } else { Command::QuitNow };
        Self::cautious(t!(text), [yes("dialog.leave", Command::Leave), ('x', t!(quit), command)])
    }

    pub fn before_quitting(text: String) -> Self {
        Self::cautious(text, [yes("dialog.quit", Command::QuitNow)])
    }

    fn leads_to(&self, fits: impl Fn(&Command) -> bool) -> bool {
        matches!(self, Self::Choose { choices, .. } if choices.iter().any(|choice| fits(&choice.2)))
    }

    pub fn is_about_quitting(&self) -> bool {
        self.leads_to(|command| *command == Command::QuitNow)
    }

    pub fn is_about_the_round(&self) -> bool {
        self.leads_to(|command| match command {
            Command::Open(next) => next.is_about_the_round(),
            command => matches!(command, Command::Send(Request::Resign | Request::AnswerOffer(_))),
        })
    }
}
