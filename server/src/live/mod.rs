//! What runs rooms and groups: their locks and alarms, store-then-show, and the connections' outboxes.

mod bots;
mod capacity;
mod clock;
mod failure;
mod group;
mod groups;
mod handle;
mod opening;
mod outbox;
mod queue;
mod quick;
mod registry;
mod reviews;
mod room;
mod rooms;
mod scripts;
mod services;
mod studio;
mod sweeper;
mod trial;

pub use failure::{Failure, already_in_group, no_such_group, no_such_room, not_in_group, not_in_room};
pub use groups::{Groups, InGroup};
pub use outbox::{End, Frame, frame};
pub use quick::{QuickMatch, Wish};
pub use room::{Entry, Parting};
pub use rooms::{Client, InRoom, Rooms};
pub use scripts::{Scripts, no_such_script};
pub use services::{Services, Settings};
pub use studio::Studio;
pub use sweeper::sweep;
pub use trial::Trial;
