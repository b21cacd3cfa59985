//! What a key or a click asks for.

use parlor_protocol::{Action, Kind, Request};

use crate::scene::Press;
use uuid::Uuid;

use super::form::{Purpose, Row};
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
    Help(Kind),
    Redraw,
    Fail(Failure),
    /// Asks first if that would end a game of other people's.
    Quit,
    QuitNow,

    OpenForm(Purpose),
    Adjust(Row, i32),
    Submit,
    Ask(Question),
    AskQuick,
    Connect(Target, Option<Entry>),
    Enter(Entry),
    AskForget(SavedSeat),
    Forget(SavedSeat),
    /// Swaps the gallows and the flower.
    SwapPicture,
    /// The past rounds, narrowed as they were last time.
    PastRounds,
    Leaderboards,
    Leaderboard(Kind),
    Results(Option<Kind>),
    Replay(Uuid),

    Send(Request),
    Move(Action),
    /// Picks the legal move with this index.
    Pick(usize),
    ToggleChat,
    /// A key that was meant for a field that has gone.
    TypeOn,
    /// Shows the player their own secret, or hides it again.
    Peek,
    AskKick,
    Leave,

    NewGroup,
    /// One of [`crate::group::commands`], as it would be typed.
    Group(String),
    /// Asks for a contest's format, or for its game once the format is known.
    AskContest(Option<&'static str>),
    AskEnd,
    GroupHelp,
    ToTable,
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
    Group(&'static str),
}

/// A try at connecting.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub target: Target,
    pub then: Option<Entry>,
    /// Made by the home screen itself, so that a failure is no news.
    pub automatic: bool,
}

impl From<Press> for Command {
    fn from(press: Press) -> Self {
        match press {
            Press::Move(action) => Command::Move(action),
            Press::Pick(index) => Command::Pick(index),
        }
    }
}
