//! What checks the steps of one part of a proof, and how that can fail.

use std::cell::Cell;

use crate::format::{ProofOutcome, ProofStep};

pub type Result<T> = std::result::Result<T, CheckFault>;

#[derive(Debug, thiserror::Error)]
pub enum CheckFault {
    /// The proof does not hold. Its lines are counted from 1.
    #[error("{cause}")]
    Refuted { line: Option<usize>, cause: String },
    #[error("the budget ran out")]
    Stopped,
    /// A user's rules failed, or could not be set up.
    #[error(transparent)]
    Rules(Box<dyn std::error::Error + Send + Sync>),
}

impl CheckFault {
    /// Blames this line, unless one is blamed already.
    #[must_use]
    pub fn in_line(self, number: usize) -> Self {
        match self {
            Self::Refuted { line: None, cause } => Self::Refuted {
                line: Some(number),
                cause,
            },
            other => other,
        }
    }
}

pub fn refute<T>(cause: impl Into<String>) -> Result<T> {
    Err(CheckFault::Refuted {
        line: None,
        cause: cause.into(),
    })
}

/// Refutes the proof, with a formatted cause, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return $crate::examiner::refute(format!($($cause)+));
        }
    };
}
pub(crate) use require;

pub(crate) fn out_of_place<T>() -> Result<T> {
    refute("this kind of step does not apply to this game under these rules")
}

/// Refutes the proof unless all the numbers are below `count`.
pub(crate) fn require_below<'a>(
    numbers: impl IntoIterator<Item = &'a u32>,
    count: usize,
    noun: &str,
) -> Result<()> {
    for &number in numbers {
        require!((number as usize) < count, "there is no {noun} {number}");
    }
    Ok(())
}

/// The time and the memory that checking may take.
pub struct CheckBudget<'a> {
    /// Is told the bytes that are held, and says whether checking may go on.
    allows: &'a dyn Fn(usize) -> bool,
    held: Cell<usize>,
}

impl<'a> CheckBudget<'a> {
    pub fn new(allows: &'a dyn Fn(usize) -> bool) -> Self {
        Self {
            allows,
            held: Cell::new(0),
        }
    }

    pub fn hold(&self, bytes: usize) {
        self.held.set(self.held.get() + bytes);
    }

    pub fn release_all(&self) {
        self.held.set(0);
    }

    pub fn poll(&self) -> Result<()> {
        if (self.allows)(self.held.get()) {
            Ok(())
        } else {
            Err(CheckFault::Stopped)
        }
    }
}

/// How much a part is asked to establish.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProofScope {
    Position,
    AllMoves,
}

/// What the steps of a part establish.
#[derive(Debug, Clone, Default)]
pub struct Finding {
    pub outcome: Option<ProofOutcome>,
    /// For each legal move, its outcome for its maker. They need not be listed unless all are asked
    /// for.
    pub moves: Option<Vec<Option<ProofOutcome>>>,
}

impl Finding {
    /// `if_stuck` is the outcome of a position without moves.
    pub fn of_moves(moves: Vec<Option<ProofOutcome>>, if_stuck: ProofOutcome) -> Self {
        let outcome = if moves.contains(&Some(ProofOutcome::Win)) {
            Some(ProofOutcome::Win)
        } else if moves.contains(&None) {
            None
        } else {
            Some(moves.iter().flatten().copied().max().unwrap_or(if_stuck))
        };
        Self {
            outcome,
            moves: Some(moves),
        }
    }

    pub fn of_outcome(outcome: Option<ProofOutcome>) -> Self {
        Self {
            outcome,
            moves: None,
        }
    }
}

/// One round of a game from one position, under normal play or misère.
pub trait Examiner {
    /// About how many things a single step may have to name. It bounds the length of a line.
    fn size(&self) -> usize;

    /// Takes in the step on this line. It may put off checking it until `conclude`.
    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()>;

    fn conclude(&mut self, scope: ProofScope, budget: &CheckBudget) -> Result<Finding>;
}
