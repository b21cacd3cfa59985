//! A server inside the client.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parlor_protocol::request::Secret;
use parlor_server::{Config, Server, StartError, WordChoices};
use tokio::sync::oneshot;

use super::Session;
use crate::failure::Failure;
use crate::net::{StateFolder, Target, Venue, entering};
use crate::profile::Profile;
use crate::text::word_list::summary;
use crate::text::{self, t};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Hosting {
    #[arg(long, value_name = "IP:PORT")]
    pub listen: Option<SocketAddr>,
    #[arg(long)]
    pub no_announce: bool,
    #[arg(long, value_name = "DIR")]
    pub data: Option<PathBuf>,
    #[command(flatten)]
    pub words: WordFile,
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct WordFile {
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
    #[command(flatten)]
    choices: WordChoices,
}

impl WordFile {
    /// What the file gives a quiz, if there is a file. The error is a sentence.
    pub fn for_quiz(&self) -> Result<Option<Vec<String>>, String> {
        let Some(path) = &self.words else { return Ok(None) };
        let (entries, mut lines) = crate::entries::read(path, self.choices.clone())?;
        let count = entries.iter().filter(|entry| entry["clue"].is_null()).count();
        if count == entries.len() {
            return Err(t!("words.no_clues", file = path.display()));
        }
        lines.extend((count > 0).then(|| t!("words.without_clue", count = count)));
        Ok(Some(lines))
    }
}

impl Hosting {
    /// Whether the player has asked for a server that the network does not hear of.
    pub fn is_quiet(&self) -> bool {
        self.no_announce || self.listen.is_some_and(|address| address.ip().is_loopback())
    }
}

/// Dropping it stops the server.
pub struct Hosted {
    /// What was read from `--words`.
    pub words: Vec<String>,
    pub target: Target,
    /// Where its seats are saved, if they outlast this process.
    folder: Option<StateFolder>,
    stop: Option<oneshot::Sender<()>>,
    /// Kept only if there may be guests to wait for.
    thread: Option<JoinHandle<Option<()>>>,
}

impl Hosted {
    /// For the whole network, unless `hosting` says otherwise.
    pub async fn public(profile: &Profile) -> Result<Arc<Self>, Failure> {
        let mut hosted = Self::start(profile.hosting.clone(), profile.password.clone(), true).await?;
        hosted.folder = profile.folder.clone().filter(|_| profile.hosting.data.is_some());
        Ok(Arc::new(hosted))
    }

    /// For this client alone: on loopback, and locked against the machine's other users.
    pub async fn private(words: &WordFile) -> Result<Arc<Self>, Failure> {
        let listen = Some((Ipv4Addr::LOCALHOST, 0).into());
        let hosting = Hosting { listen, no_announce: true, data: None, words: words.clone() };
        Self::start(hosting, Some(entering::new_token()), false).await.map(Arc::new)
    }

    /// The server has a thread of its own, so that a terminal that stalls does not stall the guests.
    async fn start(hosting: Hosting, password: Option<Secret>, public: bool) -> Result<Self, Failure> {
        let cannot = |error: &dyn std::fmt::Display| t!("fail.cannot_host", cause = error);
        let mut config = Config::default();
        (config.listen, config.announce, config.data) = (hosting.listen, !hosting.no_announce, hosting.data);
        (config.words, config.word_choices) = (hosting.words.words, hosting.words.choices);
        config.password = password.clone().map(|password| password.0);
        if !public {
            (config.chat, config.max_rate) = (false, 0);
        }
        let (stop, stopped) = oneshot::channel::<()>();
        let (report, reported) = oneshot::channel();
        let texts = text::current();
        let serve = async move {
            text::set(texts);
            let bound = match Server::bind(config.clone()).await {
                // The guests of a game that is kept come back to the port that it had.
                Err(StartError::PortInUse { .. }) if config.listen.is_none() && config.data.is_none() => {
                    config.listen = Some((Ipv6Addr::UNSPECIFIED, 0).into());
                    Server::bind(config).await
                }
                bound => bound,
            };
            let words = |server: &Server| server.word_list().map(summary).unwrap_or_default();
            let _ = report.send(match (&bound, hosting.listen) {
                (Ok(server), _) => Ok((server.local_addr(), words(server))),
                (Err(StartError::PortInUse { .. }), Some(it)) => Err(t!("fail.port_in_use", address = it)),
                (Err(error), _) => Err(cannot(error)),
            });
            bound.ok()?.run(async { drop(stopped.await) }).await;
            Some(())
        };
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(|e| cannot(&e))?;
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve)).map_err(|e| cannot(&e))?;
        let (mut address, words) = reported.await.map_err(|e| cannot(&e))??;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        let target = Target { password, ..Target::new(address.into()) };
        Ok(Self { words, target, folder: None, stop: Some(stop), thread: public.then_some(thread) })
    }

    pub async fn connect(self: &Arc<Self>) -> Result<Session, Failure> {
        let mut session = Session::connect(self.target.clone(), self.folder.clone()).await?;
        (session.place.venue, session.hosted) = (Venue::Hosted, Some(self.clone()));
        Ok(session)
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        drop(self.stop.take());
        // Waiting lets the guests have their last snapshot, and the network the server's goodbye.
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
