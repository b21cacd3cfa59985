//! Closes expired rooms that are not in memory, and deletes what is no longer to be kept.

use std::sync::Arc;
use std::time::Duration;

use super::groups::Groups;
use super::rooms::Rooms;
use super::services::Services;
use crate::store::ScriptWrite;

/// Runs until the server stops. Loads check expiry themselves, so only limits wait for a sweep.
pub async fn sweep(services: Arc<Services>, rooms: Rooms, groups: Groups) {
    let (store, stopping) = (&services.store, &services.stopping);
    let shortest_life = services.settings.timing.idle_time(false);
    let pause = shortest_life.clamp(Duration::from_millis(100), Duration::from_secs(30));
    let mut adopted = false;
    loop {
        adopted = adopted || store.adopt_rooms().await.is_ok();
        services.queue.drop_deserted(services.clock.now().steady);
        // The store logs its own failures, and the next sweep tries again.
        let _ = rooms.close_expired().await;
        let _ = groups.erase_overdue().await;
        let _ = store.write_script(ScriptWrite::Prune).await;
        let _ = store.tidy().await;
        while !stopping.is_cancelled() && store.prune().await == Ok(true) {}
        if stopping.run_until_cancelled(tokio::time::sleep(pause)).await.is_none() {
            return;
        }
    }
}
