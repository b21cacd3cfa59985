//! What the members of a field have played so far. The formats know a member by their position in the field.

pub struct History {
    pub scores: Vec<u32>,
    /// All positions, the best first.
    pub order: Vec<usize>,
    /// At two seats: the house bot, or nobody, whom the odd member out meets.
    pub filler: Option<usize>,
    /// Whether the filler is nobody, so that its opponent has neither seat.
    pub is_bye: bool,
    /// How many rounds each has opened, and at how many tables they sat first.
    pub openings: Vec<(u32, u32)>,
    pub sides: Vec<Sides>,
    /// Whether the first seat of two opens more rounds than the second.
    pub sides_matter: bool,
    /// How often each has sat with each other.
    pub meetings: Vec<Vec<u16>>,
}

impl History {
    /// Of a field that has not played.
    pub fn new(players: usize) -> Self {
        Self {
            scores: vec![0; players],
            order: (0..players).collect(),
            filler: None,
            is_bye: false,
            openings: vec![(0, 0); players],
            sides: vec![Sides::default(); players],
            sides_matter: false,
            meetings: vec![vec![0; players]; players],
        }
    }

    pub fn players(&self) -> usize {
        self.scores.len()
    }

    /// Adds a table that has played so many rounds. A seat is `None` if its member is not in the field.
    pub fn add(&mut self, table: &[Option<usize>], rounds: u32) {
        for (seat, player) in table.iter().enumerate().filter_map(|(seat, player)| Some((seat, (*player)?))) {
            self.openings[player].0 += (0..rounds as usize).skip(seat).step_by(table.len()).count() as u32;
            self.openings[player].1 += u32::from(seat == 0);
            if self.filler != Some(player) && rounds > 0 {
                self.sides[player] = self.sides[player].after(seat == 0);
            }
            for &other in table.iter().flatten().filter(|&&other| other != player) {
                self.meetings[player][other] = self.meetings[player][other].saturating_add(1);
            }
        }
    }
}

/// Which of two seats a player has had.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    /// The first seats less the second ones.
    balance: i32,
    /// How often they have had their last seat in a row. It is negative for the second.
    run: i32,
}

impl Sides {
    pub fn after(self, is_first: bool) -> Self {
        let step = if is_first { 1 } else { -1 };
        Self { balance: self.balance + step, run: if self.run * step > 0 { self.run + step } else { step } }
    }

    /// Whether that seat would make three in a row, or three more than of the other.
    fn forbids(self, is_first: bool) -> bool {
        let step = if is_first { 1 } else { -1 };
        self.balance * step >= 2 || self.run * step >= 2
    }

    /// Whether this player is to have the first seat against the other.
    pub fn opens(self, other: Self) -> bool {
        let cost = |first: Self, second: Self| {
            (first.forbids(true) || second.forbids(false), first.balance, first.run)
        };
        cost(self, other) <= cost(other, self)
    }

    /// Whether neither order of the two is allowed.
    pub fn clashes(self, other: Self) -> bool {
        (self.forbids(true) || other.forbids(false)) && (self.forbids(false) || other.forbids(true))
    }

    /// Whether both are due the same seat.
    pub fn is_like(self, other: Self) -> bool {
        let due = |sides: Self| if sides.balance == 0 { sides.run } else { sides.balance };
        due(self) * due(other) > 0
    }
}
