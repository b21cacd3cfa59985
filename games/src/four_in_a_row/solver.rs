//! Finds out whether a position is won, drawn or lost, by searching to the end of the round.

use memmap2::MmapMut;

use super::board::{self, BOTTOM_ROW, Board, COLUMNS, Cells};

/// What a player tries to force. A win also counts as reaching a draw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Draw,
    Win,
}

impl Goal {
    /// A player reaches a goal exactly when the other misses its opposite.
    pub fn opposite(self) -> Self {
        if self == Goal::Win { Goal::Draw } else { Goal::Win }
    }
}

pub struct Solver {
    table: Known,
    /// How many more positions it may visit.
    pub budget: u64,
}

impl Solver {
    /// `None` if the system has no memory for the table.
    pub fn new() -> Option<Self> {
        Some(Self { table: Known::new()?, budget: 0 })
    }

    /// Whether one of the `safe_moves` forces the goal, or `None` if the budget runs out first.
    pub fn move_reaches(&mut self, board: Board, cell: Cells, goal: Goal) -> Option<bool> {
        Some(!self.reaches(board.after(cell), goal.opposite())?)
    }

    /// Only safe moves lead here, so the mover cannot win at once.
    fn reaches(&mut self, board: Board, goal: Goal) -> Option<bool> {
        self.budget = self.budget.checked_sub(1)?;
        let moves = board.safe_moves();
        if board.free() == 0 {
            return Some(goal == Goal::Draw);
        } else if moves == 0 || is_stopped_by_following(board, goal) {
            return Some(false);
        } else if moves & (moves - 1) == 0 {
            return self.move_reaches(board, moves, goal);
        } else if let Some(known) = self.table.get(board, goal) {
            return Some(known);
        }
        if board::each(moves).any(|cell| self.table.get(board.after(cell), goal.opposite()) == Some(false)) {
            return Some(true);
        }
        let mut reached = false;
        for cell in best_first(board, moves) {
            reached = self.move_reaches(board, cell, goal)?;
            if reached {
                break;
            }
        }
        self.table.set(board, goal, reached);
        Some(reached)
    }
}

/// Moves that leave more threats come first, and among equals the middle ones.
#[inline]
fn best_first(board: Board, moves: Cells) -> impl Iterator<Item = Cells> {
    let mut ranked = [(0, 0); COLUMNS as usize];
    for (count, cell) in board::each(moves).enumerate() {
        let rank = board.after(cell).threats().count_ones();
        let mut place = count;
        while place > 0 && ranked[place - 1].0 < rank {
            ranked[place] = ranked[place - 1];
            place -= 1;
        }
        ranked[place] = (rank, cell);
    }
    ranked.into_iter().map(|(_, cell)| cell).take_while(|&cell| cell != 0)
}

/// Rows 1, 3 and 5, as players count them.
const ODD_ROWS: Cells = BOTTOM_ROW * 0b010101;

/// Whether the second player keeps the opener from the goal just by answering each stone on top of it.
///
/// That gives the second player the even rows, except for cells that can be played now. There is an even
/// number of those, so a stone in one is answered in another, and the opener is granted them all here.
#[inline]
fn is_stopped_by_following(board: Board, goal: Goal) -> bool {
    if !board.stones().is_multiple_of(2) {
        return false;
    }
    let openers = board.free() & (ODD_ROWS | board.moves());
    let followers = board.free() ^ openers;
    // The round ends where the follower completes a line, so the opener gets no cell above that one.
    let ends = board.threats() & followers;
    let above_ends = (ends << 1) | ((ends & (BOTTOM_ROW << 1)) << 3);
    board::lines(board.own | (openers & !above_ends)) == 0
        && (goal == Goal::Win || board::lines(board.other | followers) != 0)
}

/// What is known of positions that were searched before. A newer entry replaces an older one.
///
/// The memory comes straight from the system, because an allocator would keep it after the move.
struct Known(MmapMut);

impl Known {
    const INDEX_BITS: u32 = 20;
    const KEY_BITS: u32 = 49;
    // An entry's lowest bits. Above them lies the part of the key that its index does not tell.
    const USED: u32 = 4;
    const GOAL_WAS_WIN: u32 = 2;
    const REACHED: u32 = 1;

    fn new() -> Option<Self> {
        MmapMut::map_anon(size_of::<u32>() << Self::INDEX_BITS).ok().map(Self)
    }

    /// An odd factor spreads the keys and keeps them distinct, so no position is mistaken for another.
    #[inline]
    fn locate(board: Board) -> (usize, u32) {
        let spread = board.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) % (1 << Self::KEY_BITS);
        ((spread >> (Self::KEY_BITS - Self::INDEX_BITS)) as usize, ((spread as u32) << 3) | Self::USED)
    }

    #[inline]
    fn get(&self, board: Board, goal: Goal) -> Option<bool> {
        let (index, tag) = Self::locate(board);
        let entry = u32::from_ne_bytes(self.0.as_chunks().0[index]);
        let (was_win, reached) = (entry & Self::GOAL_WAS_WIN != 0, entry & Self::REACHED != 0);
        // A win that was reached and a draw that was missed also settle the other goal.
        let settles = was_win == (goal == Goal::Win) || was_win == reached;
        (entry & !(Self::GOAL_WAS_WIN | Self::REACHED) == tag && settles).then_some(reached)
    }

    fn set(&mut self, board: Board, goal: Goal, reached: bool) {
        let (index, tag) = Self::locate(board);
        let facts =
            (u32::from(goal == Goal::Win) * Self::GOAL_WAS_WIN) | (u32::from(reached) * Self::REACHED);
        self.0.as_chunks_mut().0[index] = (tag | facts).to_ne_bytes();
    }
}
