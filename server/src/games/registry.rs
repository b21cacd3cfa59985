//! Turns the list of games into the types that rooms and the store use without knowing any game.

/// Takes `Variant => Type` for each game, where `Variant` is its name in the protocol's `Kind`, `Setup`
/// and `View`, and `Type` implements `Rules`.
///
/// Those enums are non-exhaustive, hence the catch-all arms. A test shows that no `Kind` reaches them.
macro_rules! register {
    ($($name:ident => $game:ty),+ $(,)?) => {
        use std::time::Duration;

        use parlor_protocol::{Action, ErrorCode, GameInfo, Kind, Level, Refusal, Seat, Setup, View};
        use rand::Rng;
        use rules::{Rules, Circle};
        use serde::{Deserialize, Serialize};

        /// How many can play a game.
        pub fn info(kind: Kind) -> GameInfo {
            let mut info = GameInfo::default();
            info.kind = kind;
            (info.min_seats, info.max_seats, info.default_seats) = match kind {
                $(Kind::$name => (*<$game>::SEATS.start(), *<$game>::SEATS.end(), <$game>::DEFAULT_SEATS),)+
                _ => (0, 0, 0),
            };
            info
        }

        /// A checked setup. One that is read from the journal is checked again.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize)]
        pub struct Options(AnyOptions);

        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum AnyOptions {
            $($name(<$game as Rules>::Options),)+
        }

        impl<'de> Deserialize<'de> for Options {
            fn deserialize<D: serde::Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
                let unchecked = Self(AnyOptions::deserialize(stored)?);
                Self::check(&unchecked.setup()).map_err(serde::de::Error::custom)
            }
        }

        impl Options {
            pub fn check(setup: &Setup) -> Result<Self, Refusal> {
                match setup {
                    $(Setup::$name(setup) => Ok(Self(AnyOptions::$name(<$game>::options(setup)?))),)+
                    _ => Err(Refusal::new(ErrorCode::BadMessage, "This server does not have that game.")),
                }
            }

            pub fn kind(&self) -> Kind {
                match &self.0 {
                    $(AnyOptions::$name(_) => Kind::$name,)+
                }
            }

            /// With every option filled in.
            pub fn setup(&self) -> Setup {
                match &self.0 {
                    $(AnyOptions::$name(options) => Setup::$name(<$game>::setup(options)),)+
                }
            }

            pub fn deal(&self, seats: u8, opener: Seat, words: &Words, rng: &mut impl Rng) -> Deal {
                let circle = Circle::new(seats, opener);
                let game = match &self.0 {
                    $(AnyOptions::$name(options) => AnyDeal::$name(<$game>::deal(options, circle, words, rng)),)+
                };
                Deal { circle, game }
            }
        }

        /// All that a round begins from. It holds what chance chose and never a seed, from which another
        /// version of `rand` would deal differently.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Deal {
            #[serde(flatten)]
            circle: Circle,
            #[serde(flatten)]
            game: AnyDeal,
        }

        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum AnyDeal {
            $($name(<$game as Rules>::Deal),)+
        }

        /// A move that was legal when it was checked.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Move(AnyMove);

        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(untagged, expecting = "not a move of any game")]
        enum AnyMove {
            $($name(<$game as Rules>::Move),)+
        }

        /// The state of one round.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct Game {
            seats: u8,
            state: AnyState,
        }

        #[derive(Debug, Clone, PartialEq, Eq)]
        enum AnyState {
            $($name($game),)+
        }

        impl Game {
            /// `None` if the deal is not a possible one, as a damaged journal's may be.
            pub fn begin(deal: &Deal) -> Option<Game> {
                let circle = deal.circle;
                let state = match &deal.game {
                    $(AnyDeal::$name(deal) if circle.suits::<$game>() => {
                        AnyState::$name(<$game>::begin(deal, circle)?)
                    })+
                    _ => return None,
                };
                Some(Game { seats: circle.seats, state })
            }

            pub fn seats(&self) -> u8 {
                self.seats
            }

            /// `None` once the round is finished.
            pub fn to_move(&self) -> Option<Seat> {
                match &self.state {
                    $(AnyState::$name(game) => game.to_move(),)+
                }
            }

            /// The move that this action of the seat to move makes, if it is legal.
            pub fn check(&self, action: &Action) -> Result<Move, Refusal> {
                match &self.state {
                    $(AnyState::$name(game) => {
                        let seat = rules::mover(game)?;
                        let made = game.parse(action)?;
                        game.allow(seat, &made)?;
                        Ok(Move(AnyMove::$name(made)))
                    })+
                }
            }

            /// Makes a move `at` this long after the round began. It is checked again, because a stored
            /// one may be damaged, and a refused one changes nothing.
            pub fn apply(&mut self, made: &Move, at: Duration) -> Result<(), Refusal> {
                match (&mut self.state, &made.0) {
                    $((AnyState::$name(game), AnyMove::$name(made)) => {
                        let seat = rules::mover(game)?;
                        game.allow(seat, made)?;
                        game.apply(seat, made, at);
                        Ok(())
                    })+
                    _ => Err(rules::wrong_action("it belongs to another game")),
                }
            }

            /// What a seat may see, or a spectator for `None`.
            pub fn view(&self, viewer: Option<Seat>) -> View {
                match &self.state {
                    $(AnyState::$name(game) => View::$name(game.view(viewer)),)+
                }
            }

            /// `None` until the round is finished.
            pub fn outcome(&self) -> Option<Outcome> {
                match &self.state {
                    $(AnyState::$name(game) => game.to_move().is_none().then(|| game.outcome()),)+
                }
            }
        }

        /// What a bot does with its seat's view. It is a legal action whenever it is that seat's move.
        pub fn bot_action(
            level: Level,
            seat: Seat,
            view: &View,
            words: &Words,
            rng: &mut impl Rng,
        ) -> Option<Action> {
            match view {
                $(View::$name(view) => <$game>::bot(level, seat, view, words, rng),)+
                _ => None,
            }
        }
    };
}

pub(super) use register;
