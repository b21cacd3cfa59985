//! Several players at one keyboard: a connection for each, shown as one session that is always the mover's.

use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::select_all;
use parlor_protocol::{Message, Offered, Request, Snapshot};
use serde_json::{Value, json};

use super::secrets::Secrets;
use super::{Hosted, Session};
use crate::failure::Failure;
use crate::net::{Backend, Event, Incoming, Line, Place, Venue};
use crate::plan::{Entry, Plan, add_bot};

/// Seats one person for each name, then the plan's bots.
pub async fn open(server: Arc<Hosted>, plan: &Plan, names: &[Option<String>]) -> Result<Session, Failure> {
    let (mut players, mut entry) = (Vec::new(), Entry::Create(plan.without_bots()));
    for name in names {
        let mut player = server.connect().await?;
        player.enter(&entry, name.clone()).await?;
        player.settle().await?;
        entry = player.room().map_or(entry, |room| Entry::Join(room.snapshot.code.clone()));
        players.push(player);
    }
    // What a spectator sees of a script is no secret.
    let secrets = (plan.game.script.is_some() && names.len() > 1).then(Secrets::default);
    if let (Some(_), Entry::Join(code)) = (&secrets, entry) {
        let mut spectator = server.connect().await?;
        spectator.enter(&Entry::Watch(code), None).await?;
        spectator.settle().await?;
        players.push(spectator);
    }
    let first = players.first_mut().ok_or(Failure::Cancelled)?;
    let place = Place { venue: Venue::Local { shared: names.len() > 1 }, ..first.place.clone() };
    let (line, backend) = Line::new();
    let mut session = Session { hosted: Some(server), ..Session::new(place, line) };
    (session.state.awaits_snapshot, session.state.scripts) = (true, std::mem::take(&mut first.state.scripts));
    // Only the host, who opened the room, holds the keyboard before the round.
    (0..plan.bots).for_each(|_| _ = session.send(add_bot(plan.level)));
    let part = |player: Session| (player.line, player.state.room.unwrap_or_default().snapshot);
    let (lines, newest) = players.into_iter().map(part).unzip();
    tokio::spawn(
        Keyboard { lines, newest, holder: 0, shown: None, secrets, replies: Vec::new() }.run(backend),
    );
    Ok(session)
}

struct Keyboard {
    /// By seat, as is `newest`. With `secrets`, a spectator's comes last.
    lines: Vec<Line>,
    newest: Vec<Snapshot>,
    /// The player whose view is on show.
    holder: usize,
    shown: Option<Snapshot>,
    /// If several people play a script.
    secrets: Option<Secrets>,
    /// Held back until the snapshot that shows their effect has gone out.
    replies: Vec<Event>,
}

impl Keyboard {
    async fn run(mut self, mut backend: Backend) -> Option<()> {
        loop {
            for event in self.ready() {
                backend.events.send(event).await.ok()?;
            }
            let lines = self.lines.iter_mut();
            let anyone = async { select_all(lines.map(|line| Box::pin(line.events.recv()))).await };
            tokio::select! {
                request = backend.requests.recv() => self.forward(request?),
                (event, player) = anyone.map(|(event, player, _)| (event, player)) => match event? {
                    Event::Message(incoming) => match incoming.message {
                        Message::Room(room) => self.newest[player] = *room,
                        _ => self.replies.extend(incoming.id.map(|_| Event::Message(incoming))),
                    },
                    Event::Ended(failure) | Event::Unseated(failure) => {
                        return backend.events.send(Event::Ended(failure)).await.ok();
                    }
                    _ => {}
                },
            }
        }
    }

    /// Whoever wants a move back has just made it, and so has passed the keyboard on.
    fn last_mover(&self) -> usize {
        if self.lines.len() == 2 { 1 - self.holder } else { self.holder }
    }

    fn forward(&mut self, request: Value) {
        let sender = if request["what"] == json!(Offered::Undo) { self.last_mover() } else { self.holder };
        for (index, line) in self.lines.iter().enumerate() {
            if index == sender {
                let _ = line.requests.send(request.clone());
            } else if request["type"] == "rematch" {
                let _ = line.requests.send(json!(Request::Rematch));
            }
        }
    }

    /// Hands the keyboard to whoever is to move or to answer; `false` while their snapshot is still on its way.
    fn hand_over(&mut self) -> bool {
        for _ in 0..self.lines.len() {
            let room = &self.newest[self.holder];
            let answerer = room.offer.map(|offer| usize::from(offer.seat.index() == 0));
            let next = answerer.or(room.to_move.map(|seat| seat.index()));
            let Some(next) = next.filter(|next| *next < self.lines.len() && *next != self.holder) else {
                return true;
            };
            if (self.newest[next].round, self.newest[next].turn) < (room.round, room.turn) {
                return false;
            }
            self.holder = next;
        }
        false
    }

    /// The holder's snapshot, once it has come.
    fn of_holder(&mut self) -> Option<Snapshot> {
        // An offer changes no turn, so only the other's snapshot shows that the holder's is still to come.
        let stage = |room: &Snapshot| (room.turn, room.offer);
        let lags = matches!(&self.newest[..], [one, two] if one.seats.len() == 2 && stage(one) != stage(two));
        if lags || !self.hand_over() {
            return None;
        }
        let mut room = self.newest[self.holder].clone();
        room.may_offer.retain(|what| *what != Offered::Undo);
        room.may_offer
            .extend(self.newest[self.last_mover()].may_offer.iter().filter(|what| **what == Offered::Undo));
        Some(room)
    }

    fn ready(&mut self) -> Vec<Event> {
        let chosen = match &mut self.secrets {
            Some(secrets) => secrets.choose(&self.newest, &mut self.holder),
            None => self.of_holder().map(|room| (room, false)),
        };
        let Some((room, hands_over)) = chosen else { return Vec::new() };
        let is_new = self.shown.replace(room.clone()).as_ref() != Some(&room);
        let snapshot = is_new
            .then(|| Event::Message(Box::new(Incoming::from_json(json!(Message::Room(Box::new(room)))))));
        hands_over
            .then_some(Event::HandOver)
            .into_iter()
            .chain(snapshot)
            .chain(self.replies.drain(..))
            .collect()
    }
}
