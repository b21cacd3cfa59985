//! The requests that save, read and try scripts, and those of the studio.

use std::sync::atomic::Ordering;

use parlor_games::script::Script;
use parlor_protocol::request::Secret;
use parlor_protocol::script::{self as wire, GetScript, GetTraceback, OpenStudio, SaveScript};
use parlor_protocol::{ErrorCode, Message, Refusal, Request};

use super::records::no_such_result;
use super::state::{Reply, Session};
use crate::code::Code;
use crate::live::{Failure, Studio, Trial, no_such_group, no_such_script, not_in_group};
use crate::room::last_position;
use crate::script::{self, Version};
use crate::store::{ScriptWrite, groups, rounds};
use crate::token::TokenHash;

/// What only a connection that works with scripts has.
#[derive(Default)]
pub struct Desk {
    /// Of the next request's source.
    parts: String,
    studio: Option<Studio>,
    trial: Option<Trial>,
}

impl Session {
    pub(super) async fn ask_scripts(&mut self, request: Request) -> Reply {
        let services = self.site.services.clone();
        services.scripts()?;
        match request {
            Request::SourcePart(part) => {
                let parts = self.whole(part.text);
                script::check_length(&parts)?;
                self.desk().parts = parts;
            }
            Request::SaveScript(save) => return self.save_script(save).await,
            Request::GetScript(wanted) => return self.get_script(wanted).await,
            Request::GetTraceback(wanted) => return self.get_traceback(wanted).await,
            Request::TryScript(mut wanted) => {
                (self.desk().trial, wanted.source) = (None, self.whole(wanted.source));
                let trial = self.droppable(Trial::of_script(services, wanted)).await?;
                return Ok(Message::Trial(self.desk().trial.insert(trial).screens().into()));
            }
            Request::TryMove(made) => {
                let none = || Refusal::new(ErrorCode::WrongStatus, "No script is being tried.");
                let mut trial = self.desk().trial.take().ok_or_else(none)?;
                let outcome = self.droppable(trial.answer(made)).await;
                let trial = self.desk().trial.insert(trial);
                return Ok(outcome.map(|()| Message::Trial(trial.screens().into()))?);
            }
            Request::TryBot(mut wanted) => {
                wanted.source = self.whole(wanted.source);
                return Ok(Message::BotRound(self.droppable(Trial::bot_round(services, wanted)).await?));
            }
            Request::OpenStudio(open) => return self.open_studio(open).await,
            Request::GetShelf => return self.require_studio().await?.shelf().await.map(Message::Shelf),
            Request::ShareScript(share) => self.require_studio().await?.share(share).await?,
            Request::DeleteScript(one) => self.require_studio().await?.delete_script(one.script).await?,
            Request::SaveDraft(mut draft) => {
                draft.source = self.whole(draft.source);
                self.require_studio().await?.save_draft(draft).await?;
            }
            Request::GetDraft(wanted) => {
                return self.require_studio().await?.draft(wanted).await.map(Message::Draft);
            }
            Request::DeleteDraft(one) => self.require_studio().await?.delete_draft(one.draft).await?,
            _ => {}
        }
        Ok(Message::Ok)
    }

    async fn save_script(&mut self, save: SaveScript) -> Reply {
        let SaveScript { title, source, seats, language, bot, draft } = save;
        let version = Version { bot, ..Version::new(self.whole(source), title.as_deref(), seats)? };
        let studio = if bot.is_some() { Some(self.require_studio().await?) } else { self.studio().await? };
        let services = &self.site.services;
        let language = parlor_catalogue::Language::of_locale(language.as_deref().unwrap_or_default());
        services.scripts()?.check(&version.source, language.0, bot.is_some()).await?;
        let saved = wire::Script { key: Some(version.key.clone()), source: None, ..shown(version.clone()) };
        match studio {
            Some(studio) => studio.hand_in(version, draft).await?,
            None => {
                services
                    .store
                    .write_script(ScriptWrite::Save { version, draft: None, address: self.address })
                    .await?
            }
        }
        Ok(Message::Script(saved))
    }

    async fn get_script(&mut self, GetScript { script, key }: GetScript) -> Reply {
        let version = self.site.services.script(&script).await?.ok_or_else(no_such_script)?;
        if !self.site.services.scripts()?.offers(&script).is_some_and(|offered| offered.row.shipped) {
            self.check_reader(&version, key).await?;
        }
        Ok(Message::Script(shown(version)))
    }

    async fn get_traceback(&mut self, GetTraceback { result, key }: GetTraceback) -> Reply {
        let read = move |db: &_| {
            let of_table = || Ok::<_, rusqlite::Error>(groups::round(db, result)?.map(|round| round.log));
            let log = rounds::round(db, result)?.map_or_else(of_table, |round| Ok(Some(round.log)))?;
            Ok(log.as_deref().and_then(last_position))
        };
        let game = self.site.services.store.query(read).await?.ok_or_else(no_such_result)?;
        let failed = game.state::<Script>().and_then(|script| Some((&script.deal.script, script.failure()?)));
        let (id, failure) =
            failed.ok_or_else(|| Refusal::new(ErrorCode::WrongStatus, "No script failed in this round."))?;
        self.check_reader(&self.site.services.script(id).await?.ok_or_else(no_such_script)?, key).await?;
        Ok(Message::Traceback(script::traceback(failure.clone())))
    }

    /// The server's own key opens any script, as it does any group.
    async fn check_reader(&mut self, version: &Version, key: Option<Secret>) -> Result<(), Failure> {
        let keys = [&version.key, &self.site.services.settings.key].map(TokenHash::of);
        if key.is_some_and(|key| keys.contains(&TokenHash::of(&key))) {
            return Ok(());
        } else if let Some((studio, author)) = self.studio().await?.zip(version.author)
            && studio.author().await?.oversees(author)
        {
            return Ok(());
        }
        let message = "Only the script's author, their leader and whoever has its key may read this.";
        Err(Refusal::new(ErrorCode::BadToken, message).cause("script").into())
    }

    async fn open_studio(&mut self, OpenStudio { group, token }: OpenStudio) -> Reply {
        let group = self.site.groups.approach(Code::parse(&group).ok_or_else(no_such_group)?);
        let studio = Studio { services: self.site.services.clone(), group, token, address: self.address };
        let shelf = self.count_wrong_token(studio.shelf().await).await?;
        self.desk().studio = Some(studio);
        Ok(Message::Shelf(shelf))
    }

    /// The one that was opened, or else that of the connection's own place in a group.
    async fn studio(&mut self) -> Result<Option<Studio>, Failure> {
        let opened = self.desk().studio.clone();
        let Some(group) = self.membership().filter(|_| opened.is_none()).cloned() else { return Ok(opened) };
        let token = group.lock().await?.group()?.token_of(&group.outbox);
        Ok(token.map(|token| Studio {
            services: self.site.services.clone(),
            group,
            token,
            address: self.address,
        }))
    }

    async fn require_studio(&mut self) -> Result<Studio, Failure> {
        Ok(self.studio().await?.ok_or_else(not_in_group)?)
    }

    /// Closing the connection stops a program that runs.
    async fn droppable<T>(&self, work: impl Future<Output = T>) -> T {
        self.is_droppable.store(true, Ordering::Relaxed);
        let outcome = work.await;
        self.is_droppable.store(false, Ordering::Relaxed);
        outcome
    }

    fn whole(&mut self, last_part: String) -> String {
        std::mem::take(&mut self.desk().parts) + &last_part
    }

    fn desk(&mut self) -> &mut Desk {
        self.desk.get_or_insert_default()
    }
}

fn shown(Version { id, title, seats, source, .. }: Version) -> wire::Script {
    wire::Script { script: id, title, seats, key: None, source: Some(source) }
}
