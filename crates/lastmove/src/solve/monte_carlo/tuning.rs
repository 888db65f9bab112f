//! The constants that tune the Monte Carlo search. None of them can change a verdict.

/// How much a move that has had few playouts is favoured, on values from -1 to 1.
pub(super) const EXPLORATION: f32 = 1.1;
/// The same where `evaluate` replaces the playouts, as its values vary less.
pub(super) const EXPLORATION_WITH_EVALUATE: f32 = 0.35;
/// The part of a move's value that is its minimax estimate, where the rules give `evaluate`.
pub(super) const WEIGHT_OF_EVALUATE: f32 = 0.6;
/// The same where the estimate is only the points so far.
pub(super) const WEIGHT_OF_POINTS: f32 = 0.3;
/// The part of a finished game's value that its margin makes, beside who has won.
pub(super) const WEIGHT_OF_MARGIN: f32 = 0.4;
/// No estimate is worth as much as a win.
pub(super) const MOST_OF_ESTIMATE: f32 = 0.9;
/// A playout that lasts longer counts as a draw. Play may be going round in circles.
pub(super) const LONGEST_PLAYOUT: usize = 400;
/// The search ends after this many playouts, however large the budget.
pub(super) const MOST_PLAYOUTS: u32 = 1 << 22;
/// A playout looks for a win in one among this many moves at most.
pub(super) const MOST_MOVES_LOOKED_AT: usize = 12;
