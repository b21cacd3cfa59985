//! What a session does for scripts: it stores a file, asks for pauses, and fetches the traceback of a failed round.

use std::sync::atomic::{AtomicBool, Ordering};

use parlor_protocol::request::{self, Secret, StartContest};
use parlor_protocol::script::GetTraceback;
use parlor_protocol::{Message, Request, Status};

use super::{Change, RoomNews, Session};
use crate::failure::Failure;
use crate::plan::Plan;
use crate::script::{self, Script};

/// Whether a person looks on, for whom a script's `time.sleep` is meant.
static IS_WATCHED: AtomicBool = AtomicBool::new(false);

pub fn keep_pauses() {
    IS_WATCHED.store(true, Ordering::Relaxed);
}

/// A contest that starts as soon as its script's id is known.
#[derive(Debug, PartialEq)]
pub struct Start {
    pub script: Script,
    pub contest: StartContest,
}

#[derive(Default)]
pub struct Scripts {
    /// The file that this session has stored, with its key.
    pub own: Option<(Script, Option<Secret>)>,
    pub start: Option<Start>,
    /// Whether this connection has asked for scenes, without which the server does not sleep.
    pub(super) is_paced: bool,
}

impl Session {
    /// The plan with the id that its script has on this server.
    pub(super) async fn provide(&mut self, mut plan: Plan) -> Result<Plan, Failure> {
        let Some(script) = &mut plan.game.script else { return Ok(plan) };
        self.ask_for_pauses();
        if script.source.is_none() {
            plan.game = script::find(&self.place.info, &script.name)?;
            return Ok(plan.checked()?);
        }
        for request in script.saving() {
            let reply = self.ask(&request).await.map_err(|why| script.refused(why))?;
            if let Message::Script(saved) = reply.message {
                script.id = Some(saved.script);
                self.state.scripts.own = Some((script.clone(), saved.key));
            }
        }
        Ok(plan)
    }

    pub(super) fn ask_for_pauses(&mut self) {
        if IS_WATCHED.load(Ordering::Relaxed) && !std::mem::replace(&mut self.state.scripts.is_paced, true) {
            self.post(&Request::Info(request::Info { scenes: Some(true) }));
        }
    }

    pub(super) fn follow_script(&mut self, news: &RoomNews) -> Option<()> {
        let room = self.room().filter(|room| room.is_script())?;
        let has_failed = news.moved_on
            && room.snapshot.status == Status::Finished
            && room.round().is_some_and(|round| round.scene.headline.is_some());
        let result = room.snapshot.result.filter(|_| has_failed);
        self.ask_for_pauses();
        let key = self.own_script().and_then(|(_, key)| key.clone());
        if key.is_some() || self.group().is_some_and(|group| group.leader) {
            self.send(Request::GetTraceback(GetTraceback { result: result?, key }));
        }
        Some(())
    }

    /// If the room plays it.
    fn own_script(&self) -> Option<&(Script, Option<Secret>)> {
        let setup = self.room()?.snapshot.setup.to_value();
        self.state.scripts.own.as_ref().filter(|(own, _)| own.id.as_deref() == setup["script"].as_str())
    }

    /// `None` if the reply has nothing to do with scripts.
    pub(super) fn take_script_reply(&mut self, reply: &Message, request: &Request) -> Option<Change> {
        match (reply, request) {
            (Message::Traceback(traceback), _) => {
                let other = Script { name: self.room()?.title(), ..Script::default() };
                Some(Change::Traceback(self.own_script().map_or(&other, |own| &own.0).failure(traceback)))
            }
            // A leader may not read every script.
            (_, Request::GetTraceback(_)) => Some(Change::Nothing),
            (_, Request::SaveScript(_) | Request::GetShelf) => Some(match self.contest_after(reply)? {
                Ok(request) => {
                    self.send(request);
                    Change::Nothing
                }
                Err(why) => Change::Refused(why),
            }),
            _ => None,
        }
    }

    /// The request for the contest that has waited for this reply.
    pub fn contest_after(&mut self, reply: &Message) -> Option<Result<Request, Failure>> {
        let Start { mut script, contest } = self.state.scripts.start.take()?;
        script.id = match reply {
            Message::Script(saved) => Some(saved.script.clone()),
            Message::Shelf(shelf) => {
                let mut games = shelf.scripts.iter().filter(|it| it.shared && it.bot.is_none());
                games.find(|it| script::is_spelled(&it.title, &script.name)).map(|it| it.script.clone())
            }
            Message::Error(refusal) => return Some(Err(script.refused(Failure::Refused(refusal.clone())))),
            _ => None,
        };
        if let Message::Script(saved) = reply {
            self.state.scripts.own = Some((script.clone(), saved.key.clone()));
        }
        let offered = || script::find(&self.place.info, &script.name).map(|game| game.setup());
        let game = script.id.as_deref().map(script::setup).map_or_else(offered, Ok);
        Some(
            game.map(|game| Request::StartContest(StartContest { game: Some(game), ..contest }))
                .map_err(Failure::from),
        )
    }
}
