//! Sends each request to where it is answered.

use parlor_protocol::request::{Move, Secret};
use parlor_protocol::{ErrorCode, Message, Refusal, Request};

use super::state::{Reply, Session};
use crate::room::{Answers, Ask};
use crate::web::parse::misfit_action;

impl Session {
    /// Takes a frame that could not be read too, since before `auth` that is refused like any other.
    pub async fn answer(&mut self, request: Result<Request, Refusal>) -> Reply {
        if !self.authorised && !matches!(request, Ok(Request::Info(_) | Request::Auth(_) | Request::Prove(_)))
        {
            return Err(unauthorized("This server needs its password first.").into());
        }
        match request? {
            // A move is nearly all that is ever asked. The rest is boxed, to keep a move's future small.
            Request::Move(made) => self.make_move(made).await,
            other => Box::pin(self.answer_other(other)).await,
        }
    }

    async fn make_move(&mut self, Move { turn, action, room }: Move) -> Reply {
        let reply = self.ask(Ask::Move(Answers { turn, room }, action.clone())).await;
        reply.map_err(|failure| misfit_action(&action).map_or(failure, Into::into))
    }

    async fn answer_other(&mut self, request: Request) -> Reply {
        match request {
            Request::Info(info) => {
                self.wants_scenes |= info.scenes == Some(true);
                if let Some(room) = self.room.as_ref().filter(|_| info.scenes == Some(true)) {
                    room.send_scenes().await;
                }
                Ok(Message::Info(self.site.info(self.wants_scenes)))
            }
            Request::Auth(auth) => self.auth(&auth.password).await,
            Request::Prove(prove) => self.prove(prove).await,
            Request::Ping => Ok(Message::Pong),

            Request::Create(create) => self.create(create).await,
            Request::Join(join) => self.join(join).await,
            Request::Quick(quick) => self.quick(quick).await,
            Request::Resume(resume) => self.resume(resume).await,
            Request::Watch(watch) => self.watch(&watch.room).await,
            Request::Forfeit(forfeit) => self.forfeit(forfeit).await,
            Request::Move(made) => self.make_move(made).await,
            Request::Resign => self.ask(Ask::Resign).await,
            Request::Offer(offer) => self.ask(Ask::Offer(offer.what)).await,
            Request::AnswerOffer(answer) => self.ask(Ask::Answer(answer.accept)).await,
            Request::Start => self.ask(Ask::Start).await,
            Request::AddBot(add) => self.ask(Ask::AddBot(add.level.unwrap_or_default())).await,
            Request::Kick(kick) => self.ask(Ask::Kick(kick.seat)).await,
            Request::Rematch => self.ask(Ask::Rematch).await,
            Request::Chat(chat) => self.chat(&chat.text).await,
            Request::Leave => self.ask(Ask::Leave).await.inspect(|_| self.room = None),

            Request::List => self.list().await,
            Request::Results(results) => self.results(results).await,
            Request::Replay(replay) => self.replay(replay.result).await,
            Request::Review(review) => self.review(review.result).await,
            Request::Leaderboard(wanted) => self.leaderboard(wanted.kind).await,

            Request::CreateGroup(create) => self.create_group(create).await,
            Request::JoinGroup(join) => self.join_group(join).await,
            Request::ResumeGroup(resume) => self.resume_group(resume).await,
            Request::WatchGroup(watch) => self.watch_group(&watch.group).await,
            Request::LeaveGroup(leave) => self.leave_group(leave.undo == Some(true)).await,
            Request::Report(report) => self.report(report).await,
            Request::Progress(wanted) => self.progress(wanted).await,
            Request::Ratings(wanted) => self.ratings(wanted.kind).await,
            Request::Practise => self.practise().await,
            Request::ListGroups(list) => self.list_groups(&list.key).await,
            Request::LeadGroup(lead) => self.lead_group(lead).await,
            of_scripts @ (Request::SourcePart(_)
            | Request::SaveScript(_)
            | Request::GetScript(_)
            | Request::GetTraceback(_)
            | Request::TryScript(_)
            | Request::TryMove(_)
            | Request::TryBot(_)
            | Request::OpenStudio(_)
            | Request::GetShelf
            | Request::ShareScript(_)
            | Request::DeleteScript(_)
            | Request::SaveDraft(_)
            | Request::GetDraft(_)
            | Request::DeleteDraft(_)) => Box::pin(self.ask_scripts(of_scripts)).await,
            other => self.ask_group(other).await,
        }
    }

    async fn auth(&mut self, password: &Secret) -> Reply {
        let access = &self.site.access;
        if access.has_password() {
            let right = access.is_password(password);
            self.guess(right).await?;
            self.authorised = right;
        }
        if self.authorised { Ok(Message::Ok) } else { Err(unauthorized("The password is wrong.").into()) }
    }
}

pub fn unauthorized(message: &str) -> Refusal {
    Refusal::new(ErrorCode::Unauthorized, message)
}
