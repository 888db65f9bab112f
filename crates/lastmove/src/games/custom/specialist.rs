//! An engine that knows more of a game than its rules say, and takes the general search's place.

use lastmove_check::examiner::Examiner;

use crate::answer::{Convention, Outcome, Result, Value};
use crate::arena::Question;
use crate::prove::claim::Sink;
use crate::question::Meter;
use crate::rules::Seat;
use crate::saved::{Facts, Selection};
use crate::solve::expansion::Stop;

#[derive(Debug, Clone)]
pub(crate) struct Standing<'a, P> {
    pub position: &'a P,
    pub seat: Seat,
    /// The mover's points so far less the opponent's.
    pub lead: i64,
}

pub(crate) enum Figure {
    /// From here on.
    Margin(i64),
    Grundy(u32),
    Value(Value),
}

/// What is to be proved: the outcome of the position, or that of each move for its maker.
pub(crate) enum Goals<'a, P> {
    Position(Outcome),
    Moves(Vec<(&'a P, Outcome)>),
}

/// A move stands as the position after it. A search that runs out of nodes keeps what it has proved.
pub(crate) trait Specialist<P>: Send {
    /// It is asked nothing under another convention.
    fn serves(&self, convention: Convention) -> bool;

    /// It is asked nothing about a position that it does not take.
    fn takes(&self, _position: &P) -> bool {
        true
    }

    fn outcome(&mut self, turn: Standing<P>, question: Question) -> Result<Outcome, Stop>;

    /// A move that keeps a win or a tie, or in a scored game the margin.
    fn good_move(&mut self, turn: Standing<P>, question: Question) -> Result<Option<P>, Stop>;

    /// Under normal play, in a game that has values or points.
    fn figure(&mut self, _turn: Standing<P>, _meter: &Meter) -> Result<Option<Figure>, Stop> {
        Ok(None)
    }

    fn counts_plies(&self, _convention: Convention) -> bool {
        false
    }

    /// Of a won or lost position that has a move: its plies, and the quickest win or the slowest loss.
    fn length(
        &mut self,
        _turn: Standing<P>,
        _outcome: Outcome,
        _meter: &Meter,
    ) -> Result<Option<(u64, P)>, Stop> {
        Ok(None)
    }

    fn bytes(&self) -> usize;

    fn export(&mut self, selection: Selection) -> Vec<Facts>;

    fn import(&mut self, facts: Vec<Facts>, meter: &Meter) -> Result<()>;

    /// `None` leaves the proofs to the rules alone.
    fn proofs(&mut self) -> Option<&mut dyn SpecialProofs<P>> {
        None
    }
}

/// Proofs with steps of a specialist's own.
pub(crate) trait SpecialProofs<P> {
    fn prove(
        &mut self,
        turn: Standing<P>,
        goals: Goals<P>,
        sink: &mut Sink,
        question: Question,
    ) -> Result<()>;

    fn examiner(&self, turn: Standing<P>, convention: Convention) -> Box<dyn Examiner>;
}
