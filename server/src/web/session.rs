//! Answers one connection's requests, one at a time.

use std::net::IpAddr;
use std::sync::Arc;

use parlor_protocol::request::{self, Secret};
use parlor_protocol::{ErrorCode, Leaderboard, Message, Refusal, Request, Results, Rooms, Seated};
use uuid::Uuid;

use super::Site;
use crate::range::within;
use crate::room::{
    self, Ask, ChatLine, Failure, Membership, Name, Plan, RoomCode, Seating, no_such_room, not_in_room,
};

const DEFAULT_RESULTS: i32 = 20;

pub struct Session {
    pub site: Arc<Site>,
    pub address: IpAddr,
    pub authorised: bool,
    pub room: Option<Membership>,
}

type Reply = Result<Message, Failure>;

impl Session {
    pub fn new(site: Arc<Site>, address: IpAddr) -> Self {
        Self { authorised: !site.info.password, site, address, room: None }
    }

    /// Takes a frame that could not be read too, since before `auth` that is refused like any other.
    pub async fn answer(&mut self, request: Result<Request, Refusal>) -> Reply {
        if !self.authorised && !matches!(request, Ok(Request::Info | Request::Auth(_))) {
            return Err(unauthorized("This server needs its password first.").into());
        }
        match request? {
            // A move is nearly all that is ever asked. The rest is boxed, to keep a move's future small.
            Request::Move(request) => {
                self.ask(Ask::Move { turn: request.turn, action: request.action }).await
            }
            other => Box::pin(self.answer_other(other)).await,
        }
    }

    async fn answer_other(&mut self, request: Request) -> Reply {
        let lobby = self.site.lobby.clone();
        let name = |name: Option<String>| Name::check(name.as_deref());
        match request {
            Request::Info => Ok(Message::Info(self.site.info.clone())),
            Request::Auth(auth) => self.auth(&auth.password).await,
            Request::Create(_)
            | Request::Join(_)
            | Request::Quick(_)
            | Request::Resume(_)
            | Request::Watch(_)
                if self.room.is_some() =>
            {
                Err(Refusal::new(ErrorCode::AlreadyInRoom, "You are in a room already; leave it first.")
                    .into())
            }
            Request::Create(create) => {
                let seating = lobby.create(Plan::check(&create)?, name(create.name)?, self.address).await?;
                Ok(self.sit(seating))
            }
            Request::Join(join) => {
                let name = name(join.name)?;
                let seating = lobby.join(self.find(&join.room).await?, &name).await?;
                Ok(self.sit(seating))
            }
            Request::Quick(quick) => {
                let seating = lobby.quick(quick.kind, name(quick.name)?, self.address).await?;
                Ok(self.sit(seating))
            }
            Request::Resume(resume) => self.resume(resume).await,
            Request::Watch(watch) => {
                self.room = Some(lobby.watch(self.find(&watch.room).await?).await?);
                Ok(Message::Ok)
            }
            Request::Start => self.ask(Ask::Start).await,
            Request::AddBot(add) => self.ask(Ask::AddBot(add.level.unwrap_or_default())).await,
            Request::Kick(kick) => self.ask(Ask::Kick(kick.seat)).await,
            Request::Rematch => self.ask(Ask::Rematch).await,
            Request::Chat(chat) => self.chat(&chat.text).await,
            Request::Leave => self.ask(Ask::Leave).await.inspect(|_| self.room = None),
            Request::List => {
                let mut list = Rooms::default();
                list.rooms = lobby.store.list(lobby.expiry()).await?;
                Ok(Message::Rooms(list))
            }
            Request::Results(results) => self.results(results).await,
            Request::Replay(replay) => self.replay(replay.result).await,
            Request::Leaderboard(wanted) => {
                let mut board = Leaderboard::default();
                board.rows = lobby.store.leaderboard(wanted.kind).await?;
                Ok(Message::Leaderboard(board))
            }
            Request::Ping => Ok(Message::Pong),
            _ => Err(super::parse::bad_message("This server does not know that request.").into()),
        }
    }

    async fn ask(&self, ask: Ask) -> Reply {
        self.room.as_ref().ok_or_else(not_in_room)?.ask(ask).await.map(|()| Message::Ok)
    }

    async fn chat(&self, text: &str) -> Reply {
        if !self.site.info.chat {
            return Err(Refusal::new(ErrorCode::ChatOff, "Chat is switched off on this server.").into());
        }
        let room = self.room.as_ref().ok_or_else(not_in_room)?;
        room.chat(ChatLine::check(text)?).await.map(|()| Message::Ok)
    }

    fn sit(&mut self, Seating { membership, code, seat, token }: Seating) -> Message {
        self.room = Some(membership);
        let mut seated = Seated::default();
        seated.link = format!("{}/r/{code}", self.site.info.public_url);
        (seated.room, seated.seat, seated.token) = (code.to_string(), seat, token);
        Message::Seated(seated)
    }

    async fn auth(&mut self, password: &Secret) -> Reply {
        let access = &self.site.access;
        if access.has_password() {
            let right = access.is_password(password);
            access.guesses.take_turn(self.address, right).await?;
            self.authorised = right;
        }
        if self.authorised { Ok(Message::Ok) } else { Err(unauthorized("The password is wrong.").into()) }
    }

    /// A public room's code is no secret, so nobody is kept out of one for what others have guessed.
    async fn find(&self, typed: &str) -> Result<RoomCode, Failure> {
        let code = RoomCode::parse(typed).ok_or_else(no_such_room)?;
        let public = self.site.lobby.store.is_public(code.as_str()).await?;
        if public != Some(true) {
            self.site.access.guesses.take_turn(self.address, public.is_some()).await?;
        }
        public.map(|_| code).ok_or_else(|| no_such_room().into())
    }

    /// A token cannot be found by timing, so the right one never waits; only a refusal does.
    async fn resume(&mut self, resume: request::Resume) -> Reply {
        let only_if_offline = resume.only_if_offline.unwrap_or(false);
        let code = RoomCode::parse(&resume.room).ok_or_else(no_such_room)?;
        let outcome = self.site.lobby.resume(code, resume.token, only_if_offline).await;
        if let Err(Failure::Refused(refusal)) = &outcome
            && matches!(refusal.code, ErrorCode::NoSuchRoom | ErrorCode::BadToken)
        {
            self.site.access.guesses.take_turn(self.address, false).await?;
        }
        Ok(self.sit(outcome?))
    }

    async fn results(&self, wanted: request::Results) -> Reply {
        let limit = within("limit", wanted.limit.unwrap_or(DEFAULT_RESULTS), 1..=100)?;
        let found = self.site.lobby.store.results(wanted.kind, limit, wanted.before).await?;
        let mut results = Results::default();
        results.results = found.ok_or_else(no_such_result)?;
        Ok(Message::Results(results))
    }

    async fn replay(&self, result: Uuid) -> Reply {
        let (mut replay, script) = self.site.lobby.store.replay(result).await?.ok_or_else(no_such_result)?;
        replay.views = room::views_of(&script).ok_or_else(|| {
            crate::notice::rarely!(%result, "a stored round is damaged and cannot be replayed");
            no_such_result()
        })?;
        Ok(Message::Replay(replay))
    }
}

pub fn unauthorized(message: &str) -> Refusal {
    Refusal::new(ErrorCode::Unauthorized, message)
}

fn no_such_result() -> Refusal {
    Refusal::new(ErrorCode::NoSuchResult, "There is no stored round with this id.")
}
