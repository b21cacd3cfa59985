//! Keeps a session alive: reconnects, takes the seat back, and repeats what is safe to repeat.

use std::collections::VecDeque;
use std::time::Duration;

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Kind, Message, Refusal, Removal, Removed, Snapshot, Status};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use super::entering;
use super::event::{Backend, Event, Incoming, Line};
use super::place::Place;
use super::saved::{HeldSeat, Role, SavedSeat, StateFolder};
use super::socket::Socket;
use super::target::{Target, Visit};
use crate::failure::Failure;
use crate::text::t;

/// Long enough for a laptop to reboot and its owner to start the server again.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30 * 60);
/// For a server that stores nothing: only a gap in the network is worth waiting out.
const GIVE_UP_SOONER: Duration = Duration::from_secs(2 * 60);

/// The id of a request that the link makes by itself, and whose `ok` nobody waits for.
const UNASKED: i64 = -1;

/// The room or group that the connection is in.
#[derive(Default)]
struct Presence {
    room: String,
    /// `None` for a spectator.
    token: Option<Secret>,
    /// Whether the seat is still to be written to the state folder.
    unsaved: bool,
    file: Option<HeldSeat>,
    /// What that file says.
    saved: Option<SavedSeat>,
    /// The `quick` that led here, until someone else has come.
    quick: Option<Value>,
    /// Whether the connection was lost since the last snapshot.
    was_away: bool,
    /// Set if `room` is a group's code. The group then says which table the connection is at.
    group: Option<Role>,
}

impl Presence {
    fn new(room: &str, token: Option<Secret>) -> Self {
        Self { room: room.to_owned(), unsaved: token.is_some(), token, ..Self::default() }
    }
}

struct Pending {
    id: i64,
    request: Value,
    repeated: bool,
    /// Whether it waits for a group's leader, so that it has been answered and still has to be repeated.
    waits: bool,
}

impl Pending {
    fn is(&self, kind: &str) -> bool {
        self.request["type"] == kind
    }

    /// A move names its turn, a token its seat, and the other two change nothing the second time.
    fn is_repeatable(&self) -> bool {
        let names_its_seat = (self.is("join") || self.is("join_group") || self.is("quick"))
            && self.request["token"].is_string();
        self.is("move") || names_its_seat || self.is("rematch") || self.is("leave")
    }
}

struct Link {
    target: Target,
    server: Uuid,
    durable: bool,
    folder: Option<StateFolder>,
    backend: Backend,
    presence: Option<Presence>,
    pending: Vec<Pending>,
    unsent: VecDeque<Pending>,
}

/// Connects, and keeps the connection up until the line is dropped or the server is given up.
pub async fn open(target: Target, folder: Option<StateFolder>) -> Result<(Place, Line), Failure> {
    let ((socket, info), (line, backend)) = (target.open().await?, Line::new());
    let (server, durable, address) = (info.server, info.durable, socket.address.clone());
    // Whoever answers at this address later gets neither the token nor the password unless it is the same server.
    let target = Target { expected: Some(server), address: address.clone(), ..target };
    let (presence, pending, unsent) = Default::default();
    tokio::spawn(run(Link { target, server, durable, folder, backend, presence, pending, unsent }, socket));
    Ok((Place::new(address, info), line))
}

async fn run(mut link: Link, mut socket: Socket) {
    let session = link.backend.events.clone();
    let serving = async {
        loop {
            link.relay(socket).await;
            link.tell(Event::Lost).await;
            match link.reconnect().await {
                Ok(fresh) => socket = fresh,
                Err(failure) => return link.tell(Event::Ended(failure)).await,
            }
        }
    };
    tokio::select! {
        () = serving => {}
        () = session.closed() => {}
    }
}

/// Doubles up to five seconds. The jitter keeps a class from coming back all in the same instant.
fn back_off(attempt: u32) -> Duration {
    Duration::from_millis((250 << attempt.min(5)).min(5000)).mul_f64(rand::random_range(0.5..=1.0))
}

impl Link {
    async fn tell(&self, event: Event) {
        // If the session is gone, `run` is about to end.
        let _ = self.backend.events.send(event).await;
    }

    /// Returns when the connection is gone.
    async fn relay(&mut self, mut socket: Socket) -> Option<()> {
        self.pending.drain(..).rev().for_each(|pending| self.unsent.push_front(pending));
        loop {
            while let Some(pending) = self.unsent.pop_front() {
                self.send(&mut socket, pending).await?;
            }
            tokio::select! {
                incoming = socket.next() => for request in self.receive(incoming?).await {
                    self.note(request);
                },
                Some(request) = self.backend.requests.recv() => self.note(request),
            }
        }
    }

    fn note(&mut self, request: Value) {
        let id = request["id"].as_i64().unwrap_or(0);
        self.unsent.push_back(Pending { id, request, repeated: false, waits: false });
    }

    async fn send(&mut self, socket: &mut Socket, mut pending: Pending) -> Option<()> {
        let marked =
            pending.request.as_object_mut().and_then(|fields| fields.remove(entering::MAY_COME_BACK));
        if marked.is_some()
            && self.presence.is_none()
            && let Err(refusal) =
                entering::come_back(&mut pending.request, socket, self.server, self.folder.as_ref()).await
        {
            let mut reply = json!(Message::Error(refusal));
            reply["id"] = pending.id.into();
            self.tell(Event::Message(Box::new(Incoming::from_json(reply)))).await;
            return Some(());
        }
        if pending.is("join_group") || pending.is("leave_group") {
            self.pending.retain(|earlier| !earlier.waits);
        }
        // The old token is void as soon as the server has the request, even if its reply is lost.
        if let (true, Some(token), Some(folder), Some(seat)) = (
            pending.is("sign_out_others"),
            pending.request["token"].as_str(),
            &self.folder,
            self.presence.as_ref().and_then(|presence| presence.saved.clone()),
        ) && let Err(failure) = folder.keep(&SavedSeat { token: Secret(token.to_owned()), ..seat })
        {
            self.tell(Event::Warning(failure)).await;
            self.tell(Event::Unanswered(pending.id)).await;
            return Some(());
        }
        let sent = socket.send(&pending.request).await;
        self.pending.push(pending);
        sent
    }

    /// Gives the requests that the link has to make in answer.
    async fn receive(&mut self, mut incoming: Incoming) -> Vec<Value> {
        let mut requests = Vec::new();
        let position = self.pending.iter().position(|pending| Some(pending.id) == incoming.id);
        let asked = position.map(|position| self.pending.remove(position));
        let role = self.presence.as_ref().and_then(|presence| presence.group);
        if matches!(&incoming.message, Message::Entered(_) | Message::Removed(Removed { group: Some(_), .. }))
        {
            self.pending.retain(|pending| !pending.waits);
        }
        match (&incoming.message, asked) {
            (Message::Error(refusal), Some(asked)) if refusal.code == ErrorCode::NeedsApproval => {
                self.pending.push(Pending { waits: true, ..asked });
            }
            (Message::Error(refusal), Some(asked)) if asked.waits && self.presence.is_none() => {
                self.tell(Event::Unseated(Failure::Refused(refusal.clone()))).await;
                return requests;
            }
            (Message::Entered(entered), asked) => {
                if asked.is_some_and(|asked| asked.is("sign_out_others")) {
                    self.forget_seat();
                }
                let presence = Presence::new(&entered.group, Some(entered.token.clone()));
                self.presence = Some(Presence { group: Some(Role::Member), ..presence });
            }
            (Message::Group(group), _) => {
                // Before its `entered`, and for a watcher, there is no token.
                let presence = self.presence.get_or_insert_with(|| Presence::new(&group.code, None));
                presence.group = Some(if group.leader { Role::Leader } else { Role::Member });
                let own = group.members.iter().find(|member| Some(member.id) == group.you);
                self.save(Kind::default(), own.map(|member| member.name.clone())).await;
            }
            (Message::Ok, Some(asked))
                if asked.is("delete_group") || (asked.is("leave_group") && role != Some(Role::Leader)) =>
            {
                self.forget_seat()
            }
            (Message::Room(_) | Message::Ok, _) if role.is_some() => {}
            (Message::Removed(removed), _) if role.is_some() && removed.group.is_none() => {}
            (Message::Seated(seated), asked) => {
                let quick = asked
                    .filter(|asked| asked.is("quick") && asked.is_repeatable())
                    .map(|asked| asked.request);
                self.presence =
                    Some(Presence { quick, ..Presence::new(&seated.room, Some(seated.token.clone())) });
            }
            (Message::Room(room), _) => {
                self.observe(room).await;
                requests = self.queue_again(room).unwrap_or_default();
            }
            // The client that took the seat over still needs the token.
            (Message::Removed(removed), _) if removed.reason == Removal::Replaced => self.presence = None,
            (Message::Removed(removed), _) if removed.reason == Removal::Kicked => {
                self.forget_seat_and_avoid()
            }
            (Message::Removed(_), _) => self.forget_seat(),
            (Message::Ok, Some(asked)) if asked.is("leave") => self.forget_seat(),
            (Message::Error(refusal), Some(asked)) if asked.id == UNASKED && asked.is("quick") => {
                self.tell(Event::Unseated(Failure::Refused(refusal.clone()))).await;
            }
            (Message::Error(refusal), Some(asked)) => {
                let made_before = matches!(refusal.code, ErrorCode::StaleTurn | ErrorCode::WrongStatus);
                if asked.repeated && made_before {
                    incoming = Incoming::from_json(json!({ "type": "ok", "id": asked.id }));
                } else if let (true, Some(folder), Some(token)) = (
                    (asked.is("resume") || asked.is("resume_group")) && is_final(refusal.code),
                    &self.folder,
                    asked.request["token"].as_str(),
                ) {
                    folder.forget(&Secret(token.to_owned()));
                    if let Some(room) = asked.request["room"].as_str().filter(|_| was_kicked(refusal)) {
                        entering::note_removal(Some(folder), room);
                    }
                }
            }
            _ => {}
        }
        if incoming.id != Some(UNASKED) || matches!(incoming.message, Message::Seated(_)) {
            self.tell(Event::Message(Box::new(incoming))).await;
        }
        requests
    }

    /// While a lone waiter was offline, the next one was given a room of their own, where they still wait.
    fn queue_again(&mut self, room: &Snapshot) -> Option<Vec<Value>> {
        let presence = self.presence.as_mut()?;
        let alone = room.status == Status::Waiting && room.seats.iter().flatten().count() == 1;
        presence.quick.take_if(|_| !alone);
        let mut quick = presence.quick.take_if(|_| presence.was_away)?;
        (quick["id"], quick["token"]) = (UNASKED.into(), json!(entering::new_token()));
        Some(vec![json!({ "type": "leave", "id": UNASKED }), quick])
    }

    /// The first snapshot says what the seat's file needs, or that we are watching.
    async fn observe(&mut self, room: &Snapshot) {
        if self.presence.is_none()
            && room.you.is_none()
            && self.pending.iter().any(|pending| pending.is("watch"))
        {
            self.presence = Some(Presence::new(&room.code, None));
        }
        let name = room.you.and_then(|you| room.seats.get(you.index())?.as_ref()?.name.clone());
        self.save(room.kind, name).await;
    }

    async fn save(&mut self, kind: Kind, name: Option<String>) {
        let (Some(presence), Some(folder)) = (&mut self.presence, &self.folder) else { return };
        let (true, Some(token)) = (std::mem::take(&mut presence.unsaved), presence.token.clone()) else {
            return;
        };
        let (address, server, named) = (self.target.address.clone(), self.server, self.target.named);
        let (room, group) = (presence.room.clone(), presence.group);
        let seat = SavedSeat { address, server, named, room, token, kind, name, group };
        match folder.keep(&seat) {
            Ok(file) => (presence.file, presence.saved) = (Some(file), Some(seat)),
            Err(failure) => self.tell(Event::Warning(failure)).await,
        }
    }

    fn forget_seat(&mut self) {
        if let Some(file) = self.presence.take().and_then(|presence| presence.file) {
            file.delete();
        }
    }

    fn forget_seat_and_avoid(&mut self) {
        if let Some(presence) = &self.presence {
            entering::note_removal(self.folder.as_ref(), &presence.room);
        }
        self.forget_seat();
    }

    async fn reconnect(&mut self) -> Result<Socket, Failure> {
        self.presence.iter_mut().for_each(|presence| presence.was_away = true);
        let since = Instant::now();
        let mut attempt = 0;
        let patience = if self.durable { GIVE_UP_AFTER } else { GIVE_UP_SOONER };
        while since.elapsed() < patience {
            self.give_up_requests(|pending| !pending.is_repeatable()).await;
            sleep(back_off(attempt)).await;
            attempt += 1;
            match self.come_back().await {
                Ok(socket) => return Ok(socket),
                Err(Failure::NotListening(address)) if !self.durable => {
                    self.forget_seat();
                    return Err(t!("fail.gone", server = address).into());
                }
                Err(failure @ (Failure::OtherServer(_) | Failure::NeedsPassword(_))) => return Err(failure),
                Err(failure) if failure.is_refusal(ErrorCode::Unauthorized) => return Err(failure),
                Err(_) => {}
            }
        }
        Err(Failure::Lost(self.target.address.clone()))
    }

    async fn give_up_requests(&mut self, lost: impl Fn(&Pending) -> bool) {
        while let Ok(request) = self.backend.requests.try_recv() {
            self.note(request);
        }
        self.pending.extend(self.unsent.drain(..));
        for pending in std::mem::take(&mut self.pending) {
            if lost(&pending) {
                self.tell(Event::Unanswered(pending.id)).await;
            } else {
                self.pending.push(Pending { repeated: true, ..pending });
            }
        }
    }

    async fn come_back(&mut self) -> Result<Socket, Failure> {
        let has_secrets = self.pending.iter().any(|pending| pending.request["token"].is_string());
        let visit = self.presence.as_ref().map(|Presence { room, token, group, .. }| Visit {
            address: self.target.address.clone(),
            code: room.clone(),
            token: token.clone(),
            group: *group,
        });
        self.target.visit = visit.clone().filter(|visit| visit.token.is_some() || !has_secrets).map(Box::new);
        let (mut socket, info) = self.target.open().await?;
        if let Some(presence) = self.presence.as_mut().filter(|_| socket.address != self.target.address) {
            presence.unsaved = true;
            self.target.address = socket.address.clone();
            // Nothing was proved to a spectator, so this address must not come to be trusted with the password.
            self.target.password.take_if(|_| presence.token.is_none());
            self.target.named &= presence.token.is_some();
        }
        let refused = match visit {
            Some(visit) => socket.ask(&visit.way_back()).await.err(),
            None => None,
        };
        let failure = match refused {
            Some(Failure::Refused(refusal)) if was_kicked(&refusal) => {
                self.forget_seat_and_avoid();
                Failure::Removed(Removal::Kicked)
            }
            Some(Failure::Refused(refusal)) if is_final(refusal.code) => Failure::Refused(refusal),
            Some(failure) => return Err(failure),
            None => {
                self.tell(Event::Back(Box::new(Place::new(socket.address.clone(), info)))).await;
                return Ok(socket);
            }
        };
        self.forget_seat();
        self.give_up_requests(|_| true).await;
        self.tell(Event::Unseated(failure)).await;
        Ok(socket)
    }
}

fn was_kicked(refusal: &Refusal) -> bool {
    refusal.details.as_ref().is_some_and(|details| details.cause.as_deref() == Some("kicked"))
}

/// Whether a refused `resume` will never succeed.
fn is_final(code: ErrorCode) -> bool {
    matches!(code, ErrorCode::BadToken | ErrorCode::NoSuchRoom | ErrorCode::NoSuchGroup)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_grows_to_five_seconds_and_is_jittered() {
        for (attempt, longest) in [(0, 250), (1, 500), (4, 4000), (5, 5000), (u32::MAX, 5000)] {
            let pauses: Vec<u128> = (0..100).map(|_| back_off(attempt).as_millis()).collect();
            assert!(pauses.iter().all(|pause| (longest / 2..=longest).contains(pause)), "{pauses:?}");
            assert!(pauses.iter().any(|pause| *pause != pauses[0]));
        }
    }
}
