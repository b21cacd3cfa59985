//! A game that a Python script decides. The script runs elsewhere: a round here is what it has shown and asked.

pub mod header;
pub mod output;
mod scene;
mod screen;
#[cfg(test)]
mod tests;
pub mod view;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use parlor_protocol::{Level, Object, Refusal, Seat};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use self::output::{Asked, Failure, Next, Output, Player, Shown, mark};
use self::screen::{Screen, plain};
use self::view::{Error, Question, View};
use crate::answer::Action;
use crate::scene::{Scene, Sight, Text};
use crate::{Dealer, Material, Names, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer, wrong_action};

const LONGEST_ANSWER: usize = 500;

/// The games that come with Parlor, by their files' names.
pub const SHIPPED: &[(&str, &str)] = &[
    ("tall_dice", include_str!("shipped/tall_dice.py")),
    ("humbug", include_str!("shipped/humbug.py")),
    ("stowaway", include_str!("shipped/stowaway.py")),
    ("magpies", include_str!("shipped/magpies.py")),
];

/// A client gives only `script` and `language`. The server adds the rest from what it has stored.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub script: String,
    pub title: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub about: String,
    pub language: String,
    /// The least and the most.
    pub seats: [u8; 2],
}

/// Unlike other deals it has a seed. What the script draws from that is in the log.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub script: String,
    title: String,
    pub language: String,
    pub seed: u64,
}

#[derive(Clone, PartialEq)]
pub struct Script {
    pub deal: Arc<Deal>,
    order: TurnOrder,
    /// By player, after the spectators'.
    screens: Vec<Arc<Screen>>,
    /// Where the script stands. It has not begun while this is `None`.
    next: Option<Arc<Next>>,
    /// To the questions that stand, and when the last of them came or the script went to sleep.
    pub answers: Vec<(Player, Action)>,
    pub at: Duration,
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Script(..)")
    }
}

impl Script {
    pub fn failure(&self) -> Option<&Failure> {
        if let Next::Fail(failure) = self.next.as_deref()? { Some(failure) } else { None }
    }

    /// Whoever opens the round is player 1.
    fn player(&self, seat: Seat) -> Player {
        let seats = self.order.seats();
        (seat.0 % seats + seats - self.order.opener().0) % seats + 1
    }

    fn asked(&self, seat: Seat) -> Option<&Asked> {
        let Next::Ask(all) = self.next.as_deref()? else { return None };
        all.iter().find(|asked| asked.player == self.player(seat))
    }

    fn answer(&self, seat: Seat) -> Option<&Action> {
        self.answers.iter().find(|(player, _)| *player == self.player(seat)).map(|(_, action)| action)
    }

    fn scores(&self) -> Option<Vec<Option<f64>>> {
        let Next::Finish(scores) = self.next.as_deref()? else { return None };
        let score =
            |seat| scores.iter().find(|(player, _)| *player == self.player(seat)).map(|found| found.1);
        Some(self.order.all().map(score).collect())
    }

    fn screens(&mut self, of: Option<Player>) -> impl Iterator<Item = &mut Screen> {
        let meant =
            self.screens.iter_mut().zip(0..).filter(move |&(_, own)| of.is_none_or(|of| of == own && of > 0));
        meant.map(|(screen, _)| Arc::make_mut(screen))
    }
}

impl Asked {
    fn text_of<'a>(&'a self, answer: &'a Action) -> &'a str {
        let Action::Answer { text, index } = answer else { return "" };
        text.as_ref().or_else(|| self.choices.get((*index)? as usize)).map_or("", String::as_str)
    }
}

impl Rules for Script {
    const KIND: &str = "script";
    const SEATS: RangeInclusive<u8> = 1..=12;
    const MINUTES: f32 = 10.0;
    const HAS_SECRETS: bool = true;
    // Nobody has looked at what a script shows.
    const IS_PRIVATE: bool = true;

    type Options = Options;
    type Deal = Deal;
    type Action = Action;
    type View = View;

    fn fill(given: &Value) -> Result<Value, Refusal> {
        Ok(given.clone())
    }

    fn seats(setup: &Value) -> RangeInclusive<u8> {
        let Ok([least, most]) = <[u8; 2]>::deserialize(&setup["seats"]) else { return Self::SEATS };
        least.max(1)..=most.clamp(1, *Self::SEATS.end())
    }

    /// A party game is a whole match already.
    fn rounds(seats: u8) -> u32 {
        if seats > 2 { 1 } else { seats.into() }
    }

    fn deal(options: &Options, dealer: &mut Dealer) -> Deal {
        let Options { script, title, language, .. } = options.clone();
        Deal { script, title, language, seed: dealer.rng.random() }
    }

    fn race(options: &Options, count: Option<usize>, dealer: &mut Dealer) -> Result<Vec<Object>, Refusal> {
        Ok((0..count.unwrap_or(1)).map(|_| Object::of(&Self::deal(options, dealer))).collect())
    }

    fn begin(deal: &Deal, order: TurnOrder) -> Option<Self> {
        let screens = vec![Arc::default(); usize::from(order.seats()) + 1];
        Some(Self {
            deal: deal.clone().into(),
            order,
            screens,
            next: None,
            answers: Vec::new(),
            at: Duration::ZERO,
        })
    }

    fn waiting_for(&self) -> Seats {
        self.order.all().filter(|&seat| self.asked(seat).is_some() && self.answer(seat).is_none()).collect()
    }

    fn needs_work(&self) -> Option<Duration> {
        match self.next.as_deref() {
            None => Some(Duration::ZERO),
            Some(Next::Ask(_)) => self.waiting_for().is_empty().then_some(Duration::ZERO),
            Some(&Next::Pause(millis)) => Some(Duration::from_millis(millis.into())),
            Some(Next::Win(_) | Next::Finish(_) | Next::Fail(_)) => None,
        }
    }

    fn take_work(&mut self, result: &Object, at: Duration) -> Option<()> {
        let Output { shown, next } = result.read()?;
        for shown in shown {
            match shown {
                Shown::Text(to, text) => self.screens(to).for_each(|screen| screen.write(&text)),
                Shown::Board(to, mut rows) => {
                    rows.iter_mut().flatten().for_each(|cell| *cell = plain(cell));
                    let board = Some(Arc::new(rows)).filter(|rows| rows.iter().any(|row| !row.is_empty()));
                    self.screens(to).for_each(|screen| screen.board.clone_from(&board));
                }
            }
        }
        let asks = matches!(next, Next::Ask(_));
        (self.next, self.answers, self.at) = (Some(next.into()), Vec::new(), at);
        // A question to nobody would have the script run again and again.
        (!asks || !self.waiting_for().is_empty()).then_some(())
    }

    fn legal(&self, seat: Seat) -> Vec<Action> {
        (0..self.asked(seat).map_or(0, |asked| asked.choices.len())).map(Action::chosen).collect()
    }

    fn check(&self, seat: Seat, action: Action) -> Result<Action, Refusal> {
        let legal = self.legal(seat);
        match action {
            _ if legal.contains(&action) => Ok(action),
            _ if !legal.is_empty() => Err(wrong_action("give the `index` of a choice")),
            Action::Pass => Ok(action),
            Action::Answer { text: Some(text), index: None } if text.chars().count() > LONGEST_ANSWER => {
                let message = format!("An answer has at most {LONGEST_ANSWER} characters.");
                let refusal = Refusal::of_game("bad_answer", message).cause("too_long");
                Err(refusal.with(|details| details.max = LONGEST_ANSWER.try_into().ok()))
            }
            Action::Answer { text: Some(text), index: None } => {
                let is_mark = |sign| Self::SEATS.map(mark).any(|mark| mark == sign);
                Ok(Action::typed(&plain(&text).replace('\n', " ").replace(is_mark, "")))
            }
            Action::Answer { .. } => Err(wrong_action("give the answer as `text`")),
        }
    }

    fn is_giving_up(&self, seat: Seat, action: &Action) -> bool {
        let has_no_answer = |asked: &Asked| asked.choices.is_empty() && !asked.has_default;
        *action == Action::Pass && self.asked(seat).is_some_and(has_no_answer)
    }

    fn apply(&mut self, seat: Seat, action: &Action, at: Duration) {
        let (player, echoed) = (self.player(seat), self.asked(seat).filter(|asked| asked.echo));
        if let Some(line) = echoed.map(|asked| format!("{}{}\n", asked.prompt, asked.text_of(action))) {
            self.screens(Some(player)).for_each(|screen| screen.write(&line));
            self.screens(None).for_each(Screen::end_open_line);
        }
        self.answers.push((player, action.clone()));
        self.at = at;
    }

    fn stop(&mut self, _: Option<Stopped>, _: Duration) {
        self.next = Some(Next::Win(Vec::new()).into());
    }

    fn view(&self, viewer: Viewer) -> View {
        let own = viewer.seat.and_then(|seat| Some((self.asked(seat)?, self.answer(seat))));
        let screen = &self.screens[viewer.seat.map_or(0, |seat| self.player(seat).into())];
        let question = own.filter(|(_, answer)| answer.is_none()).map(|(asked, _)| Question {
            prompt: plain(&asked.prompt),
            choices: (!asked.choices.is_empty())
                .then(|| asked.choices.iter().map(|text| plain(text)).collect()),
            cells: Some(asked.cells.clone()).filter(|cells| !cells.is_empty()),
        });
        let others_are_asked = !self.waiting_for().is_empty();
        View {
            title: self.deal.title.clone(),
            lines: screen.lines(),
            earlier: screen.earlier,
            board: screen.board.as_deref().cloned(),
            question,
            answer: own
                .filter(|_| others_are_asked)
                .and_then(|(asked, answer)| Some(plain(asked.text_of(answer?)))),
            scores: self.scores(),
            error: self.failure().map(|&Failure { cause, line, .. }| Error { cause, line }),
        }
    }

    fn name(&self, view: &mut View, names: Names) {
        let question = view.question.iter_mut();
        let asked = question.flat_map(|it| it.choices.iter_mut().flatten().chain([&mut it.prompt]));
        let texts =
            view.lines.iter_mut().chain(view.board.iter_mut().flatten().flatten()).chain(&mut view.answer);
        for text in texts.chain(asked).filter(|text| !text.is_ascii()) {
            let seat_of = |sign| self.order.all().find(|&seat| mark(self.player(seat)) == sign);
            let named =
                |sign| seat_of(sign).map_or_else(|| sign.into(), |seat| names(seat, &self.deal.language));
            if text.contains(|sign| seat_of(sign).is_some()) {
                *text = text.chars().map(named).collect();
            }
        }
    }

    /// Only the script decides who learns of an answer.
    fn describe(&self, _: Action, _: Viewer) -> Option<Action> {
        None
    }

    fn outcome(&self) -> Outcome {
        let Some(scores) = self.scores() else {
            let has_won = |seat| matches!(self.next.as_deref(), Some(Next::Win(all)) if all.contains(&self.player(seat)));
            return Outcome { is_void: self.failure().is_some(), ..Outcome::won_by(self.order, has_won) };
        };
        let ahead = |seat: Seat| scores.iter().filter(|&other| *other > scores[seat.index()]).count() as u32;
        let mut outcome = Outcome::won_by_lowest(self.order, ahead);
        if outcome.winners.len() == scores.len() && scores.len() > 1 {
            outcome.winners.clear();
        }
        let whole = |score: &Option<f64>| score.filter(|&it| f64::from(it as u32) == it).map(|it| it as u32);
        Outcome { figures: scores.iter().map(whole).collect(), ..outcome }
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        scene::scene(view, sight)
    }

    fn tell(_: &View, _: Seat, _: Option<&Action>) -> Vec<Text> {
        Vec::new()
    }

    fn read(view: &View, typed: &str) -> Option<Result<Action, Text>> {
        let Some(choices) = &view.question.as_ref()?.choices else { return Some(Ok(Action::typed(typed))) };
        let is_meant = |choice: &String| choice.trim().to_lowercase() == typed.trim().to_lowercase();
        choices.iter().position(is_meant).map(|index| Ok(Action::chosen(index)))
    }

    fn bot(_: Level, _: Seat, view: &View, _: &Material, rng: &mut dyn Rng) -> Option<Action> {
        let choices = view.question.as_ref()?.choices.as_ref();
        Some(choices.map_or(Action::Pass, |choices| Action::chosen(rng.random_range(0..choices.len()))))
    }

    fn thinks_long(_: Level) -> bool {
        false
    }
}
