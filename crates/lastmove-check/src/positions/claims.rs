//! What the steps of a part claim of each position, before it is checked.

use std::collections::HashMap;

use crate::examiner::{CheckBudget, Result, out_of_place, require};
use crate::format::{ProofStep, Worth};

/// About what a step costs to keep, besides its name.
const BYTES_PER_STEP: usize = 240;

/// Sums of points that stay below this cannot overflow.
const MOST_POINTS: u64 = 1 << 62;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PositionClaim {
    AtLeast(Worth),
    AtMost(Worth),
    Grundy(u32),
    NotGrundy(u32),
}

impl PositionClaim {
    fn is_about_values(self) -> bool {
        matches!(self, Self::Grundy(_) | Self::NotGrundy(_))
    }

    /// Whether a proof has no use for both of these about one position.
    fn repeats(self, other: Self) -> bool {
        let is_same_kind = std::mem::discriminant(&self) == std::mem::discriminant(&other);
        self == other || (is_same_kind && !matches!(self, Self::NotGrundy(_)))
    }
}

/// The line of a step that does not hold, and the cause.
pub type FailedStep = (usize, String);

/// What there is to go on, for one position.
pub enum Known {
    Nothing,
    Plain(Worth),
    /// The index of its claims.
    Steps(usize),
    /// For each of its parts, the index of its claims if it has any.
    Parts(Vec<Option<usize>>),
}

#[derive(Default)]
struct ClaimedPosition {
    /// Each with its line, in order.
    claims: Vec<(usize, PositionClaim)>,
    is_met: bool,
}

#[derive(Default)]
pub struct Claims {
    indices: HashMap<String, usize>,
    positions: Vec<ClaimedPosition>,
}

impl Claims {
    pub fn add(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        let (name, claim) = match step {
            ProofStep::AtLeast(name, worth) => (name, PositionClaim::AtLeast(worth)),
            ProofStep::AtMost(name, worth) => (name, PositionClaim::AtMost(worth)),
            ProofStep::Grundy(name, value) => (name, PositionClaim::Grundy(value)),
            ProofStep::NotGrundy(name, value) => (name, PositionClaim::NotGrundy(value)),
            _ => return out_of_place(),
        };
        if let PositionClaim::AtLeast(Worth::Points(points))
        | PositionClaim::AtMost(Worth::Points(points)) = claim
        {
            require!(
                points.unsigned_abs() < MOST_POINTS,
                "no game has so many points"
            );
        }
        let is_alike = claim.is_about_values() == self.are_grundy_values();
        require!(
            is_alike || self.positions.is_empty(),
            "a part has bounds or Grundy values, and not both"
        );
        budget.hold(name.len() + BYTES_PER_STEP);
        let index = *self.indices.entry(name).or_insert(self.positions.len());
        if index == self.positions.len() {
            self.positions.push(ClaimedPosition::default());
        }
        let claims = &mut self.positions[index].claims;
        let is_new = claims.iter().all(|&(_, earlier)| !claim.repeats(earlier));
        require!(
            is_new,
            "an earlier step of this kind is about this position"
        );
        claims.push((line, claim));
        Ok(())
    }

    pub fn are_grundy_values(&self) -> bool {
        let first = self.positions.first();
        first.is_some_and(|position| position.claims[0].1.is_about_values())
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    /// Returns whether it is met for the first time.
    pub fn mark_met(&mut self, index: usize) -> bool {
        !std::mem::replace(&mut self.positions[index].is_met, true)
    }

    pub fn of(&self, index: usize) -> &[(usize, PositionClaim)] {
        &self.positions[index].claims
    }

    /// Those that stand before a line.
    pub fn before(&self, index: usize, line: usize) -> impl Iterator<Item = PositionClaim> {
        let earlier = self.of(index).iter().filter(move |&&(own, _)| own < line);
        earlier.map(|&(_, claim)| claim)
    }

    pub fn first_line(&self, index: usize) -> usize {
        self.of(index)[0].0
    }

    pub fn first_line_not_met(&self) -> Option<usize> {
        let unmet = self.positions.iter().find(|position| !position.is_met)?;
        Some(unmet.claims[0].0)
    }
}
