//! A game of Nim in progress, on heaps that are too many to list.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::ProofStep;
use lastmove_check::heaps::HeapsExaminer;

use super::game::HeapArena;
use super::notation;
use super::runs::Runs;
use crate::answer::{Convention, Error, Moves, Outcome, Result, Row, Rows, Solution, Table};
use crate::arena::{Arena, Play, Proofs, Question, SavedSearches};
use crate::input::starts::Starts;
use crate::prove::claim::{Claim, Sink};
use crate::question::Meter;

pub(super) struct RunArena {
    /// The start and each position since.
    pub history: Vec<Runs>,
    /// Nim without a start, which makes the tables.
    pub nim: HeapArena,
}

impl RunArena {
    fn here(&self) -> &Runs {
        &self.history[self.history.len() - 1]
    }
}

impl Play for RunArena {
    fn position(&self) -> String {
        self.here().name()
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let next = self.here().best_move(Convention::Normal);
        let rows = next.map(|next| Row::named(next.name()));
        Ok(Rows::of(Vec::from_iter(rows)))
    }

    fn lists_all_moves(&self) -> bool {
        false
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let cause =
            "a move is all the heaps left after it, such as 3,5..9, and no move leaves these";
        let next = notation::heap_ranges(text).map(|ranges| Runs::new(&ranges));
        let next = next.filter(|next| self.here().allows(next));
        self.history
            .push(next.ok_or_else(|| Error::illegal(text, cause))?);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.history.pop();
    }
}

impl Arena for RunArena {
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let verdict = self.here().sum().verdict(question.convention);
        let mut solution = Solution::new(verdict.outcome, None, "closed form");
        solution.grundy = verdict.grundy;
        let mut rows = Vec::new();
        if let Some(next) = self.here().best_move(question.convention) {
            let name = next.name();
            solution.consider(&name, verdict.outcome);
            if verdict.outcome == Outcome::Win {
                rows.push(Row {
                    outcome: Outcome::Win,
                    grundy: next.sum().verdict(question.convention).grundy,
                    ..Row::named(name)
                });
            }
        }
        Ok(Moves {
            solution,
            rows: Rows::of(rows),
            lists_all: false,
            stopped: None,
        })
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        self.nim.judge_starts(question)
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        self.nim.judge_given(starts, question)
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        self.nim.saved_searches()
    }
}

impl Proofs for RunArena {
    fn prove(&mut self, _: &Claim, sink: &mut Sink, _: &Meter) -> Result<()> {
        sink.step(&ProofStep::ClosedForm {})
    }

    fn examiner(&mut self, question: Question) -> Result<Box<dyn Examiner + '_>> {
        let is_misere = question.convention.is_misere();
        Ok(Box::new(HeapsExaminer::of_nim_runs(
            &self.here().0,
            is_misere,
        )))
    }
}
