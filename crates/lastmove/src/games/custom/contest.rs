//! Sets up a game of any [`Rules`].

use super::analyser::{Analyser, WantedFigures};
use super::game::CustomArena;
use super::history::History;
use super::situation::{Situation, seat_at};
use super::specialist::Specialist;
use crate::answer::{Message, Result};
use crate::rules::{Rules, Seat};
use crate::solver::Solver;

/// [`Rules`] of your own, with their start.
///
/// A move is its name if it has one, and else the position after it. [`Solver::table`] has a row
/// for each position that play can reach. The [`rules`](crate::rules) module has an example.
#[derive(Debug, Clone)]
pub struct Contest<R: Rules> {
    rules: R,
    start: Vec<R::Position>,
    seat: Option<Seat>,
    wants: WantedFigures,
    up_to: Option<u64>,
}

impl<R: Rules + 'static> Contest<R> {
    /// The game from this position.
    pub fn new(rules: R, start: R::Position) -> Self {
        Self::sum(rules, [start])
    }

    /// The sum of these positions: each move is made in just one of them. With none, the game
    /// answers only for [`up_to`](Self::up_to) and [`Solver::table_of`].
    pub fn sum(rules: R, start: impl IntoIterator<Item = R::Position>) -> Self {
        Self {
            rules,
            start: Vec::from_iter(start),
            seat: None,
            wants: WantedFigures::default(),
            up_to: None,
        }
    }

    /// Says who begins a game with sides. By default it is [`Seat::One`].
    #[must_use]
    pub fn turn(mut self, seat: Seat) -> Self {
        self.seat = Some(seat);
        self
    }

    /// Also finds Grundy values under normal play, in a game without sides.
    #[must_use]
    pub fn grundy(mut self, grundy: bool) -> Self {
        self.wants.grundy = grundy;
        self
    }

    /// Also finds canonical forms and their temperatures under normal play.
    #[must_use]
    pub fn value(mut self, value: bool) -> Self {
        self.wants.value = value;
        self
    }

    /// Makes the table's rows the integers from 0 to this, or all lists of as many of them as
    /// the start has. The rules need [`Rules::parse`] and [`Rules::coordinates`].
    #[must_use]
    pub fn up_to(mut self, last: u64) -> Self {
        self.up_to = Some(last);
        self
    }

    /// Sets the game up. Fails if what is asked for has no meaning under these terms.
    pub fn solver(self) -> Result<Solver> {
        self.solver_with(None, Vec::new())
    }

    /// As [`solver`](Self::solver), for a built-in board.
    pub(crate) fn solver_with(
        self,
        specialist: Option<Box<dyn Specialist<R::Position>>>,
        notices: Vec<Message>,
    ) -> Result<Solver> {
        let mut game = self.into_game();
        game.analyser.specialist = specialist;
        game.check()?;
        Ok(Solver::new(game, notices))
    }

    pub(super) fn into_game(self) -> CustomArena<R> {
        let terms = self.rules.terms();
        let given_seat = self.seat.filter(|_| terms.has_sides());
        let seat = seat_at(&self.start, given_seat, &self.rules);
        let start =
            (!self.start.is_empty()).then(|| Situation::start(self.start, seat, &self.rules));
        CustomArena {
            history: History::new(start, &terms),
            analyser: Analyser::new(self.rules, self.wants),
            seat,
            given_seat,
            up_to: self.up_to,
            last_meter: None,
        }
    }
}
