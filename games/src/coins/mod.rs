//! The rules of coins: take a few from the pile, and whoever takes the last one wins, or loses.

mod bench;
mod bot;
#[cfg(test)]
mod tests;

use std::time::Duration;

use parlor_protocol::{GameOption, Level, Refusal, Seat};
use rand::{Rng, RngExt};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::bench::{Bench, Error};
use crate::options::{self, choice, number};
use crate::scene::{self, Button, Part, Scene, Sight, Text, Tone};
use crate::{Context, Dealer, Judgement, Material, Outcome, Rules, Seats, TurnOrder, Viewer, text};

const MOST: u8 = 3;

/// What taking the last coin means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LastCoin {
    #[default]
    Wins,
    Loses,
}

#[derive(Serialize, Deserialize)]
pub struct Options {
    min_pile: u8,
    max_pile: u8,
    most: u8,
    last_coin: LastCoin,
}

#[derive(Serialize, Deserialize)]
pub struct Deal {
    pile: u8,
    most: Option<u8>,
    #[serde(default)]
    last_coin: LastCoin,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Action {
    Take { count: i32 },
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct View {
    pub pile: u8,
    /// The most that the next move may take.
    pub max_take: u8,
    pub last: Option<Take>,
    pub most: u8,
    pub last_coin: LastCoin,
}

/// A move that was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Take {
    pub seat: Seat,
    pub count: u8,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Coins {
    order: TurnOrder,
    most: u8,
    last_coin: LastCoin,
    pile: u8,
    last: Option<Take>,
}

fn take(count: u8) -> Action {
    Action::Take { count: count.into() }
}

impl Rules for Coins {
    const KIND: &str = "coins";
    const ALIASES: &[&str] = &["münzenspiel", "muenzenspiel", "münzen", "muenzen"];
    const MINUTES: f32 = 1.0;

    type Options = Options;
    type Deal = Deal;
    type Action = Action;
    type View = View;

    fn options() -> Vec<GameOption> {
        let last_coin = choice("last_coin", [LastCoin::Wins, LastCoin::Loses]);
        vec![
            number("min_pile", 10, 10..=30),
            number("max_pile", 30, 10..=30),
            number("most", MOST.into(), 2..=5),
            last_coin,
        ]
    }

    fn complete(options: &mut Options, _: &Value, _: Context) -> Result<(), Refusal> {
        options::check(&number("max_pile", 30, options.min_pile.into()..=30), &options.max_pile.into())
    }

    fn deal(&Options { min_pile, max_pile, most, last_coin }: &Options, dealer: &mut Dealer) -> Deal {
        Deal { pile: dealer.rng.random_range(min_pile..=max_pile), most: Some(most), last_coin }
    }

    fn begin(&Deal { pile, most, last_coin }: &Deal, order: TurnOrder) -> Option<Self> {
        options::fill(&Self::options(), &json!({"max_pile": pile, "most": most})).ok()?;
        Some(Self { order, most: most.unwrap_or(MOST), last_coin, pile, last: None })
    }

    fn waiting_for(&self) -> Seats {
        (self.pile > 0)
            .then(|| self.last.map_or(self.order.opener(), |last| self.order.after(last.seat)))
            .into()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        (1..=self.pile.min(self.most)).map(take).collect()
    }

    fn check(&self, _: Seat, action @ Action::Take { count }: Action) -> Result<Action, Refusal> {
        let max = self.pile.min(self.most);
        if count < 1 {
            Err(Refusal::of_game("take_too_few", "You must take at least 1 coin.")
                .with(|details| details.min = Some(1)))
        } else if count > max.into() {
            let message = format!("You may take at most {max} coin{}.", if max == 1 { "" } else { "s" });
            Err(Refusal::of_game("take_too_many", message).with(|details| details.max = Some(max.into())))
        } else {
            Ok(action)
        }
    }

    fn apply(&mut self, seat: Seat, &Action::Take { count }: &Action, _: Duration) {
        self.pile -= count as u8;
        self.last = Some(Take { seat, count: count as u8 });
    }

    fn view(&self, _: Viewer) -> View {
        let &Self { pile, last, most, last_coin, .. } = self;
        View { pile, max_take: pile.min(most), last, most, last_coin }
    }

    fn outcome(&self) -> Outcome {
        let took_last = |seat| self.last.is_some_and(|last| last.seat == seat);
        Outcome::won_by(self.order, |seat| took_last(seat) == (self.last_coin == LastCoin::Wins))
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        let caption = if view.last_coin == LastCoin::Loses { "coins.pile_loses" } else { "coins.pile" };
        let mut parts = vec![
            Part::Tokens { count: view.pile, taken: view.last.map(|last| (last.seat, last.count)) },
            Part::line(text!(caption, count = view.pile), Tone::Strong),
        ];
        let button = |count| {
            let (label, choice) = (text!("coins.take", count = count), sight.choice(count, take(count)));
            Button { label, tone: Tone::Plain, takes: count, choice }
        };
        parts.extend(sight.you.map(|_| Part::Buttons { buttons: (1..=view.most).map(button).collect() }));
        let summary = Vec::from_iter((view.pile > 0).then(|| text!("line.pile", count = view.pile)));
        Scene {
            parts,
            summary,
            prompt: text!("ask.take", count = view.max_take),
            verb: "key.take",
            ..Scene::default()
        }
    }

    fn tell(_: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        Vec::from_iter(action.map(|&Action::Take { count }| text!("move.take", name = seat, count = count)))
    }

    fn read(_: &View, typed: &str) -> Option<Result<Action, Text>> {
        Some(scene::number(typed).map(|count| Action::Take { count }))
    }

    fn simple_line(view: &View, _: Seat) -> Option<String> {
        Some(format!("{} {} {}", view.pile, view.most, json!(view.last_coin).as_str()?))
    }

    fn bot(level: Level, _: Seat, view: &View, _: &Material, mut rng: &mut dyn Rng) -> Option<Action> {
        bot::take(level, view, &mut rng).map(take)
    }

    fn judge(&self, _: Seat, moves: Vec<Action>, _: &mut dyn Rng) -> Option<Judgement<Action>> {
        let view = self.view(Viewer::SPECTATOR);
        let wins = |&Action::Take { count }: &Action| bot::wins(&view, count as u8);
        let best = moves.into_iter().max_by_key(wins)?;
        Some(Judgement { value: u8::from(wins(&best)).into(), best, is_exact: true })
    }

    fn thinks_long(_: Level) -> bool {
        false
    }

    fn older_move(name: &str, count: Value) -> Option<Action> {
        serde_json::from_value(json!({"kind": name, "count": count})).ok()
    }

    fn bench(bench: &mut Bench) -> Result<(), Error> {
        bench::measure(bench)
    }
}
