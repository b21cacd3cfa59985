//! Keeps a player from taking a second seat, or going back into a room that removed them.

use parlor_protocol::request::Secret;
use parlor_protocol::{ErrorCode, Refusal, Request};
use serde_json::{Value, json};
use uuid::Uuid;

use super::saved::{Role, SavedSeat, StateFolder};
use super::socket::Socket;
use crate::failure::Failure;

/// As many as a `quick` may name.
const MOST_AVOIDED: usize = 16;
/// The field that marks a request for [`come_back`], which a script's own requests do not go through.
pub(super) const MAY_COME_BACK: &str = "may_come_back";
const ONLINE: &str = "namesake_online";
const OFFLINE: &str = "namesake_offline";
const REMOVED_FROM: &str = "removed-from";

pub fn new_token() -> Secret {
    Secret(format!("{:032x}", rand::random::<u128>()))
}

/// A seat under another name is that of someone else who uses this computer.
fn kept(
    folder: Option<&StateFolder>,
    server: Uuid,
    name: Option<&str>,
) -> impl Iterator<Item = SavedSeat> + use<> {
    let mut seats = folder.map(StateFolder::idle_seats).unwrap_or_default();
    let lower = |name: Option<&str>| name.map(|name| name.trim().to_lowercase());
    seats.retain(|seat| {
        seat.server == server && (name.is_none() || lower(seat.name.as_deref()) == lower(name))
    });
    seats.into_iter()
}

/// Turns a `join` or `join_group` into the way back to a seat that this computer or the player already has.
///
/// The error says that the name is a member's, so that the player has to say whether they are that member.
pub(super) async fn come_back(
    request: &mut Value,
    socket: &mut Socket,
    server: Uuid,
    folder: Option<&StateFolder>,
) -> Result<(), Refusal> {
    let text = |field: &str| request[field].as_str().map(str::to_owned);
    let (code, name) = (text("room").or(text("group")).unwrap_or_default(), text("name"));
    let own = |seat: &SavedSeat| seat.room == code && seat.group != Some(Role::Leader);
    for seat in kept(folder, server, name.as_deref()).filter(own) {
        if seat.visit().trusts(socket).await {
            request["token"] = json!(seat.token);
            if seat.group.is_some() {
                *request = json!({ "type": "resume_group", "id": request["id"], "group": code, "token": seat.token });
            }
            return Ok(());
        }
    }
    if request["type"] == "join_group"
        && request["again"].is_null()
        && let Some(group) = socket.look_at_group(&code).await
    {
        // A closed group shows no names, and its leader will see whether this is one of them.
        request["again"] = group.closed.into();
        if let Some(member) =
            crate::group::named(&group, &name.unwrap_or_default()).filter(|member| member.claimed)
        {
            let cause = if member.online { ONLINE } else { OFFLINE };
            let refusal = Refusal::new(ErrorCode::BadName, "A member has this name.");
            return Err(refusal.cause(cause));
        }
    }
    Ok(())
}

/// If this is the error of [`come_back`]: the answer for one who cannot be asked. Whoever is online is someone else.
pub fn namesake(failure: &Failure) -> Option<bool> {
    let Failure::Refused(refusal) = failure else { return None };
    let cause = refusal.details.as_ref()?.cause.as_deref()?;
    [ONLINE, OFFLINE].contains(&cause).then_some(cause == OFFLINE)
}

/// Gives a `join` or `quick` a token, so that it can be sent twice, and a `quick` the rooms to stay out of.
pub fn complete(mut request: Request, server: Uuid, folder: Option<&StateFolder>) -> Value {
    match &mut request {
        Request::Join(join) => _ = join.token.get_or_insert_with(new_token),
        Request::JoinGroup(join) => _ = join.token.get_or_insert_with(new_token),
        Request::SignOutOthers(others) => _ = others.token.get_or_insert_with(new_token),
        Request::Quick(quick) => {
            let own = kept(folder, server, quick.name.as_deref())
                .filter(|seat| seat.kind == quick.kind)
                .map(|seat| seat.room);
            quick.avoid = Some(removed_from(folder).into_iter().chain(own).take(MOST_AVOIDED).collect());
            quick.token = Some(new_token());
        }
        _ => {}
    }
    let mut json = json!(request);
    if matches!(request, Request::Join(_) | Request::JoinGroup(_)) {
        json[MAY_COME_BACK] = true.into();
    }
    json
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
