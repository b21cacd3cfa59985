//! What a room or a group has for one connection. Putting something in never waits, and its size is bounded.

use std::collections::VecDeque;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;
use parlor_protocol::Removal;
use parlor_protocol::group::Entered;
use serde::Serialize;

/// A viewer who is this many lines behind loses the oldest.
const CHAT_BACKLOG: usize = 256;

/// A serialised message, cheap to share among viewers.
pub type Frame = tungstenite::Utf8Bytes;

pub fn frame(message: &impl Serialize, expected_size: usize) -> Frame {
    let mut json = Vec::with_capacity(expected_size);
    // The wire types have string keys only, which is all that could make this fail.
    let _ = serde_json::to_writer(&mut json, message);
    String::from_utf8(json).unwrap_or_default().into()
}

/// Why a connection is no longer in its room or group.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum End {
    Removed(Removal),
    /// It cannot tell whether its last change was stored, so its clients must start over.
    Unsure,
}

#[derive(Default)]
pub struct Mail {
    /// Only the newest is kept.
    pub snapshot: Option<Frame>,
    /// For a snapshot that many share: an object with the fields that are this viewer's own.
    pub own_part: Option<Frame>,
    pub chat: VecDeque<Frame>,
    /// The connection has been given a group's lead.
    pub entered: Option<Box<Entered>>,
    /// The member's table has changed, so the connection must ask the group for it.
    pub new_table: bool,
    pub end: Option<End>,
}

impl Mail {
    pub fn add_chat(&mut self, line: Frame) {
        if self.chat.len() == CHAT_BACKLOG {
            self.chat.pop_front();
        }
        self.chat.push_back(line);
    }

    /// The copy is made only here, so that a large group's update is spread over its connections' turns.
    pub fn take_snapshot(&mut self) -> Option<Frame> {
        let shared = self.snapshot.take()?;
        let Some(own) = self.own_part.take() else { return Some(shared) };
        Some([shared.strip_suffix('}')?, own.strip_prefix('{')?].join(",").into())
    }

    fn is_empty(&self) -> bool {
        let Self { snapshot, own_part: _, chat, entered, new_table, end } = self;
        snapshot.is_none() && chat.is_empty() && entered.is_none() && !new_table && end.is_none()
    }
}

#[derive(Default)]
pub struct Outbox(Mutex<(Mail, Option<Waker>)>);

impl Outbox {
    pub fn put(&self, fill: impl FnOnce(&mut Mail)) {
        let (mail, waker) = &mut *self.0.lock();
        fill(mail);
        waker.take().into_iter().for_each(Waker::wake);
    }

    pub fn has_snapshot(&self) -> bool {
        self.0.lock().0.snapshot.is_some()
    }

    pub fn take(&self) -> Mail {
        std::mem::take(&mut self.0.lock().0)
    }

    /// Ready when there is something to take.
    pub fn poll_mail(&self, cx: &Context<'_>) -> Poll<()> {
        let (mail, waker) = &mut *self.0.lock();
        if !mail.is_empty() {
            return Poll::Ready(());
        }
        waker.get_or_insert_with(|| cx.waker().clone());
        Poll::Pending
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_viewer_who_never_reads_holds_a_bounded_number_of_chat_lines() {
        let outbox = Outbox::default();
        for n in 0..1000 {
            outbox.put(|mail| mail.add_chat(n.to_string().into()));
        }
        let chat = outbox.take().chat;
        assert_eq!((chat.len(), chat[255].as_str()), (256, "999"));
    }
}
