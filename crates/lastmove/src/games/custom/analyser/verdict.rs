//! What is known of a situation, for the player about to move.

use super::choice::WantedFigures;
use crate::answer::{Ending, Outcome, Row, Solution, Value};
use crate::rules::Effect;
use crate::solve::alpha_beta::margin;
use crate::solve::array::Valuation;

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

    /// By whether a worth is above 0 or below it.
    pub fn of_sign(worth: i64) -> Self {
        Self::of(outcome_of(worth))
    }

    pub fn of_grundy(grundy: u32, wants: WantedFigures) -> Self {
        Self {
            grundy: wants.grundy.then_some(grundy),
            value: wants.value.then(|| Box::new(Value::of_grundy(grundy))),
            ..Self::of(Outcome::win_if(grundy != 0))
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

#[inline]
fn outcome_of(worth: i64) -> Outcome {
    match worth {
        0 => Outcome::Draw,
        _ => Outcome::win_if(worth > 0),
    }
}

/// What the values of an array say.
#[derive(Debug, Clone, Copy)]
pub(crate) struct ArrayReading {
    pub valuation: Valuation,
    pub wants: WantedFigures,
    pub is_scored: bool,
}

impl ArrayReading {
    /// For a player who leads by no points.
    #[inline]
    pub fn outcome(self, value: i64) -> Outcome {
        match self.valuation {
            Valuation::Grundy => Outcome::win_if(value != 0),
            Valuation::Worth | Valuation::Outcome => outcome_of(value),
        }
    }

    pub fn verdict(self, value: i64, lead: i64) -> Verdict {
        if self.valuation == Valuation::Grundy {
            return Verdict::of_grundy(value as u32, self.wants);
        }
        let score = margin(value).map(|margin| margin.saturating_add(lead));
        Verdict {
            score: score.filter(|_| self.is_scored),
            ..Verdict::of_sign(score.unwrap_or(value))
        }
    }
}
