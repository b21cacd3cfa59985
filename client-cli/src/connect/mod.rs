//! Gets from a wish to a session, for every front end: which server, which password, which saved seat.

mod asking;
mod joining;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::ErrorCode;
use parlor_protocol::request::{Join, Secret};
use tokio::time::timeout;

pub use self::asking::{Dialogs, Question};
use crate::args::FrontEnd;
use crate::failure::Failure;
use crate::line::Console;
use crate::net::discovery::Found;
use crate::net::{Role, Target};
use crate::plan::Entry;
use crate::profile::Profile;
use crate::session::{Hosted, Session};
use crate::text::t;

/// How long the client tries to connect before it says so.
const SILENCE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Connector {
    pub profile: Profile,
    pub front_end: FrontEnd,
    pub console: Console,
    /// Once the full screen runs, questions go there and not to the console.
    pub dialogs: Option<Dialogs>,
    /// The server that was reached last.
    pub here: Option<Target>,
    /// The server inside this client.
    pub hosted: Option<Arc<Hosted>>,
    /// The servers on the network, if it has been searched already.
    pub nearby: Option<Vec<Found>>,
}

impl Connector {
    /// The server that was reached last, or else the one that was named, or else this machine's.
    pub async fn own_server(&mut self) -> Result<Session, Failure> {
        self.connect(self.here.clone().unwrap_or_else(|| Target::new(self.profile.own_server()))).await
    }

    pub async fn connect(&mut self, target: Target) -> Result<Session, Failure> {
        let mut target = self.profile.with_password(self.here.iter().fold(target, Target::by_way_of));
        let session = loop {
            let prompt = t!("ask.password", server = target.address);
            let password = match self.dial(&target).await {
                Err(Failure::NeedsPassword(server)) if self.front_end != FrontEnd::Json => {
                    let question = t!("ask.send_password", server = server);
                    match self.profile.password.clone() {
                        Some(given)
                            if self.consent(question, "dialog.send", "dialog.other_password").await? =>
                        {
                            given.0
                        }
                        // A script's next line is a move, not a password.
                        _ if self.may_ask() => self.ask(Question::Secret(prompt)).await?,
                        _ => return Err(Failure::NeedsPassword(server)),
                    }
                }
                // On a command line, the shell's history gives the second try.
                Err(why) if why.is_refusal(ErrorCode::Unauthorized) && self.dialogs.is_some() => {
                    self.ask(Question::Secret(format!("{why}\n{prompt}"))).await?
                }
                connected => break connected?,
            };
            target.password = Some(Secret(password));
        };
        self.here = Some(session.place.target.clone());
        Ok(session)
    }

    async fn dial(&mut self, target: &Target) -> Result<Session, Failure> {
        if let Some(hosted) = self.hosted.as_ref().filter(|hosted| hosted.target.address == target.address) {
            // A saved seat may be that of another server, which had this address.
            let is_meant =
                |session: &Session| target.expected.is_none_or(|id| id == session.place.info.server);
            let other = Failure::OtherServer(target.address.clone());
            return Some(hosted.connect().await?).filter(is_meant).ok_or(other);
        }
        let mut connecting = pin!(Session::connect(target.clone(), self.profile.folder.clone()));
        if let Ok(connected) = timeout(SILENCE, &mut connecting).await {
            return connected;
        }
        self.remark(&t!("link.looking", server = target.address));
        connecting.await
    }

    /// With no target, on the player's [own server](Self::own_server).
    pub async fn enter(&mut self, target: Option<Target>, entry: &Entry) -> Result<Session, Failure> {
        let mut session = match target {
            Some(target) => self.connect(target).await?,
            None => self.own_server().await?,
        };
        let name = self.profile.name.clone();
        match entry {
            Entry::Join(code) => {
                self.join(&mut session, Join { room: code.clone(), name, token: None }).await?
            }
            entry => session.enter(entry, name).await?,
        }
        Ok(session)
    }

    /// Starts the server inside this client, unless it runs already.
    pub async fn host(&mut self) -> Result<Session, Failure> {
        if self.hosted.is_none() {
            self.hosted = Some(Hosted::public(&self.profile).await?);
        }
        self.here = self.hosted.as_ref().map(|hosted| hosted.target.clone());
        self.own_server().await
    }

    /// Takes the newest seat that still exists, or `as_leader` the newest group that this computer leads.
    ///
    /// A seat that another window holds is taken only by its code. With `--server`, only seats of the server that is
    /// there now count, whatever address it had before. A leader's command does not go to another group than the first.
    pub async fn resume(&mut self, code: Option<String>, as_leader: bool) -> Result<Session, Failure> {
        let saved = |held_too| {
            let mut seats = self.profile.seats(held_too);
            seats.retain(|seat| code.as_ref().is_none_or(|code| seat.room == *code));
            seats.retain(|seat| !as_leader || seat.group == Some(Role::Leader));
            seats
        };
        let seats = saved(as_leader || (code.is_some() && saved(false).is_empty()));
        let (mut first_failure, mut away, mut group) = (None, Vec::new(), None);
        for seat in seats {
            if away.contains(&seat.server) || group.as_ref().is_some_and(|code| *code != seat.room) {
                continue;
            }
            let address = self.profile.server.clone().unwrap_or(seat.address.clone());
            let moved = !address.is_same_server(&seat.address);
            match self.enter(Some(Target { address, ..seat.target() }), &seat.entry()).await {
                done @ (Ok(_) | Err(Failure::Cancelled)) => return done,
                Err(Failure::OtherServer(_)) if moved => away.push(seat.server),
                Err(failure) => {
                    away.extend(failure.is_unreachable().then_some(seat.server));
                    group = as_leader.then_some(seat.room);
                    first_failure.get_or_insert(failure);
                }
            }
        }
        let nothing = t!(if as_leader { "group.none_led" } else { "fail.nothing_to_resume" });
        Err(first_failure.unwrap_or(nothing.into()))
    }
}
