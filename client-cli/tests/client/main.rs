//! The built `parlor`, through pipes and a pseudo-terminal, against a real server and a false one.

#![allow(clippy::unwrap_used)]

#[cfg(unix)]
mod asking_the_leader;
mod bot;
mod catalogue;
mod chess;
mod club;
mod coming_back;
mod computer;
mod false_server;
mod four_in_a_row;
mod full_screen;
mod groups;
mod hostile;
mod line_mode;
mod local_and_host;
mod new_address;
mod offers;
mod one_seat;
mod pipe;
mod pty;
mod python;
mod quiz;
mod refusals;
mod scripts;
mod server;

/// How long a test waits for something that should happen at once, on a machine that may be busy.
const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);
