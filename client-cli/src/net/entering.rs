//! Keeps a player from taking a second seat, or going back into a room that removed them.

use parlor_protocol::Request;
use parlor_protocol::request::Secret;
use uuid::Uuid;

use super::saved::{SavedSeat, StateFolder};

/// As many as a `quick` may name.
const MOST_AVOIDED: usize = 16;
const REMOVED_FROM: &str = "removed-from";

pub fn new_token() -> Secret {
    Secret(format!("{:032x}", rand::random::<u128>()))
}

/// Gives a `join` or `quick` a token, so that it can be sent twice, and a `quick` the rooms to stay out of.
pub fn complete(mut request: Request, server: Uuid, folder: Option<&StateFolder>) -> Request {
    match &mut request {
        Request::Join(join) => _ = join.token.get_or_insert_with(new_token),
        Request::JoinGroup(join) => _ = join.token.get_or_insert_with(new_token),
        Request::SignOutOthers(others) => _ = others.token.get_or_insert_with(new_token),
        Request::Quick(quick) => {
            let is_own = |seat: &SavedSeat| {
                seat.server == server && seat.kind == quick.kind && seat.is_of(quick.name.as_deref())
            };
            let own = folder.iter().flat_map(|folder| folder.seats(false)).filter(is_own);
            let own = own.map(|seat| seat.room);
            quick.avoid = Some(removed_from(folder).into_iter().chain(own).take(MOST_AVOIDED).collect());
            quick.token = Some(new_token());
        }
        _ => {}
    }
    request
}

/// The newest first.
fn removed_from(folder: Option<&StateFolder>) -> Vec<String> {
    let codes = folder.and_then(|folder| folder.read(REMOVED_FROM)).unwrap_or_default();
    let is_code = |line: &&str| line.len() == 6 && line.chars().all(|c| c.is_ascii_alphanumeric());
    codes.lines().filter(is_code).take(MOST_AVOIDED / 2).map(str::to_owned).collect()
}

pub fn note_removal(folder: Option<&StateFolder>, room: &str) {
    let rooms = [vec![room.to_owned()], removed_from(folder)].concat();
    // Without the note, the host may have to remove the player once more.
    let _ = folder.map(|folder| folder.write(REMOVED_FROM, &rooms.join("\n")));
}
