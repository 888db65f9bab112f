//! Steps that give a position's Grundy value, or rule one out.

use std::collections::HashSet;

use super::claims::{Claims, FailedStep, Known, PositionClaim};
use crate::format::ProofOutcome;

pub const MEANINGLESS: &str = "Grundy values have no meaning in this game";

/// What the steps before some line say of a sum.
struct KnownSum {
    /// The XOR of the values that are known.
    value: u32,
    /// The parts whose values are not.
    others: Vec<Option<usize>>,
    line: usize,
}

impl KnownSum {
    fn new(claims: &Claims, parts: &[Option<usize>], line: usize) -> Self {
        let mut sum = Self {
            value: 0,
            others: Vec::new(),
            line,
        };
        let as_value = |claim| match claim {
            PositionClaim::Grundy(value) => Some(value),
            _ => None,
        };
        for &part in parts {
            match part.and_then(|index| claims.before(index, line).find_map(as_value)) {
                Some(value) => sum.value ^= value,
                None => sum.others.push(part),
            }
        }
        sum
    }

    fn exact_value(&self) -> Option<u32> {
        self.others.is_empty().then_some(self.value)
    }

    /// Whether the sum, beside a Nim heap of this size, wins for the player to move.
    fn differs_from(&self, claims: &Claims, value: u32) -> bool {
        match self.others[..] {
            [] => self.value != value,
            [Some(last)] => {
                let wanted = PositionClaim::NotGrundy(self.value ^ value);
                claims.before(last, self.line).any(|claim| claim == wanted)
            }
            _ => false,
        }
    }
}

pub fn outcome(claims: &Claims, parts: &[Option<usize>]) -> Option<ProofOutcome> {
    let sum = KnownSum::new(claims, parts, usize::MAX);
    if sum.differs_from(claims, 0) {
        return Some(ProofOutcome::Win);
    }
    sum.exact_value().map(|_| ProofOutcome::Loss)
}

/// The first claim about a position that its options do not bear out.
pub fn first_failure(claims: &Claims, index: usize, options: &[Known]) -> Option<FailedStep> {
    for &(line, claim) in claims.of(index) {
        let sum_of = |option: &Known| match option {
            Known::Parts(parts) => KnownSum::new(claims, parts, line),
            _ => KnownSum::new(claims, &[None], line),
        };
        let sums: Vec<KnownSum> = options.iter().map(sum_of).collect();
        let values: HashSet<u32> = sums.iter().filter_map(KnownSum::exact_value).collect();
        let missing = match claim {
            PositionClaim::Grundy(value) => {
                if !sums.iter().all(|sum| sum.differs_from(claims, value)) {
                    return Some((line, format!("a move may lead to the value {value} too")));
                }
                (0..value).find(|lower| !values.contains(lower))
            }
            PositionClaim::NotGrundy(value) => Some(value).filter(|value| !values.contains(value)),
            PositionClaim::AtLeast(_) | PositionClaim::AtMost(_) => None,
        };
        if let Some(value) = missing {
            let cause = format!("no move is shown to lead to the value {value}");
            return Some((line, cause));
        }
    }
    None
}
