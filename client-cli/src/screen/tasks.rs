//! The full screen's slow work on the network, which runs beside it and ends in a new session.

use crate::address::{Address, Invitation};
use crate::connect::Connector;
use crate::failure::Failure;
use crate::net::{SavedSeat, Target};
use crate::plan::{Entry, Plan};
use crate::profile::Profile;
use crate::session::{Hosted, Session, hot_seat};

#[derive(Debug, Clone, PartialEq)]
pub enum Task {
    /// The home screen's own try at connecting, whose failure is no news.
    Find(Address),
    Connect(Target),
    /// With no target, on the server that the client is connected to.
    Enter(Option<Target>, Entry),
    Follow(Invitation),
    Host(Entry),
    OpenLocal(Plan, Vec<Option<String>>),
}

impl Task {
    pub async fn run(self, mut connector: Connector) -> Result<Session, Failure> {
        match self {
            Self::Find(address) => {
                let open = connector.nearby.iter().flatten().find(|server| !server.password).cloned();
                match (connector.connect(Target::new(address)).await, open) {
                    // This machine has no server, so one from the network will do.
                    (Err(why), Some(server)) if why != Failure::Cancelled => {
                        connector.connect(server.target()).await
                    }
                    (connected, _) => connected,
                }
            }
            Self::Connect(target) => connector.connect(target).await,
            Self::Enter(target, entry) => connector.enter(target, &entry).await,
            Self::Follow(invitation) => connector.follow(invitation, Entry::Join).await,
            Self::Host(entry) => {
                connector.host().await?;
                connector.enter(None, &entry).await
            }
            Self::OpenLocal(plan, names) => {
                hot_seat::open(Hosted::private(&connector.profile.hosting.words).await?, &plan, &names).await
            }
        }
    }
}

/// A seat that is only forgotten would leave the others to play against nobody.
pub async fn give_up(profile: Profile, seat: SavedSeat) -> Result<(), Failure> {
    let mut session = Session::connect(profile.with_password(seat.target()), None).await?;
    session.enter(&seat.entry(), None).await?;
    session.leave().await;
    Ok(())
}
