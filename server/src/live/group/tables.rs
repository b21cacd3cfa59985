//! The tables of a group's current stage: it opens and closes them, tells them their conditions and takes their news.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use futures_util::future::join_all;

use crate::code::Code;
use crate::live::handle::{Env, Handle};
use crate::live::room::{LiveRoom, News, ToGroup};
use crate::room::{Conditions, State};

pub struct Tables {
    /// With what each was told last.
    open: HashMap<Code, (Arc<Handle<LiveRoom>>, Conditions)>,
    news: mpsc::Receiver<News>,
    to_group: ToGroup,
}

impl Tables {
    pub fn new(group: &Env) -> Self {
        let (sender, news) = mpsc::channel();
        Self { open: HashMap::new(), news, to_group: ToGroup { news: sender, alarm: group.alarm.clone() } }
    }

    pub fn get(&self, code: Code) -> Option<Arc<Handle<LiveRoom>>> {
        self.open.get(&code).map(|(handle, _)| handle.clone())
    }

    /// Brings a stored table into memory.
    pub async fn open(&mut self, group: &Env, code: Code, state: State, records: u32) {
        let handle = Handle::unlisted(&group.services, code);
        handle.lock().await.put(LiveRoom::table(handle.env(), state, records, Some(self.to_group.clone())));
        self.open.insert(code, (handle, Conditions::default()));
    }

    /// Returns once every table whose conditions have changed has the new ones.
    pub async fn tell(&mut self, conditions: Vec<(Code, Conditions)>) {
        let changed = conditions.into_iter().filter_map(|(code, new)| {
            let (handle, told) = self.open.get_mut(&code).filter(|(_, told)| *told != new)?;
            *told = new.clone();
            let handle = handle.clone();
            Some(async move { handle.lock().await.get().map(|table| table.set_conditions(new)) })
        });
        join_all(changed.collect::<Vec<_>>()).await;
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.try_recv().ok()
    }

    /// Takes the tables out, to be shut.
    pub fn take(&mut self) -> Vec<Arc<Handle<LiveRoom>>> {
        self.open.drain().map(|(_, (handle, _))| handle).collect()
    }
}

/// Returns once all of them have done it.
pub async fn each(tables: &[Arc<Handle<LiveRoom>>], act: impl Fn(&mut LiveRoom) + Copy) {
    join_all(tables.iter().cloned().map(|handle| async move { handle.lock().await.get().map(act) })).await;
}
