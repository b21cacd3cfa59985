//! Takes what a connection's room and group have for it, in the order in which it is to be sent.

use std::task::{Context, Poll};

use parlor_protocol::{Message, Removed};

use super::state::Session;
use crate::code::Code;
use crate::live::{End, Failure, Frame, InGroup, Parting, frame};

/// Whom waiting mail is for.
#[derive(PartialEq)]
pub enum Ready {
    Player,
    Onlooker,
}

impl Session {
    pub fn poll_mail(&self, cx: &Context<'_>) -> Poll<Ready> {
        match (&self.room, &self.group) {
            (Some(room), _) if room.outbox.poll_mail(cx).is_ready() => {
                Poll::Ready(if room.seat.is_some() { Ready::Player } else { Ready::Onlooker })
            }
            (_, Some(group)) => group.outbox.poll_mail(cx).map(|()| Ready::Onlooker),
            _ => Poll::Pending,
        }
    }

    /// It fails only as `Unsure`.
    pub async fn take_mail(&mut self, frames: &mut Vec<Frame>) -> Result<(), Failure> {
        match self.group.clone() {
            Some(group) => Box::pin(self.take_group_mail(group, frames)).await,
            None => self.take_room_mail(frames),
        }
    }

    async fn take_group_mail(&mut self, group: InGroup, frames: &mut Vec<Frame>) -> Result<(), Failure> {
        let mut mail = group.outbox.take();
        frames.extend(mail.entered.take().map(|entered| frame(&self.note_entered(*entered), 256)));
        if let Some(end) = mail.end {
            // A request that crossed with the news may have put the connection back.
            self.hang_up().await;
            frames.push(removed(end, Some(group.code()))?);
        } else if mail.new_table {
            // The last table's end is still shown. That it has closed is not, since the next one replaces it.
            frames.extend(self.room.as_ref().and_then(|table| table.outbox.take().snapshot));
            self.quit_room(Parting::Broken).await;
            self.room = group.sit_down(self.wants_scenes).await;
            frames.extend(mail.take_snapshot());
            self.take_room_mail(frames)?;
        } else {
            self.take_room_mail(frames)?;
            frames.extend(mail.take_snapshot());
        }
        Ok(())
    }

    fn take_room_mail(&mut self, frames: &mut Vec<Frame>) -> Result<(), Failure> {
        let Some(mail) = self.room.as_ref().map(|room| room.outbox.take()) else { return Ok(()) };
        frames.extend(mail.snapshot.into_iter().chain(mail.chat));
        if let Some(end) = mail.end {
            self.room = None;
            frames.push(removed(end, None)?);
        }
        Ok(())
    }
}

fn removed(end: End, group: Option<Code>) -> Result<Frame, Failure> {
    let End::Removed(reason) = end else { return Err(Failure::Unsure) };
    Ok(frame(&Message::Removed(Removed { reason, group: group.map(Into::into) }), 64))
}
