//! Proofs about whole positions, for any game.
//!
//! A step names its position, and nothing turns a name back into one. So the steps are first
//! collected, and then each is checked as its position comes up among the options of another.

mod bounds;
mod claims;
mod grundy;
pub mod rules;

use claims::{Claims, FailedStep, Known};
use rules::{BareMove, BareOptions, BareRules};

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, refute};
use crate::format::{ProofOutcome, ProofStep, Worth};

pub struct PositionsExaminer<R: BareRules> {
    rules: R,
    root: R::Position,
    /// The points by which the player to move there leads.
    lead: i64,
    claims: Claims,
    /// Positions that have come up, and whose steps are still to be checked.
    waiting: Vec<(R::Position, usize)>,
}

impl<R: BareRules> PositionsExaminer<R> {
    pub fn new(rules: R, root: R::Position, lead: i64) -> Self {
        Self {
            rules,
            root,
            lead,
            claims: Claims::default(),
            waiting: Vec::new(),
        }
    }

    /// Finds the steps about a position, and sees to it that they are checked.
    fn meet(&mut self, position: &R::Position) -> Result<Option<usize>> {
        let Some(index) = self.claims.find(&self.rules.name(position)?) else {
            return Ok(None);
        };
        if self.claims.mark_met(index) {
            self.waiting.push((position.clone(), index));
        }
        Ok(Some(index))
    }

    fn known(&mut self, position: &R::Position) -> Result<Known> {
        if self.claims.are_grundy_values() || self.rules.has_only_values() {
            let mut parts = Vec::new();
            for part in self.rules.parts(position)? {
                parts.push(self.meet(&part)?);
            }
            return Ok(Known::Parts(parts));
        }
        let image = self.rules.image(position)?;
        Ok(self.meet(&image)?.map_or(Known::Nothing, Known::Steps))
    }

    /// Looks whether a position's worth is plain, whatever steps are about it. That takes longer.
    fn look_closer(&mut self, position: &R::Position, known: &mut Known) -> Result<()> {
        if let Known::Nothing | Known::Steps(_) = known
            && let Some(worth) = self.rules.plain_worth(position)?
        {
            *known = Known::Plain(worth);
        }
        Ok(())
    }

    /// The outcome for a player to move who leads by so many points.
    fn outcome(&mut self, position: &R::Position, lead: i64) -> Result<Option<ProofOutcome>> {
        let mut known = self.known(position)?;
        self.look_closer(position, &mut known)?;
        if let Known::Parts(parts) = &known {
            return Ok(grundy::outcome(&self.claims, parts));
        }
        let [least, most] = bounds::of(&self.claims, &known, usize::MAX);
        let level = Worth::Points(0);
        Ok(match [least.plus(lead), most.plus(lead)] {
            [least, _] if least > level => Some(ProofOutcome::Win),
            [_, most] if most < level => Some(ProofOutcome::Loss),
            both => (both == [level; 2]).then_some(ProofOutcome::Draw),
        })
    }

    fn outcome_of_move(&mut self, next: &BareMove<R::Position>) -> Result<Option<ProofOutcome>> {
        let lead = self.lead.saturating_add(next.points);
        if next.again {
            return self.outcome(&next.to, lead);
        }
        let opponents = self.outcome(&next.to, lead.saturating_neg())?;
        Ok(opponents.map(ProofOutcome::for_opponent))
    }

    fn check_values(&mut self, position: &R::Position, index: usize) -> Result<Option<FailedStep>> {
        let moves = match self.rules.options(position)? {
            BareOptions::Over(Worth::Loss) => Vec::new(),
            BareOptions::Moves(moves) if !moves.iter().any(|next| next.again) => moves,
            _ => {
                let line = self.claims.first_line(index);
                return Ok(Some((line, grundy::MEANINGLESS.into())));
            }
        };
        let mut known = Vec::new();
        for next in &moves {
            known.push(self.known(&next.to)?);
        }
        Ok(grundy::first_failure(&self.claims, index, &known))
    }

    fn check_bounds(&mut self, position: &R::Position, index: usize) -> Result<Option<FailedStep>> {
        let may_cycle = !self.rules.is_scored();
        let failure =
            |claims: &Claims, moves: &[_]| bounds::first_failure(claims, index, moves, may_cycle);
        let moves = match self.rules.options(position)? {
            // As if it had one move, which changes nothing.
            BareOptions::Over(worth) => {
                let end = BareMove {
                    to: Known::Plain(worth),
                    points: 0,
                    again: true,
                };
                return Ok(failure(&self.claims, &[end]));
            }
            BareOptions::Moves(moves) => moves,
        };
        let mut known = Vec::new();
        for next in &moves {
            known.push(BareMove {
                to: self.known(&next.to)?,
                points: next.points,
                again: next.again,
            });
        }
        if failure(&self.claims, &known).is_none() {
            return Ok(None);
        }
        for (next, known) in moves.iter().zip(&mut known) {
            self.look_closer(&next.to, &mut known.to)?;
        }
        Ok(failure(&self.claims, &known))
    }

    /// Checks every step, and blames the earliest line that fails.
    fn check_all(&mut self, budget: &CheckBudget) -> Result<()> {
        let mut failures = Vec::new();
        while let Some((position, index)) = self.waiting.pop() {
            budget.poll()?;
            failures.extend(if self.claims.are_grundy_values() {
                self.check_values(&position, index)?
            } else {
                self.check_bounds(&position, index)?
            });
        }
        let unmet = self.claims.first_line_not_met();
        let stray = unmet.map(|line| (line, "no move of the proof leads to its position".into()));
        match failures.into_iter().min().or(stray) {
            Some((line, cause)) => refute(cause).map_err(|fault| fault.in_line(line)),
            None => Ok(()),
        }
    }

    /// The outcome after each of these moves, for its maker.
    pub fn conclude_for(
        &mut self,
        moves: &[BareMove<R::Position>],
        budget: &CheckBudget,
    ) -> Result<Vec<Option<ProofOutcome>>> {
        let mut outcomes = Vec::new();
        for next in moves {
            budget.poll()?;
            outcomes.push(self.outcome_of_move(next)?);
        }
        self.check_all(budget)?;
        Ok(outcomes)
    }
}

impl<R: BareRules> Examiner for PositionsExaminer<R> {
    fn size(&self) -> usize {
        self.rules.size()
    }

    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        if let ProofStep::Symmetry(images) = step {
            return self.rules.declare(images);
        }
        let is_value = matches!(step, ProofStep::Grundy(..) | ProofStep::NotGrundy(..));
        if is_value && !self.rules.has_values() {
            return refute(grundy::MEANINGLESS);
        }
        self.claims.add(step, line, budget)
    }

    fn conclude(&mut self, scope: ProofScope, budget: &CheckBudget) -> Result<Finding> {
        let root = self.root.clone();
        let mut moves = None;
        if scope == ProofScope::AllMoves {
            if let BareOptions::Moves(mut moves) = self.rules.options(&root)? {
                self.rules.drop_repeats(&root, &mut moves)?;
                let outcomes = self.conclude_for(&moves, budget)?;
                return Ok(Finding::of_moves(outcomes, ProofOutcome::Loss));
            }
            moves = Some(Vec::new());
        }
        let outcome = self.outcome(&root, self.lead)?;
        self.check_all(budget)?;
        Ok(Finding { outcome, moves })
    }
}
