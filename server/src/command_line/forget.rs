//! `parlor-server forget NAME`: takes a name out of the store, and says what it found.

use std::io::Write;

use super::data::count;
use super::flags::Flags;
use crate::code::Code;
use crate::store;

pub fn run(flags: &Flags, name: &str, group: Option<&str>) -> Result<(), String> {
    let folder = flags.folder()?.ok_or("A server with --memory stores no names.")?;
    let code = |text| Code::parse(text).ok_or_else(|| format!("--group takes a group's code, not {text:?}."));
    let group = group.map(code).transpose()?;
    let found = store::forget(&folder, name, group).map_err(|error| error.to_string())?;
    let report = match group {
        Some(group) if found.groups.iter().all(|(code, _)| *code != group) => {
            return Err(format!(
                "No group {group} has the name {name:?}. Without --group, this lists those that do."
            ));
        }
        Some(group) if found.server_runs => {
            return Err(format!(
                "{name:?} is still in the group {group}: remove the member on the leader's page, or stop the \
                 server and run this again."
            ));
        }
        Some(group) => format!("Took {name:?} out of the group {group}."),
        None => {
            let (rounds, boards) = (count(found.rounds, "past round"), count(found.standings, "leaderboard"));
            let rooms = count(found.open_rooms, "open room");
            let rooms = match (found.server_runs, found.open_rooms) {
                (false, _) => format!(", {rooms}."),
                (true, 0) => ".".into(),
                (true, _) => format!(
                    ". It is still in {rooms} of the running server: stop the server and run this again."
                ),
            };
            format!("Took {name:?} out of {rounds}, {boards}{rooms}{}", listed(&found.groups))
        }
    };
    let _ = writeln!(std::io::stdout(), "{report}");
    Ok(())
}

fn listed(groups: &[(Code, Option<String>)]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let row =
        |(code, title): &(Code, Option<String>)| format!("\n  {code}  {}", title.as_deref().unwrap_or(""));
    let rows: String = groups.iter().map(row).collect();
    format!("\nThese groups have the name, and keep it. To take it out of one, add --group CODE.{rows}")
}
