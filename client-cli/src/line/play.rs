//! Shows a session line by line.

use std::time::{Duration, Instant};

use parlor_protocol::request::{AnswerOffer, Watch};
use parlor_protocol::{Message, Request, Status};

use super::console::{Console, Input, Prompt, Style};
use super::script::{self, Printer};
use super::{narrate, questions};
use crate::failure::Failure;
use crate::group::{self, describe};
use crate::keyboard::DOUBLE_TAP;
use crate::net::{Incoming, Venue};
use crate::session::commands::{self, Done};
use crate::session::{Change, Room, RoomNews, Session, Update};
use crate::text::{self, names, news, t};
use crate::typed;

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Leave,
    KeepSeat,
    /// The input has ended, so nothing more can be asked.
    InputEnded,
    /// The player is out of their group, as they asked.
    Out,
}

/// What the next line answers.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Resign,
    Offer,
    HandOver,
    NextRound,
    Rematch,
    Move,
}

struct Player<'a> {
    console: &'a mut Console,
    session: Session,
    last_line: Option<Instant>,
    /// Whether the player has asked to resign, and has yet to say that they mean it.
    resigning: bool,
    printer: Printer,
    /// Why a program has failed.
    traceback: Option<String>,
}

/// Runs until the player leaves the room or group that `session` has entered.
pub async fn play(console: &mut Console, session: Session) -> Result<(), Failure> {
    let mut player = Player {
        console,
        session,
        last_line: None,
        resigning: false,
        printer: Printer::default(),
        traceback: None,
    };
    loop {
        // As with Python itself, the end of a program is the end of the command.
        let is_settled = !player.session.is_busy() && !player.session.has_backlog();
        if is_settled
            && player
                .session
                .room()
                .is_some_and(|it| it.is_program() && it.snapshot.status == Status::Finished)
        {
            return player.traceback.map_or(Ok(()), |why| Err(why.into()));
        }
        if let Some(exit) = player.step().await?
            && player.exit(exit).await
        {
            return Ok(());
        }
    }
}

impl Player<'_> {
    async fn step(&mut self) -> Result<Option<Exit>, Failure> {
        let prompt = self.question().map(|(_, prompt)| prompt).filter(|_| !self.session.has_backlog());
        let wanted = self.wanted(prompt.is_some());
        self.console.ask(prompt);
        tokio::select! {
            biased;
            update = self.session.next() => self.show(update).await,
            input = self.console.next(wanted) => Ok(match input {
                Input::Line(line) => self.read(&line).unwrap_or_else(|why| {
                    self.console.say(&why);
                    None
                }),
                Input::End if self.console.interactive && self.session.group().is_none() => Some(Exit::Leave),
                Input::End => Some(Exit::InputEnded),
                Input::Interrupt => Some(Exit::KeepSeat),
            }),
        }
    }

    fn question(&self) -> Option<(Question, Prompt)> {
        let (room, group) = (self.session.room().filter(|_| !self.session.is_busy())?, self.session.group());
        let (round, you) = (room.round()?, room.snapshot.you?);
        // Elsewhere an offer waits for its command, since the player may be about to send a move.
        let offer = room.open_offer().filter(|_| room.venue.is_shared());
        let (question, text) = match group {
            _ if self.resigning => {
                (Question::Resign, t!("ask.yes_or_no", question = t!("offer.resign_sure")))
            }
            _ if offer.is_some() => (Question::Offer, t!("ask.accept", name = round.names.of(you))),
            _ if room.handing_over => (Question::HandOver, t!("handover", name = round.names.of(you))),
            Some(group) if group.paused => return None,
            // Only a race waits for its players; other tables go on by themselves.
            Some(_) if self.session.may_ask_for_rematch() && room.snapshot.next_ms.is_none() => {
                (Question::NextRound, t!("group.ask_next"))
            }
            None if room.may_ask_for_rematch() && round.is_question() => {
                (Question::NextRound, t!("group.ask_next"))
            }
            None if room.may_ask_for_rematch() => (Question::Rematch, t!("ask.rematch")),
            _ if room.is_my_turn() && room.is_script() => {
                return Some((Question::Move, script::prompt(&round, room.venue.is_shared())));
            }
            _ if room.is_my_turn() => (Question::Move, round.say(&round.scene.prompt)),
            _ => return None,
        };
        let is_secret = question == Question::Move && round.field() == Some(true);
        Some((question, Prompt { text, style: if is_secret { Style::Secret } else { Style::Plain } }))
    }

    /// A script's lines wait for their prompts, and its end waits for the round's, which it may yet win.
    fn wanted(&self, prompted: bool) -> impl Fn(&Input) -> bool + use<> {
        let (ready, group) = (!self.session.is_busy(), self.session.group());
        let room = self.session.room().map(|room| &room.snapshot);
        let at_the_door = self.session.state.at_the_door.is_some() && self.console.interactive;
        let watching = group.is_none() && room.is_some_and(|room| room.you.is_none());
        let may_end = room.is_some_and(|room| {
            room.status != Status::Playing && (room.status != Status::Waiting || !watching)
        });
        let may_end = ready && group.map_or(may_end, |group| !group::is_under_way(group));
        // A script that is played alone may be typed ahead of.
        let waits = self
            .session
            .room()
            .is_some_and(|it| it.is_script() && it.is_playing() && it.snapshot.seats.len() == 1 && !watching);
        let (ends, anything) = (self.console.interactive, prompted || (self.console.interactive && !waits));
        let questions = self.has_questions();
        move |input| match input {
            Input::Line(line) => {
                at_the_door || ready && (anything || watching || commands::is_command_beside(line, questions))
            }
            _ => anything || ends || may_end,
        }
    }

    fn has_questions(&self) -> bool {
        let takes_any_text = |room: &Room| {
            room.is_question() || (room.is_script() && room.is_playing() && room.snapshot.you.is_some())
        };
        self.session.room().is_some_and(takes_any_text) && !self.session.table_is_over()
    }

    /// The error is a sentence.
    fn read(&mut self, line: &str) -> Result<Option<Exit>, String> {
        let bounced = self.last_line.replace(Instant::now()).is_some_and(|last| last.elapsed() < DOUBLE_TAP);
        let door = self.session.state.at_the_door.clone().filter(|_| self.session.group().is_none());
        let (question, has_woken) = (self.question(), self.session.say_ready());
        if commands::is_command_beside(line, self.has_questions()) {
            self.resigning = false;
            match self.session.command(line).map_err(|why| door.unwrap_or(why))? {
                Done::Sent => {}
                Done::Show(lines) => self.console.say_all(lines),
                Done::Resign => self.resigning = true,
                Done::Leave => return Ok(Some(Exit::Leave)),
                Done::Quit => return Ok(Some(Exit::KeepSeat)),
            }
            return Ok(None);
        }
        let (Some((question, prompt)), Some(room)) = (question, &mut self.session.state.room) else {
            let why = door.or(self.session.group().filter(|group| group.paused).and_then(describe::stop));
            return why
                .or((!line.trim().is_empty() && !has_woken).then(|| t!("mistake.unasked")))
                .map_or(Ok(None), Err);
        };
        match question {
            // An Enter that bounced would show the next player's hand to the last, or hurry past a solution.
            Question::HandOver | Question::NextRound if bounced && self.console.interactive => {}
            Question::HandOver => {
                room.handing_over = false;
                self.console.say_all(room.round().and_then(|round| round.hand()));
                self.printer.show(self.console, room, &RoomNews::default());
            }
            Question::NextRound => _ = self.session.send(Request::Rematch),
            Question::Move
                if let Some(round) =
                    room.round().filter(|it| it.console().is_some() && it.field().is_some()) =>
            {
                // The space before a slash only says that this is no command.
                let line = line.strip_prefix(' ').filter(|rest| rest.starts_with('/')).unwrap_or(line);
                self.printer.transcript.echoed =
                    (prompt.style == Style::Exact).then(|| round.exact_prompt() + line);
                self.session.play(round.read(line)?, None)?;
            }
            _ if line.trim().is_empty() => {}
            Question::Rematch if typed::consent(line)? => _ = self.session.send(Request::Rematch),
            Question::Rematch => return Ok(Some(Exit::Leave)),
            Question::Offer => {
                _ = self.session.send(Request::AnswerOffer(AnswerOffer { accept: typed::consent(line)? }))
            }
            Question::Resign => {
                typed::consent(line)?.then(|| self.session.send(Request::Resign));
                self.resigning = false;
            }
            Question::Move => {
                let secret =
                    (prompt.style == Style::Secret && !room.venue.is_shared()).then_some(line.trim());
                let action = room.round().map(|round| round.read(line)).transpose()?;
                self.session.play(action.unwrap_or_default(), secret)?;
            }
        }
        Ok(None)
    }

    async fn show(&mut self, Update { change, request, .. }: Update) -> Result<Option<Exit>, Failure> {
        let (session, console) = (&mut self.session, &mut *self.console);
        match change.go_on()? {
            Change::Room(news) => {
                self.resigning &= !news.is_new_round && session.room().is_some_and(Room::may_resign);
                if news.is_new_round
                    && session.room().is_some_and(|room| room.is_playing() && !room.is_program())
                {
                    console.round_begins();
                }
                if news.moved_on
                    && session.room().is_some_and(|room| room.is_question() && !room.is_playing())
                {
                    console.drop_answer();
                }
                if news.missed.is_some() && session.room().is_some_and(Room::is_script) {
                    console.drop_answer();
                }
                if news.hides_hand {
                    console.wipe();
                }
                console.say_all(narrate::room(session, &news).unwrap_or_default());
                session.room().and_then(|room| self.printer.show(console, room, &news));
            }
            Change::Traceback(why) if session.room().is_some_and(Room::is_program) => {
                self.traceback = Some(why)
            }
            Change::Traceback(why) => console.say(&why),
            Change::Group(before) => console.say_all(
                session.group().iter().flat_map(|now| describe::news(&session.place, before.as_deref(), now)),
            ),
            Change::Chat(lines) => {
                console.say_all(lines.iter().map(|chat| format!("<{}> {}", names::speaker(chat), chat.text)))
            }
            Change::Confirmed(lines) | Change::Answered(lines) => console.say_all(lines),
            Change::Refused(why) => {
                console.say(&why.to_string());
                session.take_secret_back(request.as_ref());
                // A script cannot type its line again, so a line that was not at fault is sent again for it.
                if let Some(request) = request.filter(|_| why.is_passing() && !console.interactive) {
                    tokio::time::sleep(Duration::from_secs(1)).await;
                    session.send(request);
                }
            }
            Change::Unanswered if request.is_some() => console.say(&t!("link.unsent")),
            Change::Connection(sentence) | Change::AtTheDoor(sentence) => console.say(&sentence),
            Change::Warning(failure) => console.say(&failure.to_string()),
            Change::Unshowable(failure) => {
                session.leave().await;
                return Err(failure);
            }
            Change::Left => return Ok(Some(Exit::Out)),
            _ => {}
        }
        Ok(None)
    }

    /// `false` if the player thinks better of it.
    async fn exit(&mut self, exit: Exit) -> bool {
        let (place, in_room) = (self.session.place.clone(), self.session.group().is_none());
        let mut guests = None;
        if place.venue == Venue::Hosted
            && let Ok(Incoming { message: Message::Rooms(list), .. }) = self.session.ask(&Request::List).await
        {
            guests = typed::given(&text::list(self.session.others(&list.rooms)));
        }
        match (exit, guests) {
            (Exit::Out, _) => self.console.say(&t!("group.left")),
            _ if in_room && self.session.room().is_none() => {}
            (_, Some(names)) if !place.keeps_seats() && (in_room || self.console.interactive) => {
                self.console.say(&t!("host.warning", names = names));
                if self.console.interactive {
                    return questions::consent(self.console, t!("ask.quit")).await.unwrap_or(true);
                } else if exit == Exit::InputEnded {
                    self.serve_to_the_end().await;
                }
            }
            (_, guests) if place.keeps_seats() => {
                let pausing = guests.filter(|_| in_room).map(|names| t!("host.pausing", names = names));
                self.console.say_all(pausing);
                let gives_up =
                    exit == Exit::Leave || (exit == Exit::InputEnded && place.venue == Venue::Server);
                match self.session.way_back() {
                    way_back if !in_room => self.console.say_all(way_back),
                    Some(way_back) if !gives_up => self.console.say(&way_back),
                    _ => {
                        self.session.leave().await;
                        self.console.say(&t!("exit.left"));
                    }
                }
            }
            _ => {}
        }
        true
    }

    /// Nobody can be asked, so the guests get to finish their round.
    async fn serve_to_the_end(&mut self) -> Option<()> {
        let room = self.session.room().filter(|room| room.is_playing())?.snapshot.code.clone();
        self.console.say(&t!("host.serving"));
        self.session.leave().await;
        self.session.ask(&Request::Watch(Watch { room })).await.ok()?;
        while self.session.room().is_none_or(Room::is_playing) {
            self.session.next().await.change.go_on().ok()?;
        }
        self.console.say(&news::room_outcome(&self.session.room()?.snapshot));
        Some(())
    }
}
