//! The entries that wait for the leader: how she sees them, and which of them a command means.

use parlor_protocol::group::{Doubt, Snapshot, Waiting};

use crate::text::t;

fn is_flood(entry: &Waiting) -> bool {
    entry.doubt == Some(Doubt::Flood)
}

fn line(entry: &Waiting) -> String {
    let key = match (entry.doubt, entry.member) {
        (Some(Doubt::Online), _) => "group.entry.online",
        (Some(Doubt::Twice), _) => "group.entry.twice",
        (_, Some(_)) => "group.entry.member",
        (_, None) => "group.entry.new",
    };
    format!("  {}  {}", entry.mark, t!(key, name = entry.name))
}

/// A flood takes one line, so that it buries nothing.
pub fn lines(group: &Snapshot) -> Vec<String> {
    let (flood, single): (Vec<_>, Vec<_>) = group.waiting.iter().partition(|entry| is_flood(entry));
    let mut lines = Vec::from_iter((!group.waiting.is_empty()).then(|| t!("group.entries")));
    lines.extend(single.into_iter().map(line));
    let names: Vec<_> = flood.iter().take(3).map(|entry| entry.name.as_str()).collect();
    let folded = || format!("  {}", t!("group.entry.flood", count = flood.len(), names = names.join(", ")));
    lines.extend((!flood.is_empty()).then(folded));
    lines
}

/// The [`lines`] that are new, under their heading.
pub fn news(before: &Snapshot, now: &Snapshot) -> Vec<String> {
    let (mut fresh, flooded) = (now.clone(), before.waiting.iter().any(is_flood));
    fresh.waiting.retain(|entry| !(before.waiting.contains(entry) || flooded && is_flood(entry)));
    lines(&fresh)
}

/// Nothing means those without a doubt, and `flood` and `all` what they say. Otherwise these are marks or names.
pub fn pick(group: &Snapshot, wanted: &[&str]) -> Result<Vec<u32>, String> {
    let those = |fits: &dyn Fn(&Waiting) -> bool| -> Vec<u32> {
        group.waiting.iter().filter(|entry| fits(entry)).map(|entry| entry.request).collect()
    };
    let one = |word: &&str| {
        let fits = |entry: &Waiting| {
            [&entry.mark, &entry.name].iter().any(|own| own.to_lowercase() == word.to_lowercase())
        };
        match those(&fits)[..] {
            [only] => Ok(only),
            _ => Err(t!("group.which_entry", name = word)),
        }
    };
    let picked = match wanted {
        [] => those(&|entry| entry.doubt.is_none()),
        ["flood"] => those(&is_flood),
        ["all"] => those(&|_| true),
        words => words.iter().map(one).collect::<Result<_, _>>()?,
    };
    if picked.is_empty() { Err(t!("group.no_entries")) } else { Ok(picked) }
}
