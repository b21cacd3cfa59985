//! Decides whose view of a script a shared keyboard shows, and when the keyboard has to be handed over.

use parlor_games::script::view::{Question, View};
use parlor_protocol::{Seat, Snapshot, Status};

#[derive(Default)]
pub struct Secrets {
    /// Whether the script has had anything to hide so far.
    exist: bool,
    /// The player who was handed the keyboard, and has the screen to themselves.
    alone: Option<usize>,
}

impl Secrets {
    /// The snapshot to show, and whether the screen must be cleared before it. `None` while one is on its way.
    ///
    /// Of the `newest` snapshots, the last is a spectator's and the others are the people's.
    pub fn choose(&mut self, newest: &[Snapshot], holder: &mut usize) -> Option<(Snapshot, bool)> {
        let (public, people) = newest.split_last()?;
        let is_asked = |person: &usize| public.waiting_for.contains(&Seat::at(*person));
        let asked = [*holder].into_iter().chain(0..people.len()).find(is_asked);
        let own = people.get(asked.unwrap_or(*holder))?;
        let stage = |room: &Snapshot| (room.round, room.turn, room.status, room.waiting_for.clone());
        if stage(own) != stage(public) {
            return None;
        }
        *holder = asked.unwrap_or(*holder);
        self.exist |= asked.is_some() && has_secret(own, public).unwrap_or(true);
        let stays = self.alone.filter(|_| public.status == Status::Playing);
        let alone = asked.filter(|_| self.exist).or(stays);
        let game = if asked.or(alone).is_some() { &own.game } else { &public.game };
        // An offer would bring the other player to a screen that is not theirs.
        let room = Snapshot { game: game.clone(), may_offer: Vec::new(), spectators: 0, ..own.clone() };
        Some((room, std::mem::replace(&mut self.alone, alone) != alone))
    }
}

fn has_secret(own: &Snapshot, public: &Snapshot) -> Option<bool> {
    let (mine, all): (View, View) = (own.game.as_ref()?.read()?, public.game.as_ref()?.read()?);
    let is_same = (mine.lines, mine.board) == (all.lines, all.board);
    Some(!is_same || own.waiting_for.len() > 1 || !is_open(&mine.question?))
}

/// Only the script knows whether a question is a secret. Cells and counts from 0 or 1 are taken to be none.
fn is_open(question: &Question) -> bool {
    let Some(choices) = &question.choices else { return false };
    let counts_from = |first: usize| choices.iter().zip(first..).all(|(text, it)| *text == it.to_string());
    question.cells.is_some() || counts_from(0) || counts_from(1)
}
