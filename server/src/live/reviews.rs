//! Works out reviews, one at a time, so that bots in play keep the other threads and wait for one review at most.

use std::collections::VecDeque;
use std::sync::Arc;

use parlor_protocol::review::Review;
use uuid::Uuid;

use super::Services;
use crate::room;

/// Both players and their spectators tend to ask for the same round.
const KEPT: usize = 32;

#[derive(Default)]
pub struct Reviews {
    turn: Arc<tokio::sync::Mutex<()>>,
    latest: parking_lot::Mutex<VecDeque<(Uuid, Review)>>,
}

impl Reviews {
    fn kept(&self, result: Uuid) -> Option<Review> {
        self.latest.lock().iter().find(|(id, _)| *id == result).map(|(_, review)| review.clone())
    }
}

impl Services {
    /// `None` if the round's log is damaged.
    pub async fn review(self: &Arc<Self>, result: Uuid, log: String) -> Option<Review> {
        if let Some(review) = self.reviews.kept(result) {
            return Some(review);
        }
        let turn = self.reviews.turn.clone().lock_owned().await;
        if let Some(review) = self.reviews.kept(result) {
            return Some(review);
        }
        // The work keeps the turn and stores its answer, even if whoever asked hangs up.
        let services = self.clone();
        let work = move || {
            let (_turn, review) = (turn, room::review(&log)?);
            let mut latest = services.reviews.latest.lock();
            latest.truncate(KEPT - 1);
            latest.push_front((result, review.clone()));
            Some(review)
        };
        self.bots.run(work, || true).await
    }
}
