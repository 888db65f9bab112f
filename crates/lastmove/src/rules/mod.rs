//! The rules of any two-player game: with sides, ties, points, extra turns and sums.
//!
//! Implement [`Rules`], and [`Contest`](crate::Contest) makes a [`Solver`](crate::Solver) of it.
//!
//! ```
//! use lastmove::rules::{MoveList, Rules, Seat, Terms};
//! use lastmove::{Budget, Contest, Result};
//!
//! /// Take a coin from either end of a row. A position is the range that is left.
//! struct Coins(Vec<i64>);
//!
//! impl Rules for Coins {
//!     type Position = [usize; 2];
//!
//!     fn terms(&self) -> Terms {
//!         Terms::default().scored()
//!     }
//!
//!     fn moves(&mut self, &[first, end]: &[usize; 2], _: Seat, moves: &mut MoveList<[usize; 2]>) -> Result<()> {
//!         if first < end {
//!             moves.push([first + 1, end]).named("left").points(self.0[first]);
//!             moves.push([first, end - 1]).named("right").points(self.0[end - 1]);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut solver = Contest::new(Coins(vec![8, 15, 3, 7]), [0, 4]).solver()?;
//! let solution = solver.solve(&Budget::default())?;
//! assert_eq!((solution.best.as_deref(), solution.score), (Some("right"), Some(11)));
//! # Ok::<(), lastmove::Error>(())
//! ```

pub(crate) mod game;

#[doc(hidden)]
pub mod adapter;
mod features;
mod integers;
mod move_list;
mod terms;

use std::fmt::Debug;
use std::hash::Hash;

pub(crate) use features::{Feature, Features};
#[doc(hidden)]
pub use integers::Integers;
pub(crate) use move_list::Effect;
pub use move_list::{Added, MoveList};
pub use terms::{Bounds, Finish, Seat, Terms};

use crate::answer::{BoardView, Coordinates, Error, Result};
use crate::question::Meter;

/// The rules of a game for two players who see everything.
///
/// Only [`moves`](Self::moves) is required. Each method must always give the same answer. An error
/// ends the question and reaches its caller unchanged, except for [`Error::Budget`], which leaves
/// the answer unknown. What was proved before it is kept.
pub trait Rules: Send {
    /// All that matters for the rest of the game, but for the turn and the points so far.
    type Position: Clone + Eq + Hash + Debug + Send + 'static;

    /// What kind of game it is. By default both players have the same moves, and score no points.
    fn terms(&self) -> Terms {
        Terms::default()
    }

    /// Adds every move of the player in this seat. Play may return to a position.
    fn moves(
        &mut self,
        position: &Self::Position,
        seat: Seat,
        moves: &mut MoveList<Self::Position>,
    ) -> Result<()>;

    /// How the game has ended for the player about to move, if it has. It is asked before
    /// [`moves`](Self::moves). With no result and no move, that player loses.
    fn result(&mut self, _position: &Self::Position, _seat: Seat) -> Result<Option<Finish>> {
        Ok(None)
    }

    /// Adds the independent games that a position falls into, where a move is made in just one.
    /// It is asked only with [`Terms::with_parts`], and not under misère.
    ///
    /// A part may be swapped for any position of the same value, and parts worth 0 may be left out.
    fn parts(&mut self, position: Self::Position, parts: &mut Vec<Self::Position>) -> Result<()> {
        parts.push(position);
        Ok(())
    }

    /// For speed: a position that is the same game for both seats, such as the least mirror image.
    /// `None` stands for the position itself.
    fn canonical(&mut self, _position: &Self::Position) -> Result<Option<Self::Position>> {
        Ok(None)
    }

    /// For speed: moves into positions of less effort are searched first. The seat is that of the
    /// player to move there. With `None`, the search learns an order by itself.
    fn effort(&mut self, _position: &Self::Position, _seat: Seat) -> Result<Option<f64>> {
        Ok(None)
    }

    /// A guess at how well the player about to move stands: the higher, the better. In a scored
    /// game it counts as points still to come. It guides guesses and, without
    /// [`effort`](Self::effort), the order of moves. It never changes a verdict.
    fn evaluate(&mut self, _position: &Self::Position, _seat: Seat) -> Result<Option<f64>> {
        Ok(None)
    }

    /// For speed: what is plain without a search, of a position that has no result. It is trusted.
    /// It is asked only with [`Terms::with_bounds`], and not under misère.
    fn bounds(&mut self, _position: &Self::Position, _seat: Seat) -> Result<Option<Bounds>> {
        Ok(None)
    }

    /// For speed: a copy of these rules for another thread, in which each position means the same.
    /// With `None`, one thread searches.
    fn fork(&self) -> Option<Self>
    where
        Self: Sized,
    {
        None
    }

    /// What the calls so far have changed, if that could give positions a meaning that they lack
    /// in a fresh copy of the rules. Such rules get one thread, and no saved search or proof.
    ///
    /// If it can be `Some`, [`fork`](Self::fork) must give the rules as they were before any call.
    fn changed_state(&mut self) -> Option<String> {
        None
    }

    /// How a position is spelled. No two positions may have the same name.
    fn name(&self, position: &Self::Position) -> String {
        format!("{position:?}")
    }

    /// The position that a user has typed. By default, none can be.
    fn parse(&self, _text: &str) -> Result<Self::Position> {
        Err(Error::Rules("these rules cannot read a position".into()))
    }

    /// The name of the move that a user means by a text that names none of the legal moves. An
    /// [`Error::Rules`] says why there is no such move.
    fn meant_move(
        &self,
        _position: &Self::Position,
        _seat: Seat,
        _text: &str,
        _legal: &[&str],
    ) -> Result<Option<String>> {
        Ok(None)
    }

    /// In a scored game: by how many points the player in this seat leads, where a start shows that.
    fn lead_at_start(&self, _position: &Self::Position, _seat: Seat) -> i64 {
        0
    }

    /// False for a position whose end would end a whole sum at once, or by the next move.
    #[doc(hidden)]
    fn is_summable(&mut self, _position: &Self::Position) -> Result<bool> {
        Ok(true)
    }

    /// Whose turn it is at a start, where the position shows that and the user has not said.
    #[doc(hidden)]
    fn seat_at_start(&self, _position: &Self::Position) -> Option<Seat> {
        None
    }

    /// Where a table puts the position of this name, if it is one or two integers.
    fn coordinates(_name: &str) -> Option<Coordinates>
    where
        Self: Sized,
    {
        None
    }

    /// The position's integers, if it is nothing else and has their name.
    #[doc(hidden)]
    fn integers(_position: &Self::Position) -> Option<Integers>
    where
        Self: Sized,
    {
        None
    }

    /// The inverse of `integers`.
    #[doc(hidden)]
    fn of_integers(_integers: Integers) -> Option<Self::Position>
    where
        Self: Sized,
    {
        None
    }

    /// The board as lines of text, for play and for pictures.
    fn show(&mut self, _position: &Self::Position) -> Result<Option<String>> {
        Ok(None)
    }

    /// The board as something to draw.
    #[doc(hidden)]
    fn view(&self, _position: &Self::Position, _seat: Seat) -> Option<BoardView> {
        None
    }

    /// The bytes that a position owns beyond its own size, which count against the budget.
    fn heap_bytes(&self, _position: &Self::Position) -> usize {
        0
    }

    /// The bytes that these rules hold by now, which count against the budget.
    fn own_bytes(&self) -> usize {
        0
    }

    /// Called before each question, for rules whose single calls may take long.
    fn watch(&mut self, _allowance: Allowance) {}
}

/// The budget of the question that is being answered.
#[derive(Debug, Clone)]
pub struct Allowance(pub(crate) Meter);

impl Allowance {
    /// Whether the rules should give up, with [`Error::Budget`]. It may read the clock.
    pub fn is_spent(&self) -> bool {
        self.0.is_spent()
    }
}
