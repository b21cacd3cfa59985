//! The rules of hangman: one seat or the server sets a word, and the others guess it.

pub mod bench;
mod bot;
mod options;
mod picture;
mod scene;
mod secret;
#[cfg(test)]
mod tests;
pub mod view;

use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_protocol::{GameOption, Level, Object, Refusal, Seat};
use rand::Rng;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::options::{Deal, Options, Picker};
use self::secret::{Secret, has_key, pattern};
use self::view::{Action, Guess, View, WITHHELD};
use crate::bench::{Bench, Error};
use crate::scene::{Scene, Sight, Text};
use crate::words::{Playable, Spelling, WordCursor, WordLists, natural};
use crate::{
    Attempt, Context, Dealer, Material, Outcome, Rules, Seats, Stopped, TurnOrder, Viewer, wrong_action,
};

const WRONG_WORD_MISSES: u8 = 2;

fn set(entry: &Playable) -> Action {
    Action::SetWord { word: entry.word().into(), clue: entry.clue().map(Into::into) }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hangman {
    order: TurnOrder,
    deal: Deal,
    secret: Option<Secret>,
    letters: String,
    wrong_words: Vec<String>,
    last: Option<Guess>,
    attempts: u32,
    misses: u8,
    solved: bool,
    stopped: bool,
    set_at: Duration,
    ended_at: Duration,
}

impl Hangman {
    fn setter(&self) -> Option<Seat> {
        (self.deal.options.picker(self.order.seats()) == Picker::Player).then(|| self.order.opener())
    }

    fn is_finished(&self) -> bool {
        self.solved || self.stopped || self.misses >= self.deal.options.max_misses
    }

    fn secret_from(&self, word: &str, clue: Option<&str>) -> Result<Secret, Refusal> {
        Secret::new(word, clue, self.deal.options.spelling)
    }

    fn count_guess(&mut self, seat: Seat, guess: String, misses: u8) {
        self.last = Some(Guess { seat, guess });
        self.attempts += 1;
        self.misses = self.deal.options.max_misses.min(self.misses + misses);
    }

    /// A guess as the viewer may read it.
    fn text(&self, guess: &String, viewer: Viewer) -> String {
        let withheld = !viewer.sees_typing && self.wrong_words.contains(guess);
        if withheld { WITHHELD.to_owned() } else { guess.clone() }
    }

    fn seconds(&self) -> u64 {
        self.ended_at.saturating_sub(self.set_at).as_secs()
    }

    fn points(&self) -> u32 {
        let for_time = u32::try_from(self.seconds()).unwrap_or(u32::MAX).saturating_mul(2);
        let cost = for_time.saturating_add(20 * self.attempts + 50 * u32::from(self.misses));
        if self.solved { 1000_u32.saturating_sub(cost).max(10) } else { 0 }
    }
}

fn already_guessed(what: &str, guess: String) -> Refusal {
    Refusal::of_game("already_guessed", format!("That {what} has been tried already.")).detail("guess", guess)
}

impl Rules for Hangman {
    const KIND: &str = "hangman";
    const ALIASES: &[&str] = &["galgenraten", "galgen"];
    const SEATS: RangeInclusive<u8> = 1..=4;
    const MINUTES: f32 = 0.7;
    const HAS_SECRETS: bool = true;
    const IS_ONLY_RACED: bool = true;
    const RACE_COLUMNS: &[&str] = &["word", "clue", "solved", "misses", "seconds"];

    type Options = Options;
    type Deal = Deal;
    type Action = Action;
    type View = View;

    fn options() -> Vec<GameOption> {
        Options::describe()
    }

    /// Words from a teacher's list are played as she wrote them.
    fn complete(options: &mut Options, given: &Value, context: Context) -> Result<(), Refusal> {
        let is_listed =
            context.race || context.has_material && options.picker(context.seats) == Picker::Server;
        if is_listed && given["spelling"].is_null() {
            options.spelling = Spelling::Natural;
        }
        Ok(())
    }

    fn show_options(shown: &mut Map<String, Value>, context: Context) {
        shown.retain(|name, _| name != "language" || !context.has_material);
        shown.extend((context.seats == 1).then(|| ("picker".into(), json!(Picker::Server))));
    }

    fn deal(options: &Options, dealer: &mut Dealer) -> Deal {
        options.deal(dealer)
    }

    /// The deal draws a word in case a bot has to set one. If a person chose another, the drawn one is due next.
    fn remember(&self, memory: &mut Value) {
        let played = self.secret.as_ref().map(|secret| secret.entry.key());
        if let Ok(mut cursor) = WordCursor::deserialize(&*memory) {
            cursor.put_back(self.deal.entry.as_ref().is_some_and(|drawn| Some(drawn.key()) != played).into());
            *memory = json!(cursor);
        }
    }

    fn race(options: &Options, count: Option<usize>, dealer: &mut Dealer) -> Result<Vec<Object>, Refusal> {
        options.race(count, dealer)
    }

    fn deal_item(options: &Options, item: &Object, is_given: bool) -> Option<Deal> {
        Some(options.deal_of(Some(item.read().filter(|entry| options.can_write(entry))?), is_given))
    }

    fn begin(deal: &Deal, order: TurnOrder) -> Option<Self> {
        crate::options::fill(&Self::options(), &json!(deal.options)).ok()?;
        let mut game = Self {
            order,
            deal: deal.clone(),
            secret: None,
            letters: String::new(),
            wrong_words: Vec::new(),
            last: None,
            attempts: 0,
            misses: 0,
            solved: false,
            stopped: false,
            set_at: Duration::ZERO,
            ended_at: Duration::ZERO,
        };
        let drawn = deal.entry.as_ref().map(|entry| game.secret_from(entry.word(), entry.clue()));
        let drawn = drawn.transpose().ok()?;
        if game.setter().is_none() {
            game.secret = Some(drawn?);
        }
        Some(game)
    }

    fn waiting_for(&self) -> Seats {
        let next = self.last.as_ref().map_or(self.order.opener(), |last| self.order.after(last.seat));
        let has_set = self.secret.is_some() && Some(next) == self.setter();
        (!self.is_finished()).then(|| if has_set { self.order.after(next) } else { next }).into()
    }

    fn legal(&self, _: Seat) -> Vec<Action> {
        let keys = self.secret.iter().flat_map(|secret| secret.script.keys().chars());
        keys.filter(|&key| !self.letters.contains(key))
            .map(|key| Action::Letter { letter: key.into() })
            .collect()
    }

    fn check(&self, _: Seat, action: Action) -> Result<Action, Refusal> {
        match (action, &self.secret) {
            (Action::SetWord { word, clue }, None) => {
                Ok(set(&self.secret_from(&word, clue.as_deref())?.entry))
            }
            (Action::Letter { letter }, Some(secret)) => match secret.read_letter(&letter)? {
                key if self.letters.contains(key) => Err(already_guessed("letter", key.into())),
                key => Ok(Action::Letter { letter: key.into() }),
            },
            (Action::Word { word }, Some(secret)) => {
                let word = secret.read_word(&word)?;
                let tried = self.wrong_words.iter().any(|wrong| natural::same_word(wrong, &word));
                if tried { Err(already_guessed("word", word)) } else { Ok(Action::Word { word }) }
            }
            (_, None) => Err(wrong_action("set the word")),
            (_, Some(_)) => Err(wrong_action("guess a letter or the word")),
        }
    }

    fn apply(&mut self, seat: Seat, action: &Action, at: Duration) {
        self.ended_at = at;
        match (action, &self.secret) {
            (Action::SetWord { word, clue }, _) => {
                (self.secret, self.set_at) = (self.secret_from(word, clue.as_deref()).ok(), at);
            }
            (Action::Letter { letter }, Some(secret)) => {
                self.letters += letter;
                self.solved = !pattern(&secret.played, &self.letters, self.deal.ligatures).contains('_');
                let missed = !letter.chars().any(|key| has_key(&secret.played, key, self.deal.ligatures));
                self.count_guess(seat, letter.clone(), missed.into());
            }
            (Action::Word { word }, Some(secret)) if secret.is(word) => {
                self.solved = true;
                self.count_guess(seat, secret.played.clone(), 0);
            }
            (Action::Word { word }, Some(_)) => {
                self.wrong_words.push(word.clone());
                self.count_guess(seat, word.clone(), WRONG_WORD_MISSES);
            }
            (Action::Letter { .. } | Action::Word { .. }, None) => {}
        }
    }

    fn stop(&mut self, _: Option<Stopped>, at: Duration) {
        (self.stopped, self.ended_at) = (true, at);
    }

    fn view(&self, viewer: Viewer) -> View {
        let Deal { options: Options { language, spelling, max_misses, .. }, own_words, ligatures, .. } =
            self.deal;
        let (setter, attempts, misses, letters) =
            (self.setter(), self.attempts, self.misses, self.letters.clone());
        let mut view = View {
            language,
            spelling,
            max_misses,
            own_words,
            ligatures,
            setter,
            attempts,
            misses,
            letters,
            ..View::default()
        };
        view.wrong_words = self.wrong_words.iter().map(|word| self.text(word, viewer)).collect();
        view.last = self.last.as_ref().map(|last| Guess { guess: self.text(&last.guess, viewer), ..*last });
        let Some(secret) = &self.secret else {
            return View { drawn: self.deal.entry.clone().filter(|_| viewer.seat == setter), ..view };
        };
        let tried = if self.solved { secret.script.keys() } else { &self.letters };
        view.pattern = Some(pattern(&secret.played, tried, self.deal.ligatures));
        view.keys = secret.script.keys().chars().collect();
        view.clue = secret.entry.clue().map(String::from);
        if self.is_finished() {
            view.word = Some(secret.played.clone());
            view.written = Some(secret.entry.word().to_owned());
            view.seconds = Some(self.seconds());
            view.points = Some(self.points());
        }
        view
    }

    fn describe(&self, action: Action, viewer: Viewer) -> Option<Action> {
        let secret = self.secret.as_ref()?;
        match action {
            Action::SetWord { .. } => None,
            Action::Letter { .. } => Some(action),
            Action::Word { word } if secret.is(&word) => Some(Action::Word { word: secret.played.clone() }),
            Action::Word { word } => Some(Action::Word { word: self.text(&word, viewer) }),
        }
    }

    fn outcome(&self) -> Outcome {
        let guessed = |seat| Some(seat) != self.setter();
        let mut outcome = Outcome::won_by(self.order, |seat| guessed(seat) == self.solved);
        outcome.points = self.order.all().map(|seat| if guessed(seat) { self.points() } else { 0 }).collect();
        outcome.figures = Some(outcome.points.clone());
        outcome.attempt = self.secret.as_ref().and_then(|secret| {
            let (entry, solved, misses) = (&secret.entry, self.solved, self.misses);
            Attempt::deserialize(
                json!({"entry": entry, "solved": solved, "misses": misses, "seconds": self.seconds()}),
            )
            .ok()
        });
        outcome
    }

    fn scene(view: &View, sight: &Sight<Action>) -> Scene {
        scene::scene(view, sight)
    }

    fn tell(view: &View, seat: Seat, action: Option<&Action>) -> Vec<Text> {
        vec![scene::tell(view, seat, action)]
    }

    fn read(view: &View, typed: &str) -> Option<Result<Action, Text>> {
        Some(scene::read(view, typed))
    }

    fn echo(view: &View, typed: &str) -> Option<Text> {
        Some(scene::echo(view, typed))
    }

    fn simple_line(view: &View, _: Seat) -> Option<String> {
        Some(scene::simple_line(view))
    }

    fn bot(level: Level, _: Seat, view: &View, material: &Material, mut rng: &mut dyn Rng) -> Option<Action> {
        let words = WordLists::of(material);
        match (&view.pattern, &view.drawn) {
            (Some(pattern), _) => bot::guess(level, view, pattern, &words, &mut rng),
            (None, Some(drawn)) => Some(set(drawn)),
            // A deal of format 1 has drawn no word for the setter.
            (None, None) => words.list(view.language, view.spelling).sample(1, rng).first().map(set),
        }
    }

    fn thinks_long(level: Level) -> bool {
        level != Level::Easy
    }

    fn older_move(name: &str, value: Value) -> Option<Action> {
        let action = match name {
            "set_word_with_clue" => json!({"kind": "set_word", "word": value[0], "clue": value[1]}),
            _ => json!({"kind": name, "word": value, "letter": value}),
        };
        serde_json::from_value(action).ok()
    }

    fn bench(bench: &mut Bench) -> Result<(), Error> {
        bench::measure(bench)
    }
}
