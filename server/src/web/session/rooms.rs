//! The requests that enter a room, or are made in one.

use parlor_protocol::request::{Create, Forfeit, Join, Quick, Resume};
use parlor_protocol::{ErrorCode, Lapse, Message, Refusal, Seated};

use super::state::{Reply, Session};
use crate::code::Code;
use crate::live::{Failure, Seating, Wish, already_in_group, no_such_room, not_in_group, not_in_room};
use crate::room::{Answers, Ask, Plan};
use crate::store::Named;
use crate::text::{ChatLine, Name};
use crate::token;

const MOST_AVOIDED: usize = 16;

impl Session {
    pub(super) async fn create(&mut self, create: Create) -> Reply {
        self.require_outside()?;
        let plan = Plan::check(&create, &self.site.services.material)?;
        let name = Name::check(create.name.as_deref())?;
        let seating = self.site.rooms.create(plan, name, token::fresh(), self.client()).await?;
        Ok(self.sit(seating))
    }

    pub(super) async fn join(&mut self, join: Join) -> Reply {
        self.require_outside()?;
        let (name, token) = (Name::check(join.name.as_deref())?, token::given_or_fresh(join.token)?);
        let seating = match self.look_up(&join.room, no_such_room).await? {
            (code, Named::Room { .. }) => self.site.rooms.join(code, name, token, self.client()).await?,
            (_, Named::Table) => {
                return Err(Refusal::new(ErrorCode::RoomFull, "A group's table has no free seats.").into());
            }
            (_, Named::Group) => return Err(is_a_group().into()),
        };
        Ok(self.sit(seating))
    }

    pub(super) async fn quick(&mut self, quick: Quick) -> Reply {
        self.require_outside()?;
        let (name, token) = (Name::check(quick.name.as_deref())?, token::given_or_fresh(quick.token)?);
        let avoid =
            quick.avoid.iter().flatten().take(MOST_AVOIDED).filter_map(|typed| Code::parse(typed)).collect();
        let wish = Wish { kind: quick.kind, name, token, language: quick.language, avoid };
        let seating = self.site.quick.seat(wish, self.client()).await?;
        Ok(self.sit(seating))
    }

    pub(super) async fn resume(&mut self, resume: Resume) -> Reply {
        self.require_outside()?;
        let code = Code::parse(&resume.room).ok_or_else(no_such_room)?;
        let only_if_offline = resume.only_if_offline == Some(true);
        let outcome = self.site.rooms.resume(code, resume.token, only_if_offline, self.client()).await;
        let seating = self.count_wrong_token(outcome).await?;
        Ok(self.sit(seating))
    }

    pub(super) async fn watch(&mut self, typed: &str) -> Reply {
        if let Some(group) = &self.group {
            match group.watch_table(Code::parse(typed).ok_or_else(no_such_room)?, self.wants_scenes).await {
                Err(Failure::Refused(Refusal { code: ErrorCode::NoSuchRoom, .. })) => {}
                table => {
                    let table = table?;
                    self.quit_room().await;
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
                self.room = Some(self.site.rooms.watch(code, self.client()).await?);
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
            let refusal =
                Refusal::new(ErrorCode::BadOptions, "`cause` must be `crash`, `illegal_move` or `timeout`.");
            return Err(refusal.with(|details| details.field = Some("cause".into())).into());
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

    /// The client has sent a Close frame, so no quick match is to wait for it to come back.
    pub async fn back_out(&mut self) {
        if let Some(room) = self.room.take() {
            room.back_out().await;
        }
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

    fn sit(&mut self, (room, token): Seating) -> Message {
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
