//! Does the full screen's work on the network and the disk, without ever making it wait.

use std::collections::HashMap;
use std::future::pending;
use std::rc::Rc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;
use parlor_protocol::{Info, Request};
use tokio::time::timeout;

use super::app::{App, Screen, Task};
use super::command::{Command, Question};
use super::form::{Form, Purpose, Row};
use super::receive::News;
use super::records::Replay;
use crate::failure::Failure;
use crate::group;
use crate::net::discovery::{self, Browser};
use crate::net::{Event, Hosted, Place, SavedSeat, Session, StateFolder, Target, hot_seat};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;

/// The first screen.
pub enum Start {
    Home,
    /// The room that the session has entered, and the server if this client runs it.
    Room(Box<Session>, Option<Hosted>),
    /// The form for this plan, on a server like the one described.
    Local(Plan, Box<Info>),
    Replay(Box<Session>, parlor_protocol::Replay),
}

/// A session, and the requests that it has yet to answer.
struct Conversation {
    session: Session,
    asked: HashMap<i64, Request>,
}

impl From<Session> for Conversation {
    fn from(session: Session) -> Self {
        Self { session, asked: HashMap::new() }
    }
}

enum Done {
    Connected(Session, Option<Rc<Hosted>>, Option<Entry>),
    Local(Session, Hosted),
    Other(News),
}

pub struct Tasks {
    profile: Profile,
    server: Option<Conversation>,
    /// A game at this keyboard, which has the screen to itself while it lasts.
    local: Option<(Conversation, Hosted)>,
    hosted: Option<Rc<Hosted>>,
    browser: Option<Browser>,
    /// A newer job takes the place of an older one.
    job: Option<LocalBoxFuture<'static, Result<Done, Failure>>>,
}

/// A seat that is only forgotten would leave the others to play against nobody.
async fn give_up(target: Target, entry: Entry) -> Result<(), Failure> {
    let mut session = Session::connect(target, None).await?;
    session.enter(&entry, None).await?;
    session.leave().await;
    Ok(())
}

impl Tasks {
    pub fn new(profile: Profile) -> Self {
        Self { profile, server: None, local: None, hosted: None, browser: None, job: None }
    }

    pub fn begin(&mut self, app: &mut App, start: Start) {
        let remembered = self.profile.folder.as_ref().and_then(StateFolder::name);
        match start {
            Start::Home if app.profile.name.is_none() && remembered.is_none() => {
                app.act(Command::Ask(Question::Name))
            }
            Start::Home => {}
            Start::Room(session, hosted) => {
                // A name in a group may be a child's full name, which is not for public rooms.
                app.profile.name.take_if(|_| session.named_in_group);
                app.receive(self.adopt(Done::Connected(*session, hosted.map(Rc::new), None)));
                app.screen = Screen::Entering;
            }
            Start::Local(plan, server) => {
                let mut form = Form::new(Purpose::Local, plan, app.profile.name.clone(), Some(*server));
                form.focus = if form.rows().contains(&Row::Seats) { Row::Seats } else { Row::Name(0) };
                app.screen = Screen::Form(form);
            }
            Start::Replay(session, round) => {
                app.receive(self.adopt(Done::Connected(*session, None, None)));
                app.screen = Screen::Replay(Replay { round, step: 0, from: None });
            }
        }
        app.profile.name = app.profile.name.take().or(remembered.filter(|name| !name.is_empty()));
    }

    pub fn run(&mut self, task: Task, app: &mut App) {
        let (folder, hosting) = (self.profile.folder.clone(), self.profile.hosting.clone());
        let job = match task {
            Task::Send(request) => {
                if let Some(conversation) =
                    self.local.as_mut().map(|(local, _)| local).or(self.server.as_mut())
                {
                    conversation.asked.insert(conversation.session.send(&request), request);
                }
                return;
            }
            Task::CloseLocal => return self.local = None,
            Task::LookAround => return self.look_around(app),
            // A choice that cannot be stored is merely made again.
            Task::Remember(file, text) => {
                return folder.iter().for_each(|folder| _ = folder.write(file, &text));
            }
            Task::Forget(seat) => {
                folder.iter().for_each(|folder| folder.forget(&seat.token));
                if seat.group.is_none() {
                    tokio::spawn(give_up(self.profile.with_password(seat.target()), seat.entry()));
                }
                return self.look_around(app);
            }
            Task::Connect(attempt) => async move {
                Ok(match Session::connect(attempt.target.clone(), folder).await {
                    Ok(session) => Done::Connected(session, None, attempt.then),
                    Err(failure) => Done::Other(News::NotConnected(*attempt, failure)),
                })
            }
            .boxed_local(),
            Task::SaveReport(report) => {
                let saved = app.group().map(|group| group::report::save(app.texts, group, &report));
                return saved.into_iter().for_each(|saved| app.tell(saved.unwrap_or_else(|why| why)));
            }
            Task::Host(entry) => {
                let (running, password) = (self.hosted.clone(), self.profile.password.clone());
                async move {
                    let hosted = match running {
                        Some(hosted) => hosted,
                        None => Rc::new(Hosted::public(&hosting, password, folder).await?),
                    };
                    Ok(Done::Connected(hosted.connect().await?, Some(hosted), Some(entry)))
                }
                .boxed_local()
            }
            Task::OpenLocal(plan, names) => async move {
                let hosted = Hosted::private(&hosting.words).await?;
                Ok(Done::Local(hot_seat::open(&hosted, &plan, &names).await?, hosted))
            }
            .boxed_local(),
            Task::Search(code, servers) => async move {
                let servers = discovery::candidates(servers, &code).await;
                Ok(Done::Other(News::Candidates(code, servers)))
            }
            .boxed_local(),
        };
        self.job = Some(job);
    }

    fn look_around(&mut self, app: &mut App) {
        app.home.seats = self.profile.folder.as_ref().map(StateFolder::idle_seats).unwrap_or_default();
        // A server that is known to have been replaced will not take its tokens.
        let replaced = |seat: &SavedSeat, place: &Place| {
            place.address == seat.address && place.info.server != seat.server && !seat.address.may_move()
        };
        app.home.seats.retain(|seat| !app.place.as_ref().is_some_and(|place| replaced(seat, place)));
        if self.profile.server.is_none()
            && !self.profile.hosting.is_quiet()
            && app.home.searching_since.is_none()
        {
            app.home.searching_since = Some(app.now);
            self.browser = Browser::start();
        }
    }

    /// Cancelling it loses nothing.
    pub async fn next(&mut self) -> News {
        let Self { server, local, browser, job, .. } = self;
        let event = async {
            let Some(conversation) = local.as_mut().map(|(local, _)| local).or(server.as_mut()) else {
                return pending().await;
            };
            let event = conversation.session.next().await;
            let id = match &event {
                Event::Message(incoming) => incoming.id,
                Event::Unanswered(id) => Some(*id),
                _ => None,
            };
            let request = id.and_then(|id| conversation.asked.remove(&id));
            (Box::new(conversation.session.place.clone()), event, request)
        };
        let servers = async {
            let Some(browser) = browser else { return pending().await };
            browser.changed().await;
            browser.found.clone()
        };
        let done = async {
            match job {
                Some(job) => job.await,
                None => pending().await,
            }
        };
        tokio::select! {
            (place, event, request) = event => {
                if matches!(event, Event::Ended(_)) && self.local.take().is_none() {
                    self.server = None;
                }
                News::Session(place, event, request)
            }
            servers = servers => News::Servers(servers),
            done = done => {
                self.job = None;
                done.map_or_else(News::Failed, |done| self.adopt(done))
            }
        }
    }

    fn adopt(&mut self, done: Done) -> News {
        match done {
            Done::Connected(session, hosted, then) => {
                let place = session.place.clone();
                self.server = Some(session.into());
                self.hosted = hosted.or(self.hosted.take());
                News::Connected(place, then)
            }
            Done::Local(session, hosted) => {
                self.local = Some((session.into(), hosted));
                News::LocalOpened
            }
            Done::Other(news) => news,
        }
    }

    /// Gives a last move or a `leave` a moment to reach the server. `false` if the player's seat is given up.
    pub async fn finish(self) -> bool {
        let Some(Conversation { mut session, asked }) = self.server else { return true };
        let queued = session.place.queued;
        if queued || !asked.is_empty() {
            let last = if queued { Request::Leave } else { Request::Ping };
            let _ = timeout(Duration::from_secs(2), session.ask(&last)).await;
        }
        !queued
    }
}
