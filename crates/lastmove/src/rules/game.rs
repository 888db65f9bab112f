//! The trait for a game of your own.

use std::fmt::Debug;
use std::hash::Hash;

/// The rules of an impartial game: both players have the same moves, and who cannot move loses.
///
/// Implement [`moves`](Game::moves), and [`Custom`](crate::Custom) gives outcomes, best moves,
/// Grundy values, misère, matches, draws and budgets. The other methods only make it faster.
///
/// ```
/// use lastmove::{Budget, Custom, Game, Outcome};
///
/// /// Take a square number of stones.
/// struct Squares;
///
/// impl Game for Squares {
///     type Position = u32;
///
///     fn moves(&self, &stones: &u32, next: &mut Vec<u32>) {
///         next.extend((1..=stones.isqrt()).map(|side| stones - side * side));
///     }
/// }
///
/// let solution = Custom::new(Squares, 29).grundy(true).solver().solve(&Budget::default())?;
/// assert_eq!((solution.outcome, solution.best.as_deref()), (Outcome::Win, Some("20")));
/// # Ok::<(), lastmove::Error>(())
/// ```
pub trait Game: Send + 'static {
    /// All that matters for the rest of the game.
    type Position: Clone + Eq + Hash + Debug + Send + 'static;

    /// Adds every position that one move leads to. Play may return to a position.
    fn moves(&self, position: &Self::Position, next: &mut Vec<Self::Position>);

    /// Adds the independent games that a position falls into, where a move is made in just one.
    ///
    /// A part may be swapped for any position with the same Grundy value, such as its mirror
    /// image, and parts worth 0 may be left out. Misère play does not use this.
    fn parts(&self, position: Self::Position, parts: &mut Vec<Self::Position>) {
        parts.push(position);
    }

    /// A guess at how much work a position is. Smaller ones are searched first.
    fn effort(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// How moves and rows spell a position. No two positions may have the same name.
    fn name(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// The bytes that a position owns beyond its own size, which count against the budget.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// Promises that play never returns to a position, which saves a little work.
    fn always_ends(&self) -> bool {
        false
    }
}
