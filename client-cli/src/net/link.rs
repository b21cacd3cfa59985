//! Keeps a session alive: reconnects, takes the seat back, and repeats what is safe to repeat.

use std::fs::File;
use std::time::Duration;

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Kind, Message, Refusal, Removal, Removed, Snapshot, Status};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::event::{Backend, Event, Incoming, Line};
use super::socket::Socket;
use super::{Place, Role, SavedSeat, StateFolder, Target, Venue, entering};
use crate::failure::Failure;
use crate::text::t;

/// Long enough for a laptop to reboot and its owner to start the server again.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30 * 60);
/// For a server that stores nothing: only a gap in the network is worth waiting out.
const GIVE_UP_SOONER: Duration = Duration::from_secs(2 * 60);

/// The id of a request that the link makes by itself, and whose `ok` nobody waits for.
const UNASKED: i64 = -1;

/// The room or group that the connection is in. A group says by itself which table the connection is at.
struct Presence {
    seat: SavedSeat,
    /// Whether the seat is still to be written to the state folder.
    unsaved: bool,
    file: Option<File>,
    /// The `quick` that led here, until someone else has come.
    quick: Option<Value>,
    /// Whether the connection was lost since the last snapshot.
    was_away: bool,
}

#[derive(Default)]
struct Pending {
    id: i64,
    request: Value,
    /// Whether it has gone out on this connection.
    sent: bool,
    repeated: bool,
    /// Whether it waits for a group's leader, so that it has been answered and still has to be repeated.
    waits: bool,
}

impl Pending {
    fn is(&self, kind: &str) -> bool {
        self.request["type"] == kind
    }

    /// Whether an `ok` to it means that the connection is out of its room, or of the group in which it has this role.
    fn ends_stay(&self, role: Option<Role>) -> bool {
        let leaves = if role.is_none() { self.is("leave") } else { self.is("leave_group") };
        self.is("delete_group") || (leaves && role != Some(Role::Leader))
    }

    /// A move names its turn, a token its seat, and the other two change nothing the second time.
    fn is_repeatable(&self) -> bool {
        let names_its_seat = (self.is("join") || self.is("join_group") || self.is("quick"))
            && self.request["token"].is_string();
        self.is("move") || names_its_seat || self.is("rematch") || self.is("leave")
    }
}

struct Link {
    place: Place,
    folder: Option<StateFolder>,
    backend: Backend,
    presence: Option<Presence>,
    pending: Vec<Pending>,
}

/// Connects, and keeps the connection up until the line is dropped or the server is given up.
pub async fn open(target: Target, folder: Option<StateFolder>) -> Result<(Place, Line), Failure> {
    let ((socket, info), (line, backend)) = (target.open().await?, Line::new());
    // Whoever answers at this address later gets neither the token nor the password unless it is the same server.
    let target =
        Target { expected: Some(info.server), address: socket.address.clone(), seat: None, ..target };
    let place = Place { target, info, venue: Venue::Server };
    let link = Link { place: place.clone(), folder, backend, presence: None, pending: Vec::new() };
    tokio::spawn(run(link, socket));
    Ok((place, line))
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
        loop {
            for pending in self.pending.iter_mut().filter(|pending| !pending.sent) {
                pending.sent = true;
                socket.send(&pending.request).await?;
            }
            tokio::select! {
                incoming = socket.next() => self.receive(incoming?).await,
                Some(request) = self.backend.requests.recv() => match self.keep_next_token(&request) {
                    Some(Err(failure)) => {
                        self.tell(Event::Warning(failure)).await;
                        self.tell(Event::Unanswered(request["id"].as_i64().unwrap_or(0))).await;
                    }
                    _ => self.note(request),
                },
            }
        }
    }

    fn note(&mut self, request: Value) {
        if request["type"] == "join_group" || request["type"] == "leave_group" {
            self.pending.retain(|earlier| !earlier.waits);
        }
        self.pending.push(Pending { id: request["id"].as_i64().unwrap_or(0), request, ..Pending::default() });
    }

    /// The old token is void as soon as the server has a `sign_out_others`, even if its reply is lost.
    fn keep_next_token(&self, request: &Value) -> Option<Result<File, Failure>> {
        let token = request["token"].as_str().filter(|_| request["type"] == "sign_out_others")?;
        let seat = self.presence.as_ref().filter(|presence| presence.file.is_some())?.seat.clone();
        Some(self.folder.as_ref()?.keep(&SavedSeat { token: Some(Secret(token.to_owned())), ..seat }))
    }

    async fn receive(&mut self, mut incoming: Incoming) {
        let asked = self.pending.extract_if(.., |pending| Some(pending.id) == incoming.id).next();
        let role = self.presence.as_ref().and_then(|presence| presence.seat.group);
        if let Message::Entered(_) | Message::Removed(Removed { group: Some(_), .. }) = &incoming.message {
            self.pending.retain(|pending| !pending.waits);
        }
        match (&incoming.message, asked) {
            (Message::Error(refusal), Some(asked)) if refusal.code == ErrorCode::NeedsApproval => {
                self.pending.push(Pending { waits: true, ..asked });
            }
            (Message::Error(refusal), Some(asked))
                if (asked.waits && self.presence.is_none()) || (asked.id == UNASKED && asked.is("quick")) =>
            {
                return self.tell(Event::Unseated(Failure::Refused(refusal.clone()))).await;
            }
            (Message::Entered(entered), asked) => {
                if asked.is_some_and(|asked| asked.is("sign_out_others")) {
                    self.forget_seat(false);
                }
                self.arrive(&entered.group, Some(entered.token.clone())).seat.group = Some(Role::Member);
            }
            (Message::Group(group), _) => {
                // Before its `entered`, and for a watcher, there is no token.
                let presence = match &mut self.presence {
                    Some(presence) => presence,
                    None => self.arrive(&group.code, None),
                };
                presence.seat.group = Some(if group.leader { Role::Leader } else { Role::Member });
                self.save(Kind::default(), crate::group::own_name(group)).await;
            }
            (Message::Ok, Some(asked)) if asked.ends_stay(role) => self.forget_seat(false),
            (Message::Room(_) | Message::Removed(Removed { group: None, .. }), _) if role.is_some() => {}
            (Message::Seated(seated), asked) => {
                let quick = asked.filter(|asked| asked.is("quick") && asked.is_repeatable());
                self.arrive(&seated.room, Some(seated.token.clone())).quick = quick.map(|it| it.request);
            }
            (Message::Room(room), _) => {
                self.observe(room).await;
                self.queue_again(room);
            }
            // The client that took the seat over still needs the token.
            (Message::Removed(removed), _) if removed.reason == Removal::Replaced => self.presence = None,
            (Message::Removed(removed), _) => self.forget_seat(removed.reason == Removal::Kicked),
            (Message::Error(refusal), Some(asked)) => {
                let made_before = matches!(refusal.code, ErrorCode::StaleTurn | ErrorCode::WrongStatus);
                let text = |field: &str| asked.request[field].as_str().map(str::to_owned);
                if asked.repeated && made_before {
                    incoming = Incoming::from_json(json!({ "type": "ok", "id": asked.id }));
                } else if (asked.is("resume") || asked.is("resume_group")) && is_final(refusal.code) {
                    self.forget(text("token").map(Secret), text("room").filter(|_| was_kicked(refusal)));
                }
            }
            _ => {}
        }
        if incoming.id != Some(UNASKED) || matches!(incoming.message, Message::Seated(_)) {
            self.tell(Event::Message(Box::new(incoming))).await;
        }
    }

    fn arrive(&mut self, code: &str, token: Option<Secret>) -> &mut Presence {
        let (Target { address, named, .. }, server) = (self.place.target.clone(), self.place.info.server);
        let (kind, name, group) = Default::default();
        let seat = SavedSeat { address, server, named, room: code.to_owned(), token, kind, name, group };
        self.presence.insert(Presence { seat, unsaved: true, file: None, quick: None, was_away: false })
    }

    /// While a lone waiter was offline, the next one was given a room of their own, where they still wait.
    fn queue_again(&mut self, room: &Snapshot) {
        let Some(presence) = &mut self.presence else { return };
        let alone = room.status == Status::Waiting && room.seats.iter().flatten().count() == 1;
        presence.quick.take_if(|_| !alone);
        let Some(mut quick) = presence.quick.take_if(|_| presence.was_away) else { return };
        (quick["id"], quick["token"]) = (UNASKED.into(), json!(entering::new_token()));
        self.note(json!({ "type": "leave", "id": UNASKED }));
        self.note(quick);
    }

    /// The first snapshot says what the seat's file needs, or that we are watching.
    async fn observe(&mut self, room: &Snapshot) {
        if self.presence.is_none() && room.you.is_none() && self.pending.iter().any(|it| it.is("watch")) {
            self.arrive(&room.code, None);
        }
        let name = room.you.and_then(|you| room.seats.get(you.index())?.as_ref()?.name.clone());
        self.save(room.kind, name).await;
    }

    async fn save(&mut self, kind: Kind, name: Option<String>) {
        let (Some(presence), Some(folder)) = (&mut self.presence, &self.folder) else { return };
        if std::mem::take(&mut presence.unsaved) && presence.seat.token.is_some() {
            (presence.seat.kind, presence.seat.name) = (kind, name);
            match folder.keep(&presence.seat) {
                Ok(file) => presence.file = Some(file),
                Err(failure) => self.tell(Event::Warning(failure)).await,
            }
        }
    }

    fn forget_seat(&mut self, was_kicked: bool) {
        if let Some(seat) = self.presence.take().map(|presence| presence.seat) {
            self.forget(seat.token, was_kicked.then_some(seat.room));
        }
    }

    fn forget(&self, token: Option<Secret>, kicked_from: Option<String>) {
        self.folder.iter().for_each(|folder| folder.forget(token.clone()));
        kicked_from.iter().for_each(|room| entering::note_removal(self.folder.as_ref(), room));
    }

    async fn reconnect(&mut self) -> Result<Socket, Failure> {
        self.presence.iter_mut().for_each(|presence| presence.was_away = true);
        let (since, is_durable) = (Instant::now(), self.place.info.durable);
        let patience = if is_durable { GIVE_UP_AFTER } else { GIVE_UP_SOONER };
        for attempt in (0..).take_while(|_| since.elapsed() < patience) {
            self.give_up_requests(|pending| !pending.is_repeatable()).await;
            sleep(back_off(attempt)).await;
            match self.come_back().await {
                Ok(socket) => return Ok(socket),
                Err(Failure::NotListening(address)) if !is_durable => {
                    self.forget_seat(false);
                    return Err(t!("fail.gone", server = address).into());
                }
                Err(failure @ (Failure::OtherServer(_) | Failure::NeedsPassword(_))) => return Err(failure),
                Err(failure) if failure.is_refusal(ErrorCode::Unauthorized) => return Err(failure),
                Err(_) => {}
            }
        }
        Err(Failure::Lost(self.place.target.address.clone()))
    }

    async fn give_up_requests(&mut self, lost: impl Fn(&Pending) -> bool) {
        while let Ok(request) = self.backend.requests.try_recv() {
            self.note(request);
        }
        for pending in std::mem::take(&mut self.pending) {
            if lost(&pending) {
                self.tell(Event::Unanswered(pending.id)).await;
            } else {
                self.pending.push(Pending { sent: false, repeated: true, ..pending });
            }
        }
    }

    async fn come_back(&mut self) -> Result<Socket, Failure> {
        let has_secrets = self.pending.iter().any(|pending| pending.request["token"].is_string());
        let seat = self.presence.as_ref().map(|presence| Box::new(presence.seat.clone()));
        let (way_back, target) = (seat.as_ref().map(|seat| seat.way_back()), &mut self.place.target);
        let seat = seat.filter(|seat| seat.token.is_some() || !has_secrets);
        let (mut socket, info) = Target { seat, ..target.clone() }.open().await?;
        if let Some(presence) = self.presence.as_mut().filter(|_| socket.address != target.address) {
            target.address = socket.address.clone();
            // Nothing was proved to a spectator, so this address must not come to be trusted with the password.
            target.password.take_if(|_| presence.seat.token.is_none());
            target.named &= presence.seat.token.is_some();
            (presence.seat.address, presence.unsaved) = (socket.address.clone(), true);
        }
        self.place.info = info;
        if let Some(request) = way_back
            && let Err(failure) = socket.ask(&request).await
        {
            let failure = match failure {
                Failure::Refused(refusal) if was_kicked(&refusal) => Failure::Removed(Removal::Kicked),
                Failure::Refused(refusal) if is_final(refusal.code) => Failure::Refused(refusal),
                failure => return Err(failure),
            };
            self.forget_seat(failure == Failure::Removed(Removal::Kicked));
            self.give_up_requests(|_| true).await;
            self.tell(Event::Unseated(failure)).await;
        } else {
            self.tell(Event::Back(Box::new(self.place.clone()))).await;
        }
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
