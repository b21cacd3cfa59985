//! One decision of a bot, which may be made on another thread.

use parlor_protocol::{Action, Level, Seat};
use rand::Rng;

use super::{Material, Rules, Viewer, search};

type Choose = Box<dyn FnOnce(&mut dyn Rng) -> Option<Action> + Send>;

/// It holds its seat's view, and the round itself only where that has no secrets, so it cannot cheat.
pub struct Bot {
    thinks_long: bool,
    choose: Choose,
}

impl Bot {
    pub(super) fn new<G: Rules>(game: &G, seat: Seat, level: Level, material: &Material) -> Self {
        let (view, material) = (game.view(Viewer::at(seat)), material.clone());
        let open = (!G::HAS_SECRETS).then(|| game.clone());
        let choose: Choose = Box::new(move |rng| {
            let own = G::bot(level, seat, &view, &material, rng);
            own.or_else(|| search::best_move(&open?, seat, level, rng)).map(|action| Action::of(&action))
        });
        Self { thinks_long: G::thinks_long(level), choose }
    }

    /// Whether `action` may take more than a fraction of a millisecond, and so needs a thread of its own.
    pub fn thinks_long(&self) -> bool {
        self.thinks_long
    }

    /// A legal action. `None` would be a fault in the game's bot.
    pub fn action(self, rng: &mut impl Rng) -> Option<Action> {
        (self.choose)(rng)
    }
}
