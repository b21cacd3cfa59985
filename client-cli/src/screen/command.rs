//! What a key or a click asks for.

use parlor_protocol::{Action, Request, ResultRow, request};

use super::dialog::Dialog;
use super::form::{Purpose, Row};
use super::records::Records;
use crate::failure::Failure;
use crate::keyboard::Key;
use crate::net::{SavedSeat, Target};
use crate::plan::Entry;

#[derive(Debug, Clone, PartialEq)]
pub enum Command {
    /// Moves the cursor down by so many rows, or up.
    Down(i32),
    /// Moves the cursor right by so many steps, or left.
    Right(i32),
    Confirm,
    Back,
    /// Changes the text that is being typed.
    Edit(Key),
    Open(Dialog),
    Redraw,
    Fail(Failure),
    /// Asks first if that would end a game of other people's.
    Quit,
    QuitNow,

    OpenForm(Purpose),
    Adjust(Row, i32),
    Submit,

    Connect(Target, Option<Entry>),
    Enter(Entry),

    Forget(SavedSeat),
    /// Swaps the usual pictures and the gentle ones.
    SwapPicture,
    Records(Records),

    Send(Request),
    Move(Action),
    Pick(Action),
    /// A key that names a move, or begins to.
    Name(char),
    ToggleChat,
    /// A key that was meant for a field that has gone.
    TypeOn,
    /// Shows the player their own secret, or hides it again.
    Peek,

    Leave,

    HostGroup,
    /// A command as it is typed after a slash.
    Typed(String),
}

impl Command {
    pub fn replay(round: &ResultRow) -> Self {
        Self::Send(Request::Replay(request::Replay { result: round.result }))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Question {
    Name,
    Invitation,
    Server,
    Password(Box<Attempt>),
    /// The player's name in the group with this code.
    Member(String),
    /// What follows this verb of a group's; with none, a whole command.
    Command(&'static str),
}

/// A try at connecting.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub target: Target,
    pub then: Option<Entry>,
    /// Made by the home screen itself, so that a failure is no news.
    pub automatic: bool,
}
