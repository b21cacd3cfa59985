//! `parlor-server forget NAME`: takes a name out of the store, and says what it found.

use std::io::Write;

use super::flags::Flags;
use crate::{room, store};

pub fn run(flags: &Flags, name: &str) -> Result<(), String> {
    let folder = flags.folder()?.ok_or("A server with --memory stores no names.")?;
    let found = store::forget(&folder, name, room::without_name).map_err(|error| error.to_string())?;
    let left_in_rooms = found.server_runs && found.open_rooms > 0;
    let mut places = vec![count(found.rounds, "past round"), count(found.standings, "leaderboard")];
    places.extend((!found.server_runs).then(|| count(found.open_rooms, "open room")));
    let mut report = format!("Took {name:?} out of {}.", places.join(", "));
    if left_in_rooms {
        report += &format!(
            " It is still in {} of the running server: stop the server and run this again.",
            count(found.open_rooms, "open room")
        );
    }
    let _ = writeln!(std::io::stdout(), "{report}");
    Ok(())
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
