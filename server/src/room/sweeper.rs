//! Closes expired rooms that are not in memory, and deletes what is no longer to be kept.

use std::sync::Arc;
use std::time::Duration;

use super::code::RoomCode;

use super::lobby::Lobby;
use crate::store::{Expiry, StoreError};

/// Runs until the server stops. Lists and loads check expiry themselves, so only limits wait for a sweep.
pub async fn sweep(lobby: Arc<Lobby>) {
    let shortest_life = lobby.settings.timing.idle_time(false);
    let pause = shortest_life.clamp(Duration::from_millis(100), Duration::from_secs(30));
    let mut adopted = false;
    loop {
        adopted = adopted || lobby.store.adopt_rooms().await.is_ok();
        // The store logs its own failures, and the next sweep tries again.
        let _ = close_expired(&lobby).await;
        let _ = lobby.store.tidy().await;
        while !lobby.stopping.is_cancelled() && lobby.store.prune().await == Ok(true) {}
        if lobby.stopping.run_until_cancelled(tokio::time::sleep(pause)).await.is_none() {
            return;
        }
    }
}

/// A woken room sees that its time is up and closes itself, so that no sweep can race with a player's return.
async fn close_expired(lobby: &Arc<Lobby>) -> Result<(), StoreError> {
    let codes = lobby.store.expired(lobby.expiry()).await?;
    for some in codes.chunks(64).take_while(|_| !lobby.stopping.is_cancelled()) {
        let codes = some.iter().filter_map(|code| RoomCode::parse(code));
        futures_util::future::join_all(codes.map(|code| async move { lobby.door(code).knock().await })).await;
    }
    Ok(())
}

impl Lobby {
    pub fn expiry(&self) -> Expiry {
        let cutoff = |begun| self.now().wall.saturating_sub(self.settings.timing.idle_time(begun));
        Expiry { begun: cutoff(true), unbegun: cutoff(false) }
    }
}
