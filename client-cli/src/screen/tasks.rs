//! The full screen's slow work on the network, which runs beside it.

use std::sync::Arc;

use super::command::Attempt;
use crate::failure::Failure;
use crate::net::SavedSeat;
use crate::net::discovery::{self, Found};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::session::{Hosted, Session, hot_seat};

#[derive(Debug, PartialEq)]
pub enum Task {
    Connect(Attempt),
    Host(Entry),
    OpenLocal(Plan, Vec<Option<String>>),
    /// Finds out which of these servers may have the room.
    Search(String, Vec<Found>),
}

pub enum Finished {
    Connected(Box<Session>, Option<Entry>),
    NotConnected(Attempt, Failure),
    /// The servers that may have the room with this code.
    Candidates(String, Vec<Found>),
}

impl Task {
    /// `hosted` is the server that already runs inside this client.
    pub async fn run(self, profile: Profile, hosted: Option<Arc<Hosted>>) -> Result<Finished, Failure> {
        let (session, then) = match (self, hosted) {
            (Self::Connect(attempt), _) => {
                match Session::connect(attempt.target.clone(), profile.folder).await {
                    Ok(session) => (session, attempt.then),
                    Err(failure) => return Ok(Finished::NotConnected(attempt, failure)),
                }
            }
            (Self::Host(entry), Some(hosted)) => (hosted.connect().await?, Some(entry)),
            (Self::Host(entry), None) => (Hosted::public(&profile).await?.connect().await?, Some(entry)),
            (Self::OpenLocal(plan, names), _) => {
                (hot_seat::open(Hosted::private(&profile.hosting.words).await?, &plan, &names).await?, None)
            }
            (Self::Search(code, servers), _) => {
                let servers = discovery::candidates(servers, &code).await;
                return Ok(Finished::Candidates(code, servers));
            }
        };
        Ok(Finished::Connected(Box::new(session), then))
    }
}

/// A seat that is only forgotten would leave the others to play against nobody.
pub async fn give_up(profile: Profile, seat: SavedSeat) -> Result<(), Failure> {
    let mut session = Session::connect(profile.with_password(seat.target()), None).await?;
    session.enter(&seat.entry(), None).await?;
    session.leave().await;
    Ok(())
}
