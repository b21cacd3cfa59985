//! Finds the script that a setup names, and has the workers that run scripts.

use std::sync::Arc;
use std::time::Duration;

use parlor_catalogue::Language;
use parlor_games::Rules;
use parlor_games::script::Script;
use parlor_protocol::{ErrorCode, Refusal, Setup};
use parlor_python::{Order, Report};

use super::failure::Failure;
use super::services::Services;
use crate::code::Code;
use crate::config::Config;
use crate::range::bad_option;
use crate::room::Hosted;
use crate::script::{self, Offered, Version, Workers};
use crate::store::{ScriptWrite, StoreError, scripts};
use crate::wording::say;

/// That a script is used is stored at most this often.
const USE_STORED: Duration = Duration::from_secs(3600);

pub struct Scripts {
    pub offered: Vec<Offered>,
    /// Two sets, so that no round waits for what is only being tried.
    pub(super) for_rooms: Arc<Workers>,
    pub(super) for_trials: Arc<Workers>,
}

impl Scripts {
    /// `None` if they are switched off.
    pub async fn open(config: &Config) -> Result<Option<Self>, String> {
        if !config.scripts {
            return Ok(None);
        }
        // This link leads to the running program also after an upgrade has replaced its file.
        let own =
            if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() };
        let program = config
            .worker
            .clone()
            .map_or(own, Ok)
            .map_err(|error| say!("server.cannot_start", cause = error))?;
        let [for_rooms, for_trials] = [program.clone(), program].map(Workers::new);
        let mut scripts = Self { offered: Offered::shipped().collect(), for_rooms, for_trials };
        for found in config.games.as_deref().map(Offered::in_folder).transpose()?.into_iter().flatten() {
            let Ok(game) = found.inspect_err(|why| tracing::warn!("{why}")) else { continue };
            match scripts.check(&game.version.source, Language::DEFAULT.0, false).await {
                Ok(()) => scripts.offered.push(game),
                Err(cause) => tracing::warn!("{}.py is not offered. {:?}", game.row.name, cause.message),
            }
        }
        Ok(Some(scripts))
    }

    /// Refuses a source that cannot be run.
    pub async fn check(&self, source: &str, language: &str, is_bot: bool) -> Result<(), Refusal> {
        let order = Order::Check { source: source.into(), language: language.into(), is_bot };
        match self.for_trials.worker(Vec::new()).order(order).await {
            Some(Report::Sound) => Ok(()),
            Some(Report::Refused(failure) | Report::Stopped(failure)) => Err(script::refusal(failure)),
            _ => Err(Refusal::new(ErrorCode::Unavailable, "The server cannot run Python just now.")
                .cause("worker")),
        }
    }

    pub fn offers(&self, id: &str) -> Option<&Offered> {
        self.offered.iter().find(|offered| offered.version.id == id)
    }
}

impl Services {
    pub fn scripts(&self) -> Result<&Scripts, Refusal> {
        self.scripts
            .as_ref()
            .ok_or_else(|| Refusal::new(ErrorCode::ScriptsOff, "This server runs no scripts."))
    }

    pub async fn script(&self, id: &str) -> Result<Option<Version>, StoreError> {
        match self.scripts.as_ref().and_then(|scripts| scripts.offers(id)) {
            Some(offered) => Ok(Some(offered.version.clone())),
            None => Ok(self.store.load_script(id.into()).await?.map(|(version, _)| version)),
        }
    }

    /// A script's setup with all that is stored of it, or any other as it is.
    pub async fn complete(&self, setup: Setup) -> Result<Setup, Failure> {
        if setup.kind().as_str() != Script::KIND {
            return Ok(setup);
        }
        let (offered, given) = (self.scripts()?, setup.to_value());
        let id = given["script"]
            .as_str()
            .ok_or_else(|| bad_option("script", "`script` must be a script's id."))?;
        let stored = self.store.load_script(id.into()).await?;
        let used_at = stored.as_ref().and_then(|&(_, used_at)| used_at);
        let version =
            stored.map(|(version, _)| version).or_else(|| Some(offered.offers(id)?.version.clone()));
        let version = version.filter(|version| version.bot.is_none()).ok_or_else(no_such_script)?;
        if !version.shared {
            let message = "The leader has not shared this script.";
            return Err(Refusal::new(ErrorCode::NoSuchScript, message).cause("not_shared").into());
        }
        let setup = version.setup(Language::of_locale(given["language"].as_str().unwrap_or_default()).0);
        // An offered one is stored too, so that its rounds outlast a change of its file.
        if used_at.is_none_or(|at| self.clock.now().wall.saturating_sub(at) > USE_STORED) {
            self.store.write_script(ScriptWrite::Use(vec![version])).await?;
        }
        Ok(setup)
    }

    /// The bots that a group's members have entered for this game.
    pub(super) async fn bots(&self, group: Code, setup: &Setup) -> Result<Hosted, StoreError> {
        let kind = setup.kind();
        let bots = self.store.query(move |db| scripts::bots(db, group, kind)).await?;
        let entry = |bot: &Version| Some((bot.author?.member, bot.id.clone()));
        let hosted: Vec<_> = bots.iter().filter(|_| self.scripts.is_some()).filter_map(entry).collect();
        if !hosted.is_empty() {
            self.store.write_script(ScriptWrite::Use(bots)).await?;
        }
        Ok(Hosted(hosted))
    }
}

pub fn no_such_script() -> Refusal {
    Refusal::new(ErrorCode::NoSuchScript, "There is no script with this id.")
}
