//! Plays or watches a room line by line.

mod in_group;

use std::time::{Duration, Instant};

use parlor_protocol::request::Watch;
use parlor_protocol::{Chat, ErrorCode, Message, Refusal, Request, Snapshot, Status, group};

use super::commands::{self, Command};
use super::console::{Console, Input, Prompt};
use super::{describe, questions};
use crate::failure::Failure;
use crate::keyboard::DOUBLE_TAP;
use crate::net::{Event, Session, Venue};
use crate::plan::make_move;
use crate::text::names::{self, Names};
use crate::text::{Texts, news, t};
use crate::{games, group as groups, options, qr, typed};

enum Exit {
    Leave,
    KeepSeat,
    /// The input has ended, so nothing more can be asked.
    InputEnded,
    /// The player is out of their group, as they asked.
    Out,
}

struct Player<'a> {
    console: &'a mut Console,
    texts: Texts,
    session: Session,
    room: Option<Snapshot>,
    /// The request whose reply must come before the next line is read.
    pending: Option<(i64, Request)>,
    /// Whether a hand is hidden until its owner has the keyboard.
    handing_over: bool,
    /// The bots that will take free seats without anyone being invited.
    bots: usize,
    /// The room's latest lines of chat.
    heard: Vec<Chat>,
    /// The secret that the player set in this round, as they typed it.
    secret: Option<String>,
    last_line: Option<Instant>,
    group: Option<Box<group::Snapshot>>,
    /// What to say once the pending request is accepted.
    confirmation: Vec<String>,
    /// What the player was told, while they wait outside a group for its leader.
    at_the_door: Option<String>,
}

/// Runs until the player leaves the room that `session` has entered.
pub async fn play(console: &mut Console, session: Session, bots: u8) -> Result<(), Failure> {
    let texts = console.texts;
    let (room, pending, handing_over, heard, secret, last_line) = Default::default();
    let mut player = Player {
        console,
        texts,
        session,
        room,
        pending,
        handing_over,
        bots: bots.into(),
        heard,
        secret,
        last_line,
        group: None,
        confirmation: Vec::new(),
        at_the_door: None,
    };
    loop {
        let exit = player.until_exit().await?;
        if player.exit(exit).await? {
            return Ok(());
        }
    }
}

impl Player<'_> {
    async fn until_exit(&mut self) -> Result<Exit, Failure> {
        loop {
            let prompt = self.prompt();
            let wanted = self.wanted(prompt.is_some());
            self.console.ask(prompt);
            tokio::select! {
                biased;
                event = self.session.next() => if let Some(exit) = self.handle(event).await? {
                    return Ok(exit);
                },
                input = self.console.next(wanted) => match input {
                    Input::Line(line) => if let Some(exit) = self.handle_line(&line) {
                        return Ok(exit);
                    },
                    Input::End if self.console.interactive && self.group.is_none() => return Ok(Exit::Leave),
                    Input::End => return Ok(Exit::InputEnded),
                    Input::Interrupt => return Ok(Exit::KeepSeat),
                },
            }
        }
    }

    fn prompt(&self) -> Option<Prompt> {
        let room = self.room.as_ref().filter(|_| self.pending.is_none())?;
        match room.to_move.filter(|_| self.handing_over) {
            Some(seat) => {
                let name = Names::present(self.texts, room).of(seat);
                Some(Prompt { text: t!(self.texts, "handover", name = name), secret: false })
            }
            None => match &self.group {
                Some(group) if group.paused => None,
                // Only a race waits for its players; other tables go on by themselves.
                Some(group) if room.status == Status::Finished => {
                    let waits = room.you.is_some() && room.next_ms.is_none() && !groups::is_over(group, room);
                    let text = t!(self.texts, "group.ask_next");
                    (waits && !names::asked_for_rematch(room)).then_some(Prompt { text, secret: false })
                }
                _ => describe::prompt(self.texts, room),
            },
        }
    }

    /// A script's lines wait for their prompts, and its end waits for the round's, which it may yet win.
    fn wanted(&self, prompted: bool) -> impl Fn(&Input) -> bool + use<> {
        let room = self.room.as_ref().filter(|_| self.pending.is_none());
        let group = self.group.as_ref().filter(|_| self.pending.is_none());
        let at_the_door = self.at_the_door.is_some() && self.console.interactive;
        let ready = room.is_some() || group.is_some();
        let watching = group.is_none() && room.is_some_and(|room| room.you.is_none());
        let may_end = room.is_some_and(|room| {
            room.status != Status::Playing && (room.status != Status::Waiting || !watching)
        });
        let may_end = group.map_or(may_end, |group| !groups::is_under_way(group));
        let anything = prompted || self.console.interactive;
        move |input| match input {
            Input::Line(_) if at_the_door => true,
            Input::Line(line) => ready && (anything || watching || commands::parse(line).is_some()),
            _ => anything || may_end,
        }
    }

    fn send(&mut self, request: Request) {
        self.pending = Some((self.session.send(&request), request));
    }

    fn show_qr_code(&mut self, link: String) {
        let drawn = !self.texts.ascii;
        self.console.say_all(qr::lines(&link).into_iter().filter(|_| drawn).chain([link]));
    }

    fn handle_line(&mut self, line: &str) -> Option<Exit> {
        let bounced = self.last_line.replace(Instant::now()).is_some_and(|last| last.elapsed() < DOUBLE_TAP);
        if let Some(exit) = self.handle_group_line(line) {
            return exit;
        }
        if let Some(text) = &self.at_the_door {
            if matches!(commands::parse(line), Some(Command::Quit | Command::Leave)) {
                return Some(Exit::KeepSeat);
            }
            self.console.say(text);
        }
        let (texts, room) = (self.texts, self.room.as_ref()?);
        match commands::parse(line) {
            Some(Command::Send(request)) => self.send(request),
            Some(Command::Who) => self.console.say_all(describe::players(texts, &self.session.place, room)),
            Some(Command::Rules) => self.console.say(&options::explain(texts, "rules", &room.setup)),
            Some(Command::Word) => {
                self.console.say(&self.secret.clone().unwrap_or_else(|| t!(texts, "mistake.no_secret")))
            }
            Some(Command::Qr) => self.show_qr_code(self.session.place.link(&room.code)),
            Some(Command::Help) => self.console.say(&t!(texts, "line.commands")),
            Some(Command::Unknown) => self.console.say(&t!(texts, "mistake.command")),
            Some(Command::Leave) => return Some(Exit::Leave),
            Some(Command::Quit) => return Some(Exit::KeepSeat),
            // An Enter that bounced would show the next player's hand to the last.
            None if self.handing_over && bounced && self.console.interactive => {}
            None if self.handing_over => {
                self.handing_over = false;
                self.console.say_all(games::live(texts, room).and_then(|(game, round)| game.hand(&round)));
            }
            None if line.trim().is_empty() => {}
            None if self.prompt().is_none() => self.console.say(&t!(texts, "mistake.unasked")),
            None if room.status == Status::Finished => match typed::consent(line) {
                Some(true) => self.send(Request::Rematch),
                Some(false) => return Some(Exit::Leave),
                None => self.console.say(&t!(texts, "mistake.consent")),
            },
            None => match games::live(texts, room).map(|(game, round)| game.read(&round, line))? {
                Ok(action) => {
                    let request = make_move(room, action);
                    if self.prompt().is_some_and(|prompt| prompt.secret) && !self.session.place.is_shared() {
                        self.secret = Some(line.trim().to_owned());
                    }
                    self.send(request);
                }
                Err(reason) => self.console.say(&reason),
            },
        }
        None
    }

    async fn handle(&mut self, event: Event) -> Result<Option<Exit>, Failure> {
        let texts = self.texts;
        match event {
            Event::Message(incoming) => {
                let answered = self.pending.take_if(|(id, _)| Some(*id) == incoming.id);
                match incoming.trouble() {
                    Some(failure) if self.room.is_none() && self.group.is_none() => {
                        self.session.leave().await;
                        return Err(failure);
                    }
                    Some(failure) => self.console.say(&failure.sentence(texts)),
                    None => {}
                }
                let leads = self.group.as_ref().is_some_and(|group| group.leader);
                if answered.is_some() {
                    let lines = std::mem::take(&mut self.confirmation);
                    self.console.say_all(
                        lines.into_iter().filter(|_| !matches!(incoming.message, Message::Error(_))),
                    );
                }
                let asked = answered.as_ref().or(self.pending.as_ref()).map(|(_, request)| request);
                let going = matches!(asked, Some(Request::DeleteGroup))
                    || (matches!(asked, Some(Request::LeaveGroup(_))) && !leads);
                match incoming.message {
                    Message::Ok | Message::Removed(_) if going => return Ok(Some(Exit::Out)),
                    Message::Group(group) => {
                        let place = &self.session.place;
                        self.console.say_all(groups::describe::news(
                            texts,
                            place,
                            self.group.as_deref(),
                            &group,
                        ));
                        (self.group, self.at_the_door) = (Some(group), None);
                    }
                    Message::Report(_) => {
                        let save =
                            |group: &group::Snapshot| groups::report::save(texts, group, &incoming.json);
                        self.console.say_all(
                            self.group.as_deref().map(|group| save(group).unwrap_or_else(|why| why)),
                        );
                    }
                    Message::Contests(list) => self.console.say_all(groups::describe::contests(texts, &list)),
                    Message::LeadCode(lead) => {
                        self.console.say(&t!(texts, "group.lead_code", code = lead.code))
                    }
                    Message::Removed(removed) if self.group.is_some() && removed.group.is_none() => {
                        self.room = None
                    }
                    Message::Removed(removed) if self.group.is_some() => {
                        return Err(Failure::Group(groups::describe::removal(texts, removed.reason)));
                    }
                    Message::Room(room) => self.show(*room),
                    Message::Chat(chat) => self.hear(&[chat]),
                    Message::RecentChat(recent) => self.hear(news::unheard(&self.heard, &recent.lines)),
                    Message::Error(refusal) => {
                        self.refused(&refusal, answered.map(|(_, request)| request)).await
                    }
                    Message::Removed(removed) => return Err(Failure::Removed(removed.reason)),
                    _ => {}
                }
            }
            Event::Lost => self.console.say(&t!(texts, "link.lost")),
            Event::Back(_) => self.console.say(&t!(texts, "link.back")),
            Event::Unanswered(lost) => {
                if self.pending.take_if(|(id, _)| *id == lost).is_some() {
                    self.console.say(&t!(texts, "link.unsent"));
                }
            }
            Event::Warning(failure) => self.console.say(&failure.sentence(texts)),
            Event::Unseated(failure) | Event::Ended(failure) => return Err(failure),
        }
        Ok(None)
    }

    fn hear(&mut self, lines: &[Chat]) {
        for chat in lines {
            self.console.say(&format!("<{}> {}", names::speaker(self.texts, chat), chat.text));
        }
        self.heard.extend_from_slice(lines);
        self.heard.drain(..self.heard.len().saturating_sub(200));
    }

    /// A script cannot type its line again, so a line that was not at fault is sent again for it.
    async fn refused(&mut self, refusal: &Refusal, request: Option<Request>) {
        self.console.say(&self.texts.refusal(refusal));
        if refusal.code == ErrorCode::NeedsApproval && self.group.is_none() {
            self.at_the_door = Some(self.texts.refusal(refusal));
        }
        self.secret.take_if(|_| matches!(request, Some(Request::Move(_))));
        let passing = matches!(refusal.code, ErrorCode::RateLimited | ErrorCode::Unavailable);
        if let Some(request) = request.filter(|_| passing && !self.console.interactive) {
            tokio::time::sleep(Duration::from_secs(1)).await;
            self.send(request);
        }
    }

    fn show(&mut self, room: Snapshot) {
        // A group moves its members from room to room.
        let before = self.room.take().filter(|old| old.code == room.code);
        self.heard.retain(|_| before.is_some());
        if before.as_ref().is_none_or(|old| old.round != room.round) && room.status == Status::Playing {
            self.secret = None;
            self.console.round_begins();
        }
        let place = &self.session.place;
        let moved_on = before
            .as_ref()
            .is_none_or(|old| (old.round, old.turn, old.status) != (room.round, room.turn, room.status));
        let has_hand = |room: &Snapshot| {
            games::live(self.texts, room).is_some_and(|(game, round)| game.hand(&round).is_some())
        };
        if moved_on && place.is_shared() && (has_hand(&room) || before.as_ref().is_some_and(has_hand)) {
            if !self.handing_over
                && before.as_ref().is_some_and(|old| old.to_move.is_some() && old.to_move == old.you)
            {
                self.console.wipe();
            }
            self.handing_over = room.status == Status::Playing && room.to_move == room.you;
        }
        let scene = super::narrate::Scene { texts: self.texts, place, before: before.as_ref(), room: &room };
        self.console.say_all(scene.news(self.bots));
        if moved_on {
            self.console.say_all(scene.state());
        }
        self.room = Some(room);
    }

    /// `false` if the player thinks better of it.
    async fn exit(&mut self, exit: Exit) -> Result<bool, Failure> {
        let texts = self.texts;
        if self.group.is_some() {
            return Ok(self.exit_group(exit).await);
        }
        let Some(room) = self.room.clone() else { return Ok(true) };
        let guests = self.guests(&room).await;
        match (self.session.place.venue, exit) {
            (Venue::Server, Exit::KeepSeat) if room.you.is_some() && !self.session.place.queued => {
                self.console.say(&t!(texts, "exit.kept", code = room.code));
            }
            (Venue::Hosted, exit) if self.session.place.keeps_seats() => {
                if !guests.is_empty() {
                    self.console.say(&t!(texts, "host.pausing", names = texts.list(&guests)));
                }
                match exit {
                    Exit::Leave => self.session.leave().await,
                    Exit::KeepSeat | Exit::InputEnded | Exit::Out => {
                        self.console.say(&t!(texts, self.session.place.way_back()))
                    }
                }
            }
            (Venue::Hosted, exit) if !guests.is_empty() => {
                self.console.say(&t!(texts, "host.warning", names = texts.list(&guests)));
                if self.console.interactive {
                    return Ok(questions::consent(self.console, t!(texts, "ask.quit")).await.unwrap_or(true));
                }
                if matches!(exit, Exit::InputEnded) && room.status == Status::Playing {
                    self.serve_to_the_end(&room).await;
                }
            }
            (Venue::Server, _) => {
                self.session.leave().await;
                self.console.say(&t!(texts, "exit.left"));
            }
            _ => {}
        }
        Ok(true)
    }

    /// Who else plays on the server inside this client, in this room or in a public one of their own.
    async fn guests(&mut self, room: &Snapshot) -> Vec<String> {
        if self.session.place.venue != Venue::Hosted {
            return Vec::new();
        }
        let names = Names::present(self.texts, room);
        let mut guests: Vec<String> =
            names::other_people(room).into_iter().map(|seat| names.of(seat)).collect();
        if let Ok(Message::Rooms(list)) = self.session.ask(&Request::List).await.map(|reply| reply.message) {
            let elsewhere = list.rooms.iter().filter(|row| row.code != room.code);
            guests.extend(elsewhere.map(|row| names::listed(self.texts, row)));
        }
        guests
    }

    /// Nobody can be asked, so the guests get to finish their round.
    async fn serve_to_the_end(&mut self, room: &Snapshot) {
        self.console.say(&t!(self.texts, "host.serving"));
        self.session.leave().await;
        self.send(Request::Watch(Watch { room: room.code.clone() }));
        loop {
            match self.session.next().await {
                Event::Message(incoming) => match incoming.message {
                    Message::Room(room) if room.status != Status::Playing => {
                        return self.console.say(&news::room_outcome(self.texts, &room));
                    }
                    Message::Error(_) | Message::Removed(_) => return,
                    _ => {}
                },
                Event::Unseated(_) | Event::Ended(_) => return,
                _ => {}
            }
        }
    }
}
