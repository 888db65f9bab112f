//! One question about the current board of a user's game: its verdict, and those of its moves.

use super::judge::{Detail, Judge, Question, Verdict};
use super::line::{Line, Move};
use crate::answer::{Moves, Outcome, Result, Rows, Solution, best_outcome};
use crate::collections::strings::Strings;
use crate::rules::Rules;

pub(super) struct Inquiry<'a, R: Rules> {
    pub judge: &'a mut Judge<R>,
    pub line: &'a Line<R::Position>,
    pub question: Question<'a, R::Position>,
}

impl<R: Rules> Inquiry<'_, R> {
    /// The verdict on the board, as yet without a best move.
    fn own_solution(&mut self) -> Result<Solution> {
        let Question {
            roots,
            convention,
            meter,
        } = self.question;
        let mut verdict = self
            .judge
            .verdict(&roots[0], Detail::Figures, &self.question)?;
        let listing = self.line.listing();
        if verdict.outcome == Outcome::Unknown && listing.moves.is_empty() {
            verdict = self.judge.at_end(&roots[0], listing.finish, convention);
        }
        let mut solution = verdict.solution(self.judge.method_name(convention));
        if verdict.lacks_figures {
            solution.stopped = Some(self.judge.why_no_figure(meter));
        }
        Ok(solution)
    }

    /// Whether a best move must keep a score, or else an outright win, and not just the outcome.
    fn is_scored(&self, solution: &Solution) -> bool {
        self.judge.terms.is_scored && solution.stopped.is_none()
    }

    fn judge_move(&mut self, next: &Move<R::Position>, detail: Detail) -> Result<Verdict> {
        let verdict = self.judge.verdict(&next.after, detail, &self.question)?;
        Ok(verdict.before(next.effect))
    }

    fn proved_move(&mut self) -> Result<Option<usize>> {
        let Question {
            roots, convention, ..
        } = self.question;
        self.judge
            .proved_move(&roots[0], &self.line.listing().moves, convention)
    }

    pub fn solve(&mut self) -> Result<Solution> {
        let mut solution = self.own_solution()?;
        let moves = &self.line.listing().moves;
        if solution.outcome != Outcome::Unknown {
            solution.best = self.proved_move()?.map(|index| moves[index].name.clone());
        }
        for next in moves {
            if solution.best.is_some() {
                break;
            }
            if self.is_scored(&solution) {
                let verdict = self.judge_move(next, Detail::Figures)?;
                if !verdict.lacks_figures
                    && (verdict.outcome, verdict.score) == (solution.outcome, solution.score)
                {
                    solution.best = Some(next.name.clone());
                }
            } else if solution.outcome == Outcome::Loss {
                solution.best = Some(next.name.clone());
            } else {
                solution.consider(&next.name, self.judge_move(next, Detail::Outcome)?.outcome);
            }
        }
        if solution.best.is_none() && self.is_scored(&solution) && !moves.is_empty() {
            // No move is proved to keep the score, but one may be proved to keep the outcome.
            solution.stopped = Some(self.question.meter.stopped());
            for next in moves {
                if solution.best.is_none() {
                    solution.consider(&next.name, self.judge_move(next, Detail::Outcome)?.outcome);
                }
            }
        }
        solution.method = self.judge.method_name(self.question.convention);
        Ok(solution)
    }

    pub fn judge_moves(&mut self, names: Strings) -> Result<Moves> {
        let meter = self.question.meter;
        let moves = &self.line.listing().moves;
        meter.report(0, moves.len());
        let mut solution = self.own_solution()?;
        let mut verdicts = Vec::new();
        let mut decided = 0;
        for next in moves {
            let verdict = self.judge_move(next, Detail::Figures)?;
            decided += usize::from(verdict.outcome != Outcome::Unknown);
            meter.report(decided, moves.len());
            verdicts.push(verdict);
        }
        let lacks_figures = verdicts.iter().any(|verdict| verdict.lacks_figures);
        let best = self.best_of(&verdicts, &mut solution)?;
        solution.best = best.map(|index| moves[index].name.clone());
        solution.method = self.judge.method_name(self.question.convention);
        let outcomes = verdicts.iter().map(|verdict| verdict.outcome).collect();
        Ok(Moves {
            solution,
            rows: Rows::new(outcomes, move |index| verdicts[index].row(names.get(index))),
            lists_all: true,
            stopped: lacks_figures.then(|| self.judge.why_no_figure(meter)),
        })
    }

    /// The index of the best move. The moves may also decide what the board's own search left open.
    fn best_of(&mut self, verdicts: &[Verdict], solution: &mut Solution) -> Result<Option<usize>> {
        if solution.outcome == Outcome::Unknown {
            solution.outcome = best_outcome(&Vec::from_iter(
                verdicts.iter().map(|verdict| verdict.outcome),
            ))
            .unwrap_or(Outcome::Unknown);
        }
        if solution.outcome == Outcome::Unknown {
            return Ok(None);
        }
        let is_scored = self.is_scored(solution);
        let fits = |verdict: &Verdict| {
            verdict.outcome == solution.outcome && (!is_scored || verdict.score == solution.score)
        };
        let proved = self.proved_move()?;
        Ok(proved
            .filter(|&index| fits(&verdicts[index]))
            .or(verdicts.iter().position(fits)))
    }
}
