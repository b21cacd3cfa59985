//! A self-hosted server for turn-based games, for a family, a club or a class.
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut config = parlor_server::Config::default();
//! config.listen = Some("127.0.0.1:0".parse()?);
//! let server = parlor_server::Server::bind(config).await?;
//! assert_ne!(server.local_addr().port(), 0);
//! server.run(async { /* until this future ends */ }).await;
//! # Ok(())
//! # }
//! ```

mod awake;
mod code;
mod command_line;
mod config;
mod group;
mod lan;
mod live;
mod metrics;
mod notice;
mod own_words;
mod range;
mod room;
mod script;
mod server;
mod store;
mod stored;
mod text;
mod time;
mod token;
mod web;
mod word_list;
mod wording;

/// The `parlor-server` program. It is public only so that the binary can call it.
#[doc(hidden)]
pub use command_line::main;
/// For a program that takes the server's variables too.
#[doc(hidden)]
pub use command_line::without_empty_variables;
pub use config::Config;
/// For the terminal client, which sends a file to a server.
#[doc(hidden)]
pub use script::read_file as read_script;
pub use server::{Server, StartError};
/// For the terminal client, which sends a file's words to a group.
#[doc(hidden)]
pub use word_list::open as open_word_list;
pub use word_list::{Skipped, WordChoices, WordList};
pub use wording::set_language;

/// A server runs scripts by starting its own program again, unless [`Config::worker`] names another. So a program
/// that holds a server calls this first, and exits with the code if there is one.
pub fn work_if_asked() -> Option<std::process::ExitCode> {
    (std::env::args_os().nth(1)? == parlor_python::WORKER_FLAG).then(parlor_python::work)
}
