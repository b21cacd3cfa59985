//! What a key or a click asks for.

use parlor_protocol::{Action, Request};

use super::dialog::Dialog;
use super::form::Purpose;
use super::records::Records;
use super::tasks::Task;
use crate::keyboard::Key;
use crate::net::SavedSeat;
use crate::plan::Entry;
use crate::scene::chess::Square;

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
    Tell(String),
    /// Asks first if that would end a game of other people's.
    Quit,
    QuitNow,

    OpenForm(Purpose),
    /// Goes to this row of the form, and changes its value by so many steps.
    Adjust(usize, i32),

    Start(Box<Task>),
    /// For the question that the task has asked.
    Answer(String),
    Forget(SavedSeat),
    /// Swaps the usual pictures and the gentle ones.
    SwapPicture,
    Records(Records),
    /// Saves the replay that is on show as PGN.
    SaveRound,
    ShowMistake,

    Send(Request),
    Move(Action),
    Pick(Action),
    /// Lifts the chessman on this square, or puts the lifted one there.
    Touch(Square),
    /// A key that names a move, or begins to.
    Name(char),
    ToggleChat,
    /// A key that was meant for a field that has gone.
    TypeOn,
    /// Shows the player their own secret, or hides it again.
    Peek,
    Leave,
    /// Any key of a member for whom nobody waits.
    Ready,
    /// A command as it is typed after a slash.
    Typed(String),
}

impl Command {
    pub fn start(task: Task) -> Self {
        Self::Start(Box::new(task))
    }

    pub fn enter(entry: Entry) -> Self {
        Self::start(Task::Enter(None, entry))
    }
}
