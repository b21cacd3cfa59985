//! The requests that enter a room, or are made in one.

use parlor_protocol::request::{Create, Forfeit, Join, Quick, Resume, Secret};
use parlor_protocol::{ErrorCode, Lapse, Message, Refusal, Seated};

use super::state::{Reply, Session};
use crate::code::Code;
use crate::live::{
    Entry, Failure, InRoom, Parting, Wish, already_in_group, no_such_room, not_in_group, not_in_room,
};
use crate::range::bad_option;
use crate::room::{Answers, Ask, Plan};
use crate::store::Named;
use crate::text::{ChatLine, Name};
use crate::token::{self, TokenHash};

const MOST_AVOIDED: usize = 16;

impl Session {
    pub(super) async fn create(&mut self, mut create: Create) -> Reply {
        self.require_outside()?;
        create.game = self.site.services.complete(create.game).await?;
        let plan = Plan::check(&create, &self.site.services.material)?;
        let (name, token) = (Name::check(create.name.as_deref())?, token::fresh());
        let seating = self.site.rooms.create(plan, name, TokenHash::of(&token), self.client()).await?;
        Ok(self.sit(seating, token))
    }

    pub(super) async fn join(&mut self, join: Join) -> Reply {
        self.require_outside()?;
        let (name, token) = (Name::check(join.name.as_deref())?, token::given_or_fresh(join.token)?);
        let entry = Entry::Join { human: TokenHash::of(&token), name, by_quick_match: false };
        let seating = match self.look_up(&join.room, no_such_room).await? {
            (code, Named::Room { .. }) => self.site.rooms.enter(code, entry, self.client()).await?,
            (_, Named::Table) => {
                return Err(Refusal::new(ErrorCode::RoomFull, "A group's table has no free seats.").into());
            }
            (_, Named::Group) => return Err(is_a_group().into()),
        };
        Ok(self.sit(seating, token))
    }

    pub(super) async fn quick(&mut self, quick: Quick) -> Reply {
        self.require_outside()?;
        let (name, token) = (Name::check(quick.name.as_deref())?, token::given_or_fresh(quick.token)?);
        let avoid =
            quick.avoid.iter().flatten().take(MOST_AVOIDED).filter_map(|typed| Code::parse(typed)).collect();
        let wish =
            Wish { kind: quick.kind, name, human: TokenHash::of(&token), language: quick.language, avoid };
        let seating = self.site.quick.seat(wish, self.client()).await?;
        Ok(self.sit(seating, token))
    }

    pub(super) async fn resume(&mut self, resume: Resume) -> Reply {
        self.require_outside()?;
        let code = Code::parse(&resume.room).ok_or_else(no_such_room)?;
        let (human, only_if_offline) = (TokenHash::of(&resume.token), resume.only_if_offline == Some(true));
        let entry = Entry::Resume { human, only_if_offline };
        let outcome = self.site.rooms.enter(code, entry, self.client()).await;
        let seating = self.count_wrong_token(outcome).await?;
        Ok(self.sit(seating, resume.token))
    }

    pub(super) async fn watch(&mut self, typed: &str) -> Reply {
        if let Some(group) = &self.group {
            match group.watch_table(Code::parse(typed).ok_or_else(no_such_room)?, self.wants_scenes).await {
                Err(Failure::Refused(Refusal { code: ErrorCode::NoSuchRoom, .. })) => {}
                table => {
                    let table = table?;
                    self.quit_room(Parting::Broken).await;
                    self.room = Some(table);
                    return Ok(Message::Ok);
                }
            }
        } else {
            self.require_outside()?;
        }
        match self.look_up(typed, no_such_room).await? {
            (_, Named::Table) => return Err(not_in_group().into()),
            (_, Named::Group) => return Err(is_a_group().into()),
            (code, Named::Room { .. }) => {
                self.require_outside()?;
                self.room = Some(self.site.rooms.enter(code, Entry::Watch, self.client()).await?);
            }
        }
        Ok(Message::Ok)
    }

    pub(super) async fn ask(&mut self, ask: Ask) -> Reply {
        let answer = self.room.as_ref().ok_or_else(not_in_room)?.ask(ask).await;
        self.was_free = answer.is_free;
        answer.outcome.map(|()| Message::Ok)
    }

    pub(super) async fn forfeit(&mut self, Forfeit { turn, cause, room }: Forfeit) -> Reply {
        let cause = cause.unwrap_or(Lapse::Crash);
        if !matches!(cause, Lapse::Crash | Lapse::IllegalMove | Lapse::Timeout) {
            return Err(bad_option("cause", "`cause` must be `crash`, `illegal_move` or `timeout`.").into());
        }
        self.ask(Ask::Forfeit(Answers { turn, room }, cause)).await
    }

    pub(super) async fn chat(&self, text: &str) -> Reply {
        if !self.site.services.settings.chat {
            return Err(Refusal::new(ErrorCode::ChatOff, "Chat is switched off on this server.").into());
        }
        let room = self.room.as_ref().ok_or_else(not_in_room)?;
        room.chat(ChatLine::check(text)?).await.map(|()| Message::Ok)
    }

    pub(super) fn require_outside(&self) -> Result<(), Refusal> {
        match (&self.group, &self.room) {
            (Some(_), _) => Err(already_in_group()),
            (_, Some(_)) => {
                Err(Refusal::new(ErrorCode::AlreadyInRoom, "You are in a room already; leave it first."))
            }
            (None, None) => Ok(()),
        }
    }

    fn sit(&mut self, room: InRoom, token: Secret) -> Message {
        let link = format!("{}/r/{}", self.site.public_url(), room.code());
        let seated = Seated { room: room.code().into(), seat: room.seat.unwrap_or_default(), token, link };
        self.room = Some(room);
        Message::Seated(seated)
    }
}

fn is_a_group() -> Refusal {
    let message = "This is a group's code. Enter it with `join_group` or `watch_group`.";
    Refusal::new(ErrorCode::IsAGroup, message)
}
