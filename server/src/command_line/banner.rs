//! What the server prints when it has started.

use std::io::Write;

use crate::{Config, Server};

pub fn print(server: &Server, _config: &Config) {
    let _ = writeln!(std::io::stdout(), "listening on http://{}", server.local_addr());
}
