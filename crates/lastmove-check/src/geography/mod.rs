//! Geography: by a forest, a matching or kernels where they apply, and else as a network.

pub mod board;
mod forest;
mod matching;

use board::{BareGeography, GeographyKind};

use crate::examiner::{CheckBudget, Examiner, Finding, ProofScope, Result, require, require_below};
use crate::format::{ProofOutcome, ProofStep};
use crate::trails::TrailsExaminer;

pub struct GeographyExaminer<'a> {
    board: BareGeography<'a>,
    targets: Vec<u32>,
    /// For the move to each target.
    outcomes: Vec<Option<ProofOutcome>>,
    /// Made by the first step that needs it.
    trails: Option<TrailsExaminer>,
}

impl<'a> GeographyExaminer<'a> {
    pub fn new(board: BareGeography<'a>) -> Self {
        let targets = board.targets();
        Self {
            outcomes: vec![None; targets.len()],
            board,
            targets,
            trails: None,
        }
    }

    /// An even kernel has no edge inside it, and an even number from each other vertex into it. A
    /// player to move on it loses, since each move out of it can be answered by one back.
    fn judge_by_kernel(&self, after: &[u32], kernel: &[u32]) -> Result<Vec<Option<bool>>> {
        require_below(after.iter().chain(kernel), self.board.vertices, "vertex")?;
        require!(after.len() <= 2, "a kernel stands at most two moves on");
        let board = self.board.clone().after(after)?;
        let mut is_in = vec![false; board.vertices];
        for &vertex in kernel {
            is_in[vertex as usize] = true;
        }
        let mut is_odd = vec![false; board.vertices];
        for &[a, b] in board.edges.iter() {
            let [a, b] = [a as usize, b as usize];
            require!(!(is_in[a] && is_in[b]), "an edge lies inside the kernel");
            is_odd[a] ^= is_in[b];
            is_odd[b] ^= is_in[a];
        }
        require!(
            !is_odd.contains(&true),
            "a vertex has an odd number of edges into the kernel"
        );
        require!(
            board.token.is_none_or(|token| is_in[token as usize]),
            "the token is not on the kernel"
        );
        let mover_wins = |&to: &u32| match (after, board.token) {
            ([], None) => is_in[to as usize].then_some(false),
            ([], Some(_)) => Some(true),
            ([first, rest @ ..], _) => (to == *first).then_some(!rest.is_empty()),
        };
        Ok(self.targets.iter().map(mover_wins).collect())
    }
}

impl Examiner for GeographyExaminer<'_> {
    fn size(&self) -> usize {
        self.board.vertices + 2 * self.board.edges.len()
    }

    fn step(&mut self, step: ProofStep, line: usize, budget: &CheckBudget) -> Result<()> {
        let GeographyKind {
            is_directed,
            burns_edges,
            misere,
        } = self.board.rules;
        let opponent_wins = match step {
            ProofStep::Forest(order) if !is_directed => {
                forest::judge(&self.board, &order, &self.targets)?
            }
            ProofStep::Matching(step) if !is_directed && !burns_edges && !misere => {
                matching::judge(&self.board, &step, &self.targets)?
            }
            ProofStep::Kernel { after, vertices } if !is_directed && burns_edges && !misere => {
                self.judge_by_kernel(&after, &vertices)?
            }
            step => {
                let trails = self
                    .trails
                    .get_or_insert_with(|| TrailsExaminer::new(self.board.trails()));
                return trails.step(step, line, budget);
            }
        };
        let mut adds_something = false;
        for (outcome, opponent_wins) in self.outcomes.iter_mut().zip(opponent_wins) {
            if let (None, Some(wins)) = (*outcome, opponent_wins) {
                *outcome = Some(ProofOutcome::win_if(!wins));
                adds_something = true;
            }
        }
        require!(adds_something, "the step decides no further move");
        Ok(())
    }

    fn conclude(&mut self, scope: ProofScope, budget: &CheckBudget) -> Result<Finding> {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        let is_won = scope == ProofScope::Position && outcomes.contains(&Some(ProofOutcome::Win));
        // A move to where no move is left needs no step.
        if self.trails.is_none() && !is_won && outcomes.contains(&None) {
            self.trails = Some(TrailsExaminer::new(self.board.trails()));
        }
        if let Some(trails) = &mut self.trails {
            for (outcome, other) in outcomes.iter_mut().zip(trails.outcomes(budget)?) {
                *outcome = outcome.or(other);
            }
        }
        let if_stuck = ProofOutcome::win_if(self.board.rules.misere);
        Ok(Finding::of_moves(outcomes, if_stuck))
    }
}
