//! A group's word lists: how the leader sees them, and which of them a command means.

use parlor_protocol::group::{ListRow, Snapshot};

use crate::text::t;

/// The list without a title needs something that can be seen and typed.
pub fn title(list: &ListRow) -> &str {
    if list.title.is_empty() { "-" } else { &list.title }
}

pub fn line(list: &ListRow) -> String {
    let ListRow { entries, with_clue, playable, .. } = list;
    let line = t!("lists.row", title = title(list), count = entries, clues = with_clue, playable = playable);
    if list.open { format!("{line} · {}", t!("lists.open")) } else { line }
}

pub fn lines(group: &Snapshot) -> Vec<String> {
    let heading = (!group.lists.is_empty()).then(|| t!("lists.heading"));
    heading.into_iter().chain(group.lists.iter().map(|list| format!("  {}", line(list)))).collect()
}

/// The title as the server has it. The error is a sentence.
pub fn find<'a>(group: &'a Snapshot, typed: &str) -> Result<&'a str, String> {
    let (typed, lists) = (typed.trim_matches(['"', ' ']), || group.lists.iter());
    let alike = || lists().find(|list| title(list).to_lowercase() == typed.to_lowercase());
    let found = lists().find(|list| list.title == typed).or_else(alike);
    found.map(|list| list.title.as_str()).ok_or_else(|| t!("lists.unknown", title = typed))
}
