//! A group's word lists. This is a stored format.

use std::collections::{HashMap, HashSet};

use parlor_games::words::{Entry, Playable, checked_entry};
use parlor_protocol::Refusal;
use parlor_protocol::group::ListRow;
use parlor_protocol::request::{OpenList, SetWords, StartContest};
use serde::{Deserialize, Serialize};

use crate::range::bad_option;
use crate::text;

const MOST_LISTS: usize = 100;
pub const MOST_ENTRIES: usize = 2000;
/// Every question is compared with every entry.
pub const MOST_IN_A_RACE: usize = 5000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct List {
    /// The part of the group that it is stored as.
    pub part: u32,
    title: String,
    pub entries: Vec<Entry>,
    /// Whether the members may practise it.
    pub open: bool,
    /// A list that was set later has a higher one.
    age: u32,
    with_clue: u32,
    playable: u32,
}

impl List {
    /// The one list of format 2.
    pub fn untitled(entries: Vec<Entry>) -> Self {
        Self { part: 1, ..Self::default() }.with(entries)
    }

    fn with(self, entries: Vec<Entry>) -> Self {
        let with_clue = entries.iter().filter(|entry| entry.clue.is_some()).count() as u32;
        Self { with_clue, playable: Playable::among(&entries).len() as u32, entries, ..self }
    }
}

/// The one that was set last comes last.
#[derive(Default)]
pub struct Lists(Vec<List>);

impl Lists {
    pub fn all(&self) -> &[List] {
        &self.0
    }

    pub fn put(&mut self, list: List) {
        self.0.retain(|other| other.part != list.part);
        self.0.extend(Some(list).filter(|list| !list.entries.is_empty()));
        self.0.sort_by_key(|list| list.age);
    }

    pub fn rows(&self) -> Vec<ListRow> {
        let row = |list @ &List { open, with_clue, playable, .. }: &List| ListRow {
            title: list.title.clone(),
            entries: list.entries.len() as u32,
            with_clue,
            playable,
            open,
        };
        self.0.iter().rev().map(row).collect()
    }

    /// The list with this title, or an empty one.
    pub fn get(&self, title: Option<&str>) -> Result<List, Refusal> {
        let title = text::title(title.unwrap_or_default()).map_err(|refusal| refusal.field("list"))?;
        let title = title.unwrap_or_default();
        let part = (1..).find(|&part| self.0.iter().all(|list| list.part != part)).unwrap_or(1);
        let found = self.0.iter().find(|list| list.title == title).cloned();
        Ok(found.unwrap_or(List { part, title, ..List::default() }))
    }

    fn existing(&self, title: Option<&str>, field: &str) -> Result<List, Refusal> {
        let missing = || bad_option(field, "The group has no list with this title.").cause("no_such_list");
        Some(self.get(title)?).filter(|list| !list.entries.is_empty()).ok_or_else(missing)
    }

    pub fn set(&self, set: &SetWords) -> Result<List, Refusal> {
        let mut list = self.get(set.list.as_deref())?;
        if list.part as usize > MOST_LISTS && !set.words.is_empty() {
            let refusal = too_many("list", "lists", MOST_LISTS, "A group keeps");
            return Err(refusal.cause("too_many_lists"));
        }
        let before = if set.append == Some(true) { std::mem::take(&mut list.entries) } else { Vec::new() };
        let entries = different(before.into_iter().chain(self.checked(&set.words)?));
        if entries.len() > MOST_ENTRIES {
            return Err(too_many("words", "words", MOST_ENTRIES, "A list holds"));
        } else if entries.is_empty() {
            return Ok(List { part: list.part, ..List::default() });
        }
        Ok(List { age: self.0.last().map_or(0, |last| last.age.saturating_add(1)), ..list }.with(entries))
    }

    pub fn open(&self, wanted: &OpenList) -> Result<List, Refusal> {
        Ok(List { open: wanted.open, ..self.existing(wanted.list.as_deref(), "list")? })
    }

    /// None, if the group has no list.
    pub fn for_race(&self, start: &StartContest) -> Result<Vec<Entry>, Refusal> {
        let mut entries = self.checked(start.words.as_deref().unwrap_or_default())?;
        let titles: HashSet<_> = start.lists.iter().flatten().filter(|_| entries.is_empty()).collect();
        if entries.is_empty() && titles.is_empty() {
            entries.extend(self.0.last().into_iter().flat_map(|list| list.entries.clone()));
        }
        for title in titles {
            entries.extend(self.existing(Some(title), "lists")?.entries);
            if entries.len() > MOST_IN_A_RACE {
                return Err(too_many("lists", "words", MOST_IN_A_RACE, "The lists of a race hold"));
            }
        }
        Ok(different(entries.into_iter()))
    }

    /// Each with the answers that have been accepted for it, so that pasting a list again loses none of those.
    pub fn checked(&self, given: &[Entry]) -> Result<Vec<Entry>, Refusal> {
        let has_learnt = |entry: &Entry| !(entry.also.is_empty() && entry.clue_also.is_empty());
        let learnt = self.0.iter().flat_map(|list| &list.entries).filter(|entry| has_learnt(entry));
        let learnt: HashMap<_, _> = learnt.map(|entry| ((&entry.word, &entry.clue), entry)).collect();
        let check = |(entry, index)| {
            let entry = checked_entry(entry).map_err(|refusal| refusal.with(|it| it.index = Some(index)))?;
            let known = learnt.get(&(&entry.word, &entry.clue)).filter(|_| !has_learnt(&entry));
            Ok(known.map(|&known| known.clone()).unwrap_or(entry))
        };
        given.iter().zip(0..).map(check).collect()
    }
}

pub fn different(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut seen = HashSet::new();
    entries.filter(|entry| seen.insert((entry.word.clone(), entry.clue.clone()))).collect()
}

fn too_many(field: &str, things: &str, most: usize, subject: &str) -> Refusal {
    bad_option(field, format!("{subject} at most {most} {things}.")).with(|it| it.max = most.try_into().ok())
}
