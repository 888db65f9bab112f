//! What a game is asked to prove, and where it writes the steps.

use std::io::Write;

use lastmove_check::examiner::CheckFault;
use lastmove_check::format::{self, ProofStep};
use serde::Serialize;

use crate::answer::{Convention, Error, Outcome, Result};

/// A verdict on one round from the current position, which the solver has found already.
pub(crate) struct Claim {
    pub convention: Convention,
    pub outcome: Outcome,
    /// A move with that outcome, if there is any move.
    pub best: Option<String>,
    /// The outcome of each legal move, if the proof is to cover them all.
    pub moves: Option<Vec<Outcome>>,
}

impl Claim {
    /// In a game without draws, the moves whose outcomes the claim rests on, by their indices.
    pub fn needed(
        &self,
        moves: usize,
        index_of: impl Fn(&str) -> Option<usize>,
    ) -> Vec<(usize, Outcome)> {
        match (&self.moves, self.best.as_deref()) {
            (Some(outcomes), _) => outcomes.iter().copied().enumerate().collect(),
            (None, Some(best)) if self.outcome == Outcome::Win => {
                let index = index_of(best).expect("the best move is legal");
                vec![(index, Outcome::Win)]
            }
            (None, _) => (0..moves).map(|index| (index, self.outcome)).collect(),
        }
    }
}

pub(crate) struct Sink<'a>(pub &'a mut dyn Write);

impl Sink<'_> {
    pub fn step(&mut self, step: &ProofStep) -> Result<()> {
        self.line(step)
    }

    pub fn line(&mut self, line: &impl Serialize) -> Result<()> {
        // The serialiser writes a few bytes at a time, which is slow through a trait object.
        let mut buffered = std::io::BufWriter::new(&mut self.0);
        format::write_line(&mut buffered, line)
            .and_then(|()| buffered.into_inner().map_err(|error| error.into_error()))
            .map_err(|error| Error::Output(error.to_string()))?;
        Ok(())
    }
}

pub(crate) fn out_of_budget() -> Error {
    Error::Budget("the budget ran out before the proof was whole".into())
}

/// A user's rules fail in the checker as they would in the solver.
pub(crate) fn to_fault(error: Error) -> CheckFault {
    match error {
        Error::Budget(_) => CheckFault::Stopped,
        error => CheckFault::Rules(Box::new(error)),
    }
}

pub(crate) fn from_fault(fault: CheckFault) -> Error {
    match fault {
        CheckFault::Refuted { line, cause } => Error::Proof { line, cause },
        CheckFault::Stopped => {
            Error::Budget("the budget ran out before the proof was checked".into())
        }
        CheckFault::Rules(error) => match error.downcast() {
            Ok(error) => *error,
            Err(other) => Error::Rules(other.to_string().into()),
        },
    }
}
