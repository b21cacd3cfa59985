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
use crate::net::{Role, SavedSeat, Session, StateFolder, Target, namesake};
use crate::plan::Entry;
use crate::profile::Profile;
use crate::text::t;

/// How long the client tries to connect before it says so.
const SILENCE: Duration = Duration::from_millis(1500);

pub struct Connector<'a> {
    pub profile: &'a Profile,
    pub front_end: FrontEnd,
    pub console: &'a mut Console,
    /// What the full screen has to repeat, since it covers the lines that were printed.
    pub notices: Vec<String>,
}

impl Connector<'_> {
    pub async fn own_server(&mut self) -> Result<Session, Failure> {
        self.connect(Target::new(self.profile.own_server())).await
    }

    async fn connect(&mut self, target: Target) -> Result<Session, Failure> {
        let mut target = self.profile.with_password(target);
        let mut connecting = pin!(Session::connect(target.clone(), self.profile.folder.clone()));
        let connected = match timeout(SILENCE, &mut connecting).await {
            Ok(connected) => connected,
            Err(_) => {
                self.remark(&t!(self.console.texts, "link.looking", server = target.address));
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
        let texts = self.console.texts;
        if self.front_end != FrontEnd::Json {
            if let Some(password) = &self.profile.password
                && questions::consent(self.console, t!(texts, "ask.send_password", server = server)).await
                    == Ok(true)
            {
                return Ok(password.clone());
            }
            // A script's next line is a move, not a password.
            if self.console.interactive {
                return questions::line(self.console, t!(texts, "ask.password", server = server), true)
                    .await
                    .map(Secret);
            }
        }
        Err(Failure::NeedsPassword(server))
    }

    pub async fn enter(&mut self, target: Target, entry: &Entry) -> Result<Session, Failure> {
        let mut session = self.connect(target).await?;
        self.enter_named(&mut session, entry).await?;
        Ok(session)
    }

    /// If the code is a group's, asks for a name, and whether a member who has it already is this player.
    async fn enter_named(&mut self, session: &mut Session, entry: &Entry) -> Result<(), Failure> {
        let (texts, may_ask) =
            (self.console.texts, self.console.interactive && self.front_end != FrontEnd::Json);
        let code = match (session.enter(entry, self.profile.name.clone()).await, entry) {
            (Err(why), Entry::Join(code)) if why.is_refusal(ErrorCode::IsAGroup) => code,
            (entered, _) => return entered,
        };
        let name = match self.profile.name.clone() {
            Some(name) => name,
            None if may_ask => questions::line(self.console, t!(texts, "group.ask_name"), false).await?,
            None => return Err(Failure::NeedsName),
        };
        let entered = session.enter(&Entry::member(code, &name, None), None).await;
        let Err(Failure::Refused(refusal)) = &entered else { return entered };
        let Some(mut again) = namesake(refusal) else { return entered };
        if may_ask {
            let question = t!(texts, "group.namesake", name = name.trim());
            again = questions::consent(self.console, t!(texts, "ask.yes_or_no", question = question)).await?;
        }
        session.enter(&Entry::member(code, &name, Some(again)), None).await
    }

    /// Enters the newest group that this computer leads, or the one with this code.
    pub async fn lead(&mut self, code: Option<&str>) -> Result<Session, Failure> {
        let mut seats: Vec<_> = self.profile.folder.iter().flat_map(StateFolder::all_seats).collect();
        seats.retain(|seat| seat.group == Some(Role::Leader) && code.is_none_or(|code| seat.room == code));
        let none = Failure::Group(t!(self.console.texts, "group.none_led"));
        self.take_first(seats, true).await.map_err(|failure| failure.unwrap_or(none))
    }

    /// With `--server`, only seats of the server that is there now count, whatever address it had before.
    /// With `one_group`, a command for a group that is out of reach does not go to another.
    async fn take_first(
        &mut self,
        seats: Vec<SavedSeat>,
        one_group: bool,
    ) -> Result<Session, Option<Failure>> {
        let (mut first_failure, mut away, mut group) = (None, Vec::new(), None);
        for seat in seats {
            if away.contains(&seat.server) || group.as_ref().is_some_and(|code| *code != seat.room) {
                continue;
            }
            let address = self.profile.server.clone().unwrap_or(seat.address.clone());
            let moved = !address.is_same_server(&seat.address);
            match self.enter(Target { address, ..seat.target() }, &seat.entry()).await {
                Ok(session) => return Ok(session),
                Err(Failure::Cancelled) => return Err(Some(Failure::Cancelled)),
                Err(Failure::OtherServer(_)) if moved => away.push(seat.server),
                Err(failure) => {
                    let unreachable = matches!(failure, Failure::Unreachable(_) | Failure::NotListening(_));
                    away.extend(unreachable.then_some(seat.server));
                    (group, first_failure) =
                        (one_group.then_some(seat.room), first_failure.or(Some(failure)));
                }
            }
        }
        Err(first_failure)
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
                (None, Failure::NoneDiscovered)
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
        self.remark(&t!(self.console.texts, "found.using", name = server.name, server = server.address));
        self.enter(server.target(), entry).await
    }

    async fn choose(&mut self, servers: &[Found]) -> Result<Found, Failure> {
        let undecided =
            || Failure::SeveralDiscovered(servers.iter().map(|server| server.address.clone()).collect());
        if self.front_end == FrontEnd::Json {
            return Err(undecided());
        }
        let texts = self.console.texts;
        self.console.say(&t!(texts, "found.several"));
        self.console.say_all(
            servers
                .iter()
                .zip(1..)
                .map(|(server, n): (_, u32)| format!("  {n}. {} ({})", server.name, server.address)),
        );
        let text = t!(texts, "ask.server", max = servers.len());
        let number = questions::number(self.console, text, 1..=servers.len() as i32, None).await;
        number.ok().and_then(|number| servers.get(number as usize - 1)).cloned().ok_or_else(undecided)
    }

    /// Takes the newest seat that still exists. One that another window holds is taken only by its code.
    pub async fn resume(&mut self, code: Option<&str>) -> Result<Session, Failure> {
        let folder = self.profile.folder.as_ref().ok_or(Failure::NothingToResume)?;
        let fitting = |mut seats: Vec<SavedSeat>| {
            seats.retain(|seat| code.is_none_or(|code| seat.room == code));
            seats
        };
        let mut seats = fitting(folder.idle_seats());
        if seats.is_empty() && code.is_some() {
            seats = fitting(folder.all_seats());
        }
        self.take_first(seats, false).await.map_err(|failure| failure.unwrap_or(Failure::NothingToResume))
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
            FrontEnd::Json => json::remark(self.console.texts, text),
            _ => self.console.say(text),
        }
    }
}
