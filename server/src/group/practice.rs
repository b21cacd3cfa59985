//! A member's table for practice: what it asks, and in which order.

use std::collections::HashMap;

use parlor_games::quiz::{self, Pool, Quiz};
use parlor_games::words::Entry;
use parlor_games::{Context, Options, Rules};
use parlor_protocol::{ErrorCode, MemberId, Object, Refusal, Setup};
use rand::Rng;
use rand::seq::SliceRandom;

use super::lists::{MOST_IN_A_RACE, different};
use super::machine::Group;
use super::memory::Memory;
use super::record::Change;
use crate::code::Code;
use crate::room::{Conditions, Holder, PRACTICE, Presence, Race, Sitter, State, TableTerms};
use crate::text::Name;
use crate::time::wall_time;

/// More than anyone does at one sitting. After these it begins again.
const MOST_QUESTIONS: usize = 300;

/// All that the table needs of the group. It owns that, since the questions are made on another thread.
pub struct Practice {
    group: Code,
    pub member: MemberId,
    name: Option<String>,
    open: Vec<Entry>,
    /// Of all lists: they have the synonyms, and the answers that the leader has accepted.
    listed: Vec<Entry>,
}

impl Group {
    /// Progress and practice hold solutions.
    pub fn check_no_race(&self) -> Result<(), Refusal> {
        match self.under_way().filter(|contest| contest.is_race()) {
            Some(_) => Err(Refusal::new(ErrorCode::WrongStatus, "A race is under way.").cause("race")),
            None => Ok(()),
        }
    }

    pub fn practice(&self, member: MemberId, rng: &mut impl Rng) -> Result<Practice, Refusal> {
        self.check_no_race()?;
        self.check_not_playing(member)?;
        let lists = || self.lists.all().iter().rev();
        let open = lists().filter(|list| list.open).flat_map(|list| &list.entries);
        let mut open: Vec<_> = open.filter(|entry| entry.clue.is_some()).collect();
        open.shuffle(rng);
        Ok(Practice {
            group: self.code,
            member,
            name: self.roster.name(member),
            open: open.into_iter().take(MOST_IN_A_RACE).cloned().collect(),
            listed: lists().flat_map(|list| &list.entries).take(MOST_IN_A_RACE).cloned().collect(),
        })
    }

    /// So that the member is not erased when they leave.
    pub fn note_work(&self, member: MemberId) -> Result<Change, Refusal> {
        self.change_roster(|roster| {
            roster.member_mut(member).into_iter().for_each(|member| member.has_work = true);
            Ok(())
        })
    }
}

impl Practice {
    /// What is due comes first, then what is new, and then what will be due soonest.
    pub fn table(self, memory: &Memory, rng: &mut impl Rng) -> Result<(State, Conditions), Refusal> {
        let (wall, recalls) = (wall_time(), memory.recalls());
        let entry =
            |word: &str, clue: &str| Entry { word: word.into(), clue: Some(clue.into()), ..Entry::default() };
        let dues: HashMap<_, _> = recalls.iter().map(|it| ((it.word, Some(it.clue)), it.due)).collect();
        let known = recalls.iter().map(|recall| entry(recall.word, recall.clue));
        let mut asked = different(known.chain(self.open));
        asked.sort_by_key(|entry| dues.get(&(&entry.word, entry.clue.as_deref())).copied().unwrap_or(wall));
        asked.truncate(MOST_QUESTIONS);
        if asked.is_empty() {
            let message = "There is nothing to practise: you have had no quiz, and no list is open.";
            return Err(Refusal::new(ErrorCode::WrongStatus, message).cause("nothing_to_practise"));
        }
        let pool = Pool::new(asked.iter().chain(&self.listed), quiz::Options::default());
        let questions = (0..asked.len()).filter_map(|index| pool.question(index, rng));
        let race = Race { items: questions.map(|question| Object::of(&question)).collect(), is_given: true };

        let options =
            Options::check(&Setup::of(&serde_json::json!({"kind": Quiz::KIND})), Context::default())?;
        let table = TableTerms {
            group: self.group,
            contest: PRACTICE,
            stage: 1,
            members: vec![self.member],
            rounds: u32::MAX,
            programs: false,
            hosted: Default::default(),
            pairs_deals: false,
            knockout: None,
            order: (0..).take(race.items.len()).collect(),
        };
        let mut state = State::for_table(table, options, 1, (None, None), wall);
        state.seat(Holder::Member(self.member), &Name::default())?;
        state.deal_if_full(&Default::default(), Some(&race), rng);
        let seats = vec![Sitter { name: self.name, presence: Presence::Online }];
        Ok((state, Conditions { running: true, seats, race: Some(race), ..Conditions::default() }))
    }
}
