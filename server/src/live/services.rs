//! What every room and group uses.

use std::sync::Arc;

use parlor_games::Material;
use parlor_protocol::request::Secret;
use rand::rngs::ThreadRng;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::bots::BotThreads;
use super::capacity::Capacity;
use super::clock::Clock;
use super::queue::Queue;
use super::reviews::Reviews;
use super::scripts::Scripts;
use crate::metrics::Metrics;
use crate::room::World;
use crate::store::Store;
use crate::time::Timing;

pub struct Settings {
    pub timing: Timing,
    pub max_spectators: usize,
    pub chat: bool,
    /// Whoever has it may lead any group.
    pub key: Secret,
}

pub struct Services {
    pub store: Store,
    pub metrics: Arc<Metrics>,
    pub tasks: TaskTracker,
    pub stopping: CancellationToken,
    pub clock: Clock,
    pub capacity: Capacity,
    pub settings: Settings,
    pub material: Material,
    /// `None` if they are switched off.
    pub scripts: Option<Scripts>,
    pub(super) bots: BotThreads,
    pub(super) reviews: Reviews,
    pub(super) queue: Queue,
}

impl Services {
    pub fn new(
        store: Store,
        material: Material,
        scripts: Option<Scripts>,
        metrics: Arc<Metrics>,
        settings: Settings,
    ) -> Arc<Self> {
        let (tasks, stopping, capacity, reviews, queue) = Default::default();
        let (clock, bots) = (Clock::new(), BotThreads::new());
        Arc::new(Self {
            store,
            metrics,
            tasks,
            stopping,
            clock,
            capacity,
            settings,
            material,
            scripts,
            bots,
            reviews,
            queue,
        })
    }

    pub(super) fn world(&self) -> World<'_, ThreadRng> {
        World {
            now: self.clock.now(),
            grace: self.settings.timing.grace,
            material: &self.material,
            rng: rand::rng(),
        }
    }
}
