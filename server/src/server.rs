//! Starting and stopping a server: the binary, `parlor host` and the tests all do it this way.

use std::io;
use std::net::{Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use parlor_games::Material;
use parlor_protocol::DEFAULT_PORT;
use parlor_protocol::request::Secret;
use tokio::net::TcpListener;
use tokio::time::timeout;

use crate::config::Config;
use crate::live::{self, Scripts, Services, Settings};
use crate::metrics::Metrics;
use crate::own_words::OwnWords;
use crate::store::{Limits, Store};
use crate::time::Timing;
use crate::web::{self, Site};
use crate::wording::say;
use crate::{awake, lan};

/// Each of the two steps of stopping gets this long, which keeps the whole under five seconds.
const PATIENCE: Duration = Duration::from_secs(2);

/// Why a server did not start. Each is a sentence that says what to do.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("{}", say!("server.port_in_use", port = port))]
    PortInUse { port: u16 },
    #[error("{}", say!("server.listen", address = address, cause = cause))]
    Listen { address: SocketAddr, cause: io::Error },
    /// The data folder was refused.
    #[error("{0}")]
    Data(String),
    /// A field of the [`Config`] cannot be used.
    #[error("{0}")]
    Config(String),
}

/// A server that has its port and its store, and serves once it is [run](Server::run).
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    urls: Vec<String>,
    announce: bool,
    pub(crate) own_words: Option<OwnWords>,
    pub(crate) site: Arc<Site>,
}

impl Server {
    pub async fn bind(config: Config) -> Result<Self, StartError> {
        let own_words = OwnWords::open(&config).map_err(StartError::Config)?;
        let material = own_words.as_ref().map(|words| Material::new(words.lists())).unwrap_or_default();
        let scripts = Scripts::open(&config).await.map_err(StartError::Config)?;
        let access = web::Access::new(&config).map_err(StartError::Config)?;

        let wanted = config.listen.unwrap_or((Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into());
        let cannot_listen = |cause: io::Error| match cause.kind() {
            io::ErrorKind::AddrInUse => StartError::PortInUse { port: wanted.port() },
            _ => StartError::Listen { address: wanted, cause },
        };
        let listener = lan::listen(wanted).map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;

        let metrics = Arc::new(Metrics::new().map_err(|error| StartError::Config(error.to_string()))?);
        let limits = Limits {
            rooms: config.max_rooms,
            groups: config.max_rooms.div_ceil(10),
            rooms_per_address: config.max_per_address.saturating_mul(10),
            groups_per_address: config.max_per_address,
            scripts_per_address: config.max_per_address.saturating_mul(20),
        };
        let store = Store::open(config.data.as_deref(), limits, config.keep, metrics.clone());
        let store = store.map_err(|error| StartError::Data(error.to_string()))?;
        let name = config.announce.then(|| lan::local_name(store.id));
        let network = lan::Network::new(address, access.public_url.clone(), name);
        let urls = network.urls();
        let timing = Timing { grace: config.grace, idle: config.idle, bot_delay: config.bot_delay };
        let settings = Settings {
            timing,
            max_spectators: config.max_spectators as usize,
            chat: config.chat,
            key: store.key(),
        };
        let services = Services::new(store, material, scripts, metrics, settings);
        let site = Site::new(services, access, &config, network);
        Ok(Self { listener, address, urls, announce: config.announce, own_words, site })
    }

    /// The address that the server listens on, with the real port if 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// The URLs at which other machines reached the server when it was bound, best first. There is at least one.
    pub fn urls(&self) -> &[String] {
        &self.urls
    }

    /// Whoever has it may list the groups and lead any of them. It lasts as long as the data folder.
    pub fn key(&self) -> &Secret {
        &self.site.services.settings.key
    }

    /// What was read from [`Config::words`]: for the quiz if the choices say so or hangman has nothing.
    pub fn word_list(&self) -> Option<&crate::WordList> {
        self.own_words.as_ref().map(OwnWords::shown)
    }

    /// Serves until `shutdown` ends; then closes every socket with 1012 and finishes the pending writes.
    pub async fn run(self, shutdown: impl Future<Output = ()>) {
        let services = self.site.services.clone();
        // Also ends the server's tasks if this future is dropped.
        let stop = services.stopping.clone().drop_guard();
        services.tasks.spawn(live::sweep(
            services.clone(),
            self.site.rooms.clone(),
            self.site.groups.clone(),
        ));
        let info = self.site.info(false);
        if self.announce {
            services.tasks.spawn(lan::announce(self.address, info.clone(), services.stopping.clone()));
        }
        let rounds_in_play = services.metrics.rounds_in_play.clone();
        tracing::info!(version = %info.version, address = %self.address, "started");
        tokio::select! {
            () = web::accept(self.listener, self.site) => {}
            () = services.clock.tick() => {}
            () = services.capacity.watch(&rounds_in_play) => {}
            () = awake::during_play(|| rounds_in_play.get() > 0) => {}
            () = shutdown => {}
        }
        drop(stop);
        services.tasks.close();
        let _ = timeout(PATIENCE, services.tasks.wait()).await;
        if timeout(PATIENCE, services.store.close()).await.is_err() {
            tracing::warn!("the disk is too slow to wait for; what was acknowledged is stored");
        }
    }
}
