//! The `prove` verb: a verdict, and a proof of it that another program can check.

use std::io::Write;

use lastmove_check::format::{self, At, Header, ProofPart, ProofStep};

use super::matches::Objective;
use crate::answer::{Convention, Error, Moves, Outcome, Result, Solution, Stopped};
use crate::arena::{Arena, Proofs, Question};
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::question::{Budget, Meter};
use crate::solver::Solver;

/// An answer, and whether its proof was written whole.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Proved<T> {
    /// What [`Solver::solve`] or [`Solver::moves`] would give.
    pub answer: T,
    /// Why there is no proof, if there is none. What has been written must then be thrown away.
    pub stopped: Option<Stopped>,
}

impl Solver {
    /// As [`solve`](Self::solve), and writes a proof of the outcome for [`check`](Self::check). It
    /// is JSON Lines, and the writer should be buffered. Sums of games with sides are refused.
    pub fn prove(&mut self, mut proof: impl Write, budget: &Budget) -> Result<Proved<Solution>> {
        self.metered(budget, |solver, meter| {
            let answer = solver.solve_within(meter)?;
            let stopped = solver.prove_within(&answer, None, &mut proof, meter)?;
            Ok(Proved { answer, stopped })
        })
    }

    /// As [`moves`](Self::moves), and writes one proof of the outcomes of them all.
    pub fn prove_moves(&mut self, mut proof: impl Write, budget: &Budget) -> Result<Proved<Moves>> {
        if !self.lists_all_moves() {
            return Err(Error::Limit(
                "the moves are too many to prove them all".into(),
            ));
        }
        self.metered(budget, |solver, meter| {
            let answer = solver.moves_within(meter)?;
            let outcomes = Some(answer.rows.outcomes.clone());
            let stopped = solver.prove_within(&answer.solution, outcomes, &mut proof, meter)?;
            Ok(Proved { answer, stopped })
        })
    }

    fn prove_within(
        &mut self,
        solution: &Solution,
        moves: Option<Vec<Outcome>>,
        proof: &mut dyn Write,
        meter: &Meter,
    ) -> Result<Option<Stopped>> {
        let is_open = |moves: &[Outcome]| moves.contains(&Outcome::Unknown);
        let outcome = match solution.outcome {
            _ if moves.as_deref().is_some_and(is_open) => None,
            Outcome::Win => Some(format::ProofOutcome::Win),
            Outcome::Loss => Some(format::ProofOutcome::Loss),
            Outcome::Draw => Some(format::ProofOutcome::Draw),
            Outcome::Unknown => None,
        };
        let lacks_move = solution.best.is_none() && solution.stopped.is_some();
        let Some(outcome) = outcome.filter(|_| !lacks_move || self.lead().is_some()) else {
            return Ok(Some(meter.stopped()));
        };
        let mut sink = Sink(proof);
        sink.line(&Header {
            version: provable(&mut self.arena)?.version(),
            outcome,
            all_moves: moves.is_some(),
        })?;
        let history = self.history.clone();
        let written = self.write_parts(solution, moves, &mut sink, meter);
        self.revisit(&history)?;
        match written {
            Err(Error::Budget(_)) => Ok(Some(meter.stopped())),
            written => written.map(|()| None),
        }
    }

    fn write_parts(
        &mut self,
        solution: &Solution,
        moves: Option<Vec<Outcome>>,
        sink: &mut Sink,
        meter: &Meter,
    ) -> Result<()> {
        let (objective, _) = self.objective(meter)?;
        let part = |at, convention: Convention| {
            let misere = convention.is_misere();
            ProofStep::Part(ProofPart { at, misere })
        };
        // The convention under which the part about this position serves for the start too.
        let mut covered = None;
        match objective {
            Objective::WinRound(convention) => {
                sink.step(&part(At::Here, convention))?;
                let claim = Claim {
                    convention,
                    outcome: solution.outcome,
                    best: solution.best.clone(),
                    moves,
                };
                provable(&mut self.arena)?.prove(&claim, sink, meter)?;
                covered = self.history.is_empty().then_some(convention);
            }
            // It has no steps, and only says which moves there are.
            Objective::Settled(_) => sink.step(&part(At::Here, self.convention))?,
        }
        for convention in [self.convention, self.convention.opposite()] {
            let is_unused =
                matches!(objective, Objective::Settled(_)) && convention != self.convention;
            let is_known = self.opening[convention as usize] != Outcome::Unknown;
            if self.rounds == 1 || !is_known || is_unused || covered == Some(convention) {
                continue;
            }
            sink.step(&part(At::Start, convention))?;
            let question = Question::new(convention, meter);
            self.in_new_game(|solver| solver.prove_opening(sink, question))?;
        }
        Ok(())
    }

    fn prove_opening(&mut self, sink: &mut Sink, question: Question) -> Result<()> {
        let Solution { outcome, best, .. } = self.arena.solve(question)?;
        if outcome == Outcome::Unknown {
            return Err(out_of_budget());
        }
        let claim = Claim {
            convention: question.convention,
            outcome,
            best,
            moves: None,
        };
        provable(&mut self.arena)?.prove(&claim, sink, question.meter)
    }
}

pub(super) fn provable(arena: &mut Box<dyn Arena>) -> Result<&mut dyn Proofs> {
    let refusal = || Error::Rules("there are no proofs of this game".into());
    arena.proofs().ok_or_else(refusal)
}
