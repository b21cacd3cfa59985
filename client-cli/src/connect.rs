//! Gets from a command line to a connected session: which server, which password, which saved seat.

use std::pin::pin;
use std::time::Duration;

use parlor_protocol::ErrorCode;
use parlor_protocol::request::Secret;
use tokio::time::timeout;

use crate::address::{Address, Invitation};
use crate::args::FrontEnd;
use crate::failure::Failure;
use crate::json;
use crate::line::{Console, questions};
use crate::net::discovery::{self, Found};
use crate::net::entering::namesake;
use crate::net::{Role, SavedSeat, StateFolder, Target};
use crate::plan::Entry;
use crate::profile::Profile;
use crate::session::Session;
use crate::text::{self, t};

/// How long the client tries to connect before it says so.
const SILENCE: Duration = Duration::from_millis(1500);

pub struct Connector {
    pub profile: Profile,
    pub front_end: FrontEnd,
    pub console: Console,
    /// What the full screen has to repeat, since it covers the lines that were printed.
    pub notices: Vec<String>,
}

impl Connector {
    pub async fn own_server(&mut self) -> Result<Session, Failure> {
        self.connect(Target::new(self.profile.own_server())).await
    }

    async fn connect(&mut self, target: Target) -> Result<Session, Failure> {
        let mut target = self.profile.with_password(target);
        let mut connecting = pin!(Session::connect(target.clone(), self.profile.folder.clone()));
        let connected = match timeout(SILENCE, &mut connecting).await {
            Ok(connected) => connected,
            Err(_) => {
                self.remark(&t!("link.looking", server = target.address));
                connecting.await
            }
        };
        match connected {
            Err(Failure::NeedsPassword(address)) => target.password = Some(self.password_for(address).await?),
            connected => return connected,
        }
        Session::connect(target, self.profile.folder.clone()).await
    }

    async fn password_for(&mut self, server: Address) -> Result<Secret, Failure> {
        let (console, may_ask) = (&mut self.console, self.front_end != FrontEnd::Json);
        match self.profile.password.clone().filter(|_| may_ask) {
            Some(given)
                if questions::consent(console, t!("ask.send_password", server = server)).await
                    == Ok(true) =>
            {
                Ok(given)
            }
            // A script's next line is a move, not a password.
            _ if may_ask && console.interactive => {
                questions::line(console, t!("ask.password", server = server), true).await.map(Secret)
            }
            _ => Err(Failure::NeedsPassword(server)),
        }
    }

    pub async fn enter(&mut self, target: Target, entry: &Entry) -> Result<Session, Failure> {
        let mut session = self.connect(target).await?;
        self.enter_named(&mut session, entry).await?;
        Ok(session)
    }

    /// If the code is a group's, asks for a name, and whether a member who has it already is this player.
    async fn enter_named(&mut self, session: &mut Session, entry: &Entry) -> Result<(), Failure> {
        let may_ask = self.console.interactive && self.front_end != FrontEnd::Json;
        let code = match (session.enter(entry, self.profile.name.clone()).await, entry) {
            (Err(why), Entry::Join(code)) if why.is_refusal(ErrorCode::IsAGroup) => code,
            (entered, _) => return entered,
        };
        let name = match self.profile.name.clone() {
            Some(name) => name,
            None if may_ask => questions::line(&mut self.console, t!("group.ask_name"), false).await?,
            None => return Err(t!("group.needs_name").into()),
        };
        let entered = session.enter(&Entry::member(code, &name, None), None).await;
        let Some(mut again) = entered.as_ref().err().and_then(namesake) else { return entered };
        if may_ask {
            let question = t!("group.namesake", name = name.trim());
            again = questions::consent(&mut self.console, t!("ask.yes_or_no", question = question)).await?;
        }
        session.enter(&Entry::member(code, &name, Some(again)), None).await
    }

    /// Takes the newest seat that still exists, or `as_leader` the newest group that this computer leads.
    ///
    /// A seat that another window holds is taken only by its code. With `--server`, only seats of the server that is
    /// there now count, whatever address it had before. A leader's command does not go to another group than the first.
    pub async fn resume(&mut self, code: Option<&str>, as_leader: bool) -> Result<Session, Failure> {
        let saved = |list: fn(&StateFolder) -> Vec<_>| {
            let mut seats: Vec<SavedSeat> = self.profile.folder.iter().flat_map(list).collect();
            seats.retain(|seat| {
                code.is_none_or(|code| seat.room == code) && (!as_leader || seat.group == Some(Role::Leader))
            });
            seats
        };
        let idle = saved(StateFolder::idle_seats);
        let seats = if as_leader || (idle.is_empty() && code.is_some()) {
            saved(StateFolder::all_seats)
        } else {
            idle
        };
        let (mut first_failure, mut away, mut group) = (None, Vec::new(), None);
        for seat in seats {
            if away.contains(&seat.server) || group.as_ref().is_some_and(|code| *code != seat.room) {
                continue;
            }
            let address = self.profile.server.clone().unwrap_or(seat.address.clone());
            let moved = !address.is_same_server(&seat.address);
            match self.enter(Target { address, ..seat.target() }, &seat.entry()).await {
                Ok(session) => return Ok(session),
                Err(Failure::Cancelled) => return Err(Failure::Cancelled),
                Err(Failure::OtherServer(_)) if moved => away.push(seat.server),
                Err(failure) => {
                    away.extend(failure.is_unreachable().then_some(seat.server));
                    (group, first_failure) =
                        (as_leader.then_some(seat.room), first_failure.or(Some(failure)));
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| {
            t!(if as_leader { "group.none_led" } else { "fail.nothing_to_resume" }).into()
        }))
    }

    /// Without a server named, tries this machine and then the local network.
    pub async fn follow(&mut self, invitation: Invitation, entry: &Entry) -> Result<Session, Failure> {
        if let Some(address) = invitation.server.or(self.profile.server.clone()) {
            return self.enter(Target::new(address), entry).await;
        }
        let (here, failure) = match self.own_server().await {
            Ok(mut session) => match self.enter_named(&mut session, entry).await {
                Err(failure) if failure.is_refusal(ErrorCode::NoSuchRoom) => {
                    (Some(session.place.info.server), failure)
                }
                entered => return entered.map(|()| session),
            },
            Err(Failure::Cancelled) => return Err(Failure::Cancelled),
            Err(Failure::Unreachable(_) | Failure::NotListening(_) | Failure::NotParlor(_)) => {
                (None, t!("fail.none_discovered").into())
            }
            Err(failure) => (None, failure),
        };
        let mut servers = discovery::search().await;
        servers.retain(|server| Some(server.id) != here);
        let server = match discovery::candidates(servers, &invitation.code).await.as_slice() {
            [] => return Err(failure),
            [only] => only.clone(),
            several => self.choose(several).await?,
        };
        self.remark(&t!("found.using", name = server.name, server = server.address));
        self.enter(server.target(), entry).await
    }

    async fn choose(&mut self, servers: &[Found]) -> Result<Found, Failure> {
        let addresses: Vec<_> = servers.iter().map(|server| server.address.to_string()).collect();
        let undecided = || t!("fail.several_discovered", servers = text::list(&addresses)).into();
        if self.front_end == FrontEnd::Json {
            return Err(undecided());
        }
        self.console.say(&t!("found.several"));
        for (server, number) in servers.iter().zip(1..) {
            self.console.say(&format!("  {number}. {} ({})", server.name, server.address));
        }
        let text = t!("ask.server", max = servers.len());
        let number = questions::number(&mut self.console, text, 1..=servers.len() as i32, None).await;
        number.ok().and_then(|number| servers.get(number as usize - 1)).cloned().ok_or_else(undecided)
    }

    /// Remarks that a player in the full screen should see too.
    pub fn announce(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.remark(&line);
            self.notices.push(line);
        }
    }

    pub fn remark(&mut self, text: &str) {
        match self.front_end {
            FrontEnd::Json => json::remark(text),
            _ => self.console.say(text),
        }
    }
}
