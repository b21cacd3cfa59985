//! Follows a code: to the server that has it, and into its room or group, or back to a seat that was kept there.

use parlor_protocol::request::{Join, JoinGroup};
use parlor_protocol::{ErrorCode, Request};

use super::{Connector, Question};
use crate::address::Invitation;
use crate::args::FrontEnd;
use crate::failure::Failure;
use crate::group;
use crate::net::discovery::{self, Found};
use crate::net::{Role, SavedSeat, Target};
use crate::plan::Entry;
use crate::session::Session;
use crate::text::{self, t};

impl Connector {
    /// Without a server named, tries the player's own and then the local network.
    pub async fn follow(
        &mut self,
        invitation: Invitation,
        way_in: fn(String) -> Entry,
    ) -> Result<Session, Failure> {
        let (code, entry) = (&invitation.code, way_in(invitation.code.clone()));
        let is_named = invitation.server.is_some() || self.profile.server.is_some();
        let none_found =
            t!(if self.dialogs.is_some() { "home.no_server_for_code" } else { "fail.none_discovered" });
        let failure = match self.enter(invitation.server.map(Target::new), &entry).await {
            Err(why) if is_named || why == Failure::Cancelled => return Err(why),
            Err(Failure::Unreachable(_) | Failure::NotListening(_) | Failure::NotParlor(_)) => {
                none_found.into()
            }
            Err(why) if self.here.is_none() || why.is_refusal(ErrorCode::NoSuchRoom) => why,
            entered => return entered,
        };
        let mut servers = match self.nearby.clone() {
            Some(servers) => servers,
            None => discovery::search().await,
        };
        servers.retain(|server| self.here.as_ref().is_none_or(|here| here.expected != Some(server.id)));
        let servers = discovery::candidates(servers, code).await;
        let addresses = text::list(servers.iter().map(|server| server.address.to_string()));
        let undecided = Failure::from(t!("fail.several_discovered", servers = addresses));
        let label = |server: &Found| format!("{} ({})", server.name, server.address);
        let which = Question::OneOf(t!("found.several"), servers.iter().map(label).collect());
        let chosen = match servers.len() {
            0 | 1 => None,
            _ if self.front_end == FrontEnd::Json => return Err(undecided),
            _ => Some(self.ask(which).await.map_err(|why| if self.may_ask() { why } else { undecided })?),
        };
        let is_chosen = |server: &&Found| chosen.as_ref().is_none_or(|chosen| *chosen == label(server));
        let server = servers.iter().find(is_chosen).ok_or(failure)?;
        self.remark(&t!("found.using", name = server.name, server = server.address));
        self.enter(Some(server.target()), &entry).await
    }

    /// Puts the session back into the newest kept seat on its server that `fits`. `false` if none is good any more.
    pub async fn come_back(
        &mut self,
        session: &mut Session,
        fits: impl Fn(&SavedSeat) -> bool,
    ) -> Result<bool, Failure> {
        let server = session.place.info.server;
        for seat in self.profile.seats(false).iter().filter(|seat| seat.server == server && fits(seat)) {
            // A connection of its own, on which a server that has moved first proves that it knows the token.
            let Ok(mut back) = self.connect(seat.target()).await else { continue };
            match back.enter(&seat.entry(), None).await {
                Err(why @ Failure::Refused(_)) if !why.is_passing() => continue,
                entered => entered?,
            }
            *session = back;
            // A name in a group may be a child's full name, which is not for public rooms.
            self.profile.name.take_if(|_| seat.group == Some(Role::Member));
            return Ok(true);
        }
        Ok(false)
    }

    /// If the code is a group's, asks for a name. A token makes a program the same player as in its last run.
    pub async fn join(&mut self, session: &mut Session, join: Join) -> Result<(), Failure> {
        let Join { room: ref code, mut name, token } = join.clone();
        let is_here = |seat: &SavedSeat| seat.room == *code && seat.group != Some(Role::Leader);
        if self.come_back(session, |seat| is_here(seat) && seat.is_of(name.as_deref())).await? {
            return Ok(());
        }
        match session.enter(&Entry::Request(Request::Join(join)), None).await {
            Err(why) if why.is_refusal(ErrorCode::IsAGroup) => {}
            entered => return entered,
        }
        // Many programs keep the default name, so it says nothing of who they are.
        let is_anonymous = name != self.profile.name;
        let mut prompt = t!("group.ask_name");
        loop {
            if self.dialogs.is_some() || (name.is_none() && self.may_ask()) {
                name = Some(self.ask(Question::Line(prompt, name.unwrap_or_default())).await?);
            }
            let name = name.as_deref().ok_or_else(|| t!("group.needs_name"))?.trim();
            if self.come_back(session, |seat| is_here(seat) && seat.is_of(Some(name))).await? {
                return Ok(());
            }
            let again = Some(!is_anonymous && self.is_member(session, code, name).await?);
            let join = JoinGroup { group: code.into(), name: name.into(), token: token.clone(), again };
            prompt = match session.enter(&Entry::Request(Request::JoinGroup(join)), None).await {
                Err(why @ Failure::Refused(_)) if self.dialogs.is_some() => {
                    format!("{why}\n{}", t!("group.ask_name"))
                }
                entered => return entered.map(|()| self.profile.name = None),
            };
        }
    }

    /// Whether the player is a member already, on another device. If nobody can say, whoever is online is someone else.
    async fn is_member(&mut self, session: &mut Session, code: &str, name: &str) -> Result<bool, Failure> {
        let group = session.look_at_group(code).await.unwrap_or_default();
        let question = t!("group.namesake", name = name);
        match group::named(&group, name).filter(|member| member.claimed) {
            // A closed group shows no names, and its leader will see whether this is one of them.
            None => Ok(group.closed),
            Some(_) if self.may_ask() => {
                self.consent(question, "group.namesake_me", "group.namesake_other").await
            }
            Some(member) => Ok(!member.online),
        }
    }
}
