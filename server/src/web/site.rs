//! What every connection shares.

use std::sync::Arc;
use std::time::Duration;

use parlor_games::{AnyRules, GAMES};
use parlor_protocol::{GameInfo, Info};
use tokio::sync::Semaphore;

use super::access::Access;
use crate::config::Config;
use crate::lan::Network;
use crate::live::{Groups, QuickMatch, Rooms, Services};
use crate::room::first_scene;

/// So many onlookers are written to before the sockets are looked at again.
const ONLOOKERS_AT_ONCE: usize = 4;

pub struct Site {
    pub services: Arc<Services>,
    pub rooms: Rooms,
    pub groups: Groups,
    pub network: Network,
    pub(super) quick: QuickMatch,
    pub(super) access: Access,
    pub(super) max_rate: u32,
    pub(super) heartbeat: Duration,
    onlookers: Semaphore,
    durable: bool,
}

impl Site {
    pub fn new(services: Arc<Services>, access: Access, config: &Config, network: Network) -> Arc<Self> {
        let rooms = Rooms::new(services.clone());
        Arc::new(Self {
            quick: QuickMatch::new(services.clone(), rooms.clone()),
            groups: Groups::new(services.clone()),
            rooms,
            services,
            access,
            max_rate: config.max_rate,
            heartbeat: config.heartbeat.clamp(Duration::from_millis(10), Duration::from_secs(86_400)),
            onlookers: Semaphore::new(ONLOOKERS_AT_ONCE),
            durable: config.data.is_some(),
            network,
        })
    }

    /// Where other machines reach the server, without a final slash.
    pub fn public_url(&self) -> String {
        self.network.url()
    }

    pub fn info(&self, with_scenes: bool) -> Info {
        let game = |&rules: &&'static dyn AnyRules| GameInfo {
            scene: with_scenes.then(|| first_scene(rules)).flatten(),
            ..rules.info()
        };
        Info {
            server: self.services.store.id,
            version: env!("CARGO_PKG_VERSION").into(),
            revision: 2,
            public_url: self.public_url(),
            local_url: self.network.local_url(),
            password: self.access.has_password(),
            chat: self.services.settings.chat,
            durable: self.durable,
            own_words: self.services.material.is_given(),
            games: GAMES.iter().map(game).collect(),
            scripts: self
                .services
                .scripts
                .as_ref()
                .map(|all| all.offered.iter().map(|one| one.row.clone()).collect()),
        }
    }

    /// Lets a few onlookers go ahead at a time, so that a thousand writes never queue up before a move.
    pub(super) async fn onlookers_turn(&self) {
        let _turn = self.onlookers.acquire().await;
        // Comes back only after the runtime has looked at its sockets again.
        tokio::task::yield_now().await;
    }
}
