//! What is known of a situation, for the player about to move.

use crate::answer::{Ending, Outcome, Row, Solution, Value};
use crate::rules::Effect;

#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    /// It means something only beside a draw.
    pub ending: Option<Ending>,
    pub grundy: Option<u32>,
    pub score: Option<i64>,
    pub value: Option<Box<Value>>,
    /// A Grundy value, a score or a value was asked for and is missing.
    pub lacks_figures: bool,
}

impl Verdict {
    /// A draw that a search has proved is a tie, since its proof ends.
    pub fn of(outcome: Outcome) -> Self {
        Self {
            outcome,
            ending: Some(Ending::Tie),
            grundy: None,
            score: None,
            value: None,
            lacks_figures: false,
        }
    }

    /// From the situation after a move, to the move as its maker sees it.
    pub fn before(self, effect: Effect) -> Self {
        if effect.again {
            return self;
        }
        Self {
            outcome: self.outcome.for_opponent(),
            score: self.score.map(i64::saturating_neg),
            ..self
        }
    }

    pub fn row(&self, name: &str) -> Row {
        Row {
            ending: self.ending,
            grundy: self.grundy.map(u64::from),
            score: self.score,
            value: self.value.as_deref().cloned(),
            ..Row::named(name)
        }
    }

    /// As yet without a best move.
    pub fn solution(&self, method: &'static str) -> Solution {
        Solution {
            ending: self.ending,
            grundy: self.grundy.map(u64::from),
            score: self.score,
            value: self.value.as_deref().cloned(),
            ..Solution::new(self.outcome, None, method)
        }
    }
}
