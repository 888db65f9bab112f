//! The verdict on the current situation of a user's game, with its best move and those of all its moves.

use std::slice::from_ref;

use super::analyser::{Analyser, Precision, Query, Verdict};
use super::game::CustomArena;
use super::history::History;
use super::situation::NamedMove;
use super::tuning::{GUESS_NODES_PER_NODE, LEAST_GUESS_NODES, SHARE_OF_PROOF};
use crate::answer::{Convention, Moves, Outcome, Result, Rows, Solution, best_outcome, quote};
use crate::arena::Question;
use crate::collections::strings::Strings;
use crate::rules::Rules;

impl<R: Rules> CustomArena<R> {
    pub fn solution(&mut self, question: Question) -> Result<Solution> {
        match self.begin(question.meter)? {
            Some(left) => self.position_solver(question.with_meter(&left))?.solve(),
            None => Ok(self.unknown(question.convention)),
        }
    }

    /// As [`Arena::solve_or_guess`](crate::arena::Arena::solve_or_guess).
    pub fn solution_or_guess(&mut self, question: Question) -> Result<Solution> {
        let (meter, nodes_before) = (question.meter, question.meter.nodes());
        let solution = self.solution(question.with_meter(&meter.share(SHARE_OF_PROOF)))?;
        let is_open = matches!(solution.outcome, Outcome::Unknown | Outcome::Win);
        if solution.best.is_some() || !is_open {
            return Ok(solution);
        }
        let Some(left) = self.begin(meter)? else {
            return Ok(solution);
        };
        let searched = meter.nodes() - nodes_before;
        let left = left.with_nodes(LEAST_GUESS_NODES + GUESS_NODES_PER_NODE * searched);
        let (here, moves) = (self.history.here()?, &self.history.legal_moves().moves);
        let query = Query::new(from_ref(here), question.with_meter(&left));
        let guess = self.analyser.guess(moves, &query)?;
        let best = guess.map(|index| moves[index].name.clone());
        // The guess may have proved a win.
        let proved = self.solution(question.with_meter(&meter.with_nodes(0)))?;
        if proved.outcome == Outcome::Win && proved.best.is_some() {
            return Ok(proved);
        }
        Ok(Solution {
            best,
            ..self.unknown(question.convention)
        })
    }

    pub fn judged_moves(&mut self, question: Question) -> Result<Moves> {
        let Some(left) = self.begin(question.meter)? else {
            return Ok(Moves {
                solution: self.unknown(question.convention),
                rows: Rows::of(Vec::new()),
                lists_all: false,
                stopped: None,
            });
        };
        let names = self.names();
        self.position_solver(question.with_meter(&left))?
            .judge_moves(names)
    }

    /// Prepares to judge the current situation, whose moves are listed.
    fn position_solver<'a>(&'a mut self, question: Question<'a>) -> Result<PositionSolver<'a, R>> {
        let query = Query::new(from_ref(self.history.here()?), question);
        self.analyser.prepare(&query)?;
        Ok(PositionSolver {
            analyser: &mut self.analyser,
            history: &self.history,
            query,
        })
    }

    fn unknown(&self, convention: Convention) -> Solution {
        let method = self.analyser.method_name(convention);
        Solution::new(Outcome::Unknown, None, method)
    }
}

/// Borrows the analyser apart from the history, whose moves it judges.
struct PositionSolver<'a, R: Rules> {
    analyser: &'a mut Analyser<R>,
    history: &'a History<R::Position>,
    query: Query<'a, R>,
}

impl<R: Rules> PositionSolver<'_, R> {
    /// The verdict on the situation, as yet without a best move.
    fn own_solution(&mut self) -> Result<Solution> {
        let (query, here) = (&self.query, &self.query.roots[0]);
        let verdict = self.analyser.verdict(here, Precision::Figures, query)?;
        Ok(self.solution_of(verdict))
    }

    fn solution_of(&self, mut verdict: Verdict) -> Solution {
        let (query, here) = (&self.query, &self.query.roots[0]);
        let legal = self.history.legal_moves();
        if verdict.outcome == Outcome::Unknown && legal.moves.is_empty() {
            verdict = self.analyser.at_end(here, legal.finish, query.convention);
        }
        let mut solution = verdict.solution(self.analyser.method_name(query.convention));
        if verdict.lacks_figures {
            solution.stopped = Some(self.analyser.why_no_figure(query.meter));
        }
        solution
    }

    /// Whether a best move must keep a score, or else an outright win, and not just the outcome.
    fn is_scored(&self, solution: &Solution) -> bool {
        self.analyser.terms.is_scored && solution.stopped.is_none()
    }

    fn judge_move(
        &mut self,
        next: &NamedMove<R::Position>,
        precision: Precision,
    ) -> Result<Verdict> {
        let verdict = self.analyser.verdict(&next.after, precision, &self.query)?;
        Ok(verdict.before(next.effect))
    }

    fn proved_move(&mut self, outcome: Outcome) -> Result<Option<usize>> {
        let (here, moves) = (&self.query.roots[0], &self.history.legal_moves().moves);
        match self
            .analyser
            .proved_move(here, moves, self.query.convention)?
        {
            None if outcome != Outcome::Loss || self.analyser.terms.is_scored => {
                self.analyser.move_of_specialist(moves, &self.query)
            }
            proved => Ok(proved),
        }
    }

    fn solve(&mut self) -> Result<Solution> {
        let mut solution = self.own_solution()?;
        let moves = &self.history.legal_moves().moves;
        if solution.outcome != Outcome::Unknown {
            solution.best = self
                .proved_move(solution.outcome)?
                .map(|index| moves[index].name.clone());
        }
        for next in moves {
            if solution.best.is_some() {
                break;
            }
            if self.is_scored(&solution) {
                let verdict = self.judge_move(next, Precision::Figures)?;
                if !verdict.lacks_figures
                    && (verdict.outcome, verdict.score) == (solution.outcome, solution.score)
                {
                    solution.best = Some(next.name.clone());
                }
            } else if solution.outcome == Outcome::Loss {
                solution.best = Some(next.name.clone());
            } else {
                let verdict = self.judge_move(next, Precision::Outcome)?;
                solution.consider(&next.name, verdict.outcome);
            }
        }
        if solution.best.is_none() && self.is_scored(&solution) && !moves.is_empty() {
            // No move is proved to keep the score, but one may be proved to keep the outcome.
            solution.stopped = Some(self.query.meter.stopped());
            for next in moves {
                if solution.best.is_none() {
                    let verdict = self.judge_move(next, Precision::Outcome)?;
                    solution.consider(&next.name, verdict.outcome);
                }
            }
        }
        if solution.best.is_none() && self.analyser.terms.has_bounds {
            let verdicts = moves
                .iter()
                .map(|next| self.judge_move(next, Precision::Figures));
            let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
            self.refuse_false_bounds(&solution, &verdicts)?;
        }
        solution.method = self.analyser.method_name(self.query.convention);
        Ok(solution)
    }

    /// The rules' bounds are trusted, but they may contradict each other.
    fn refuse_false_bounds(&self, solution: &Solution, of_moves: &[Verdict]) -> Result<()> {
        let is_open =
            |verdict: &Verdict| verdict.outcome == Outcome::Unknown || verdict.lacks_figures;
        let is_judged = solution.outcome != Outcome::Unknown && solution.stopped.is_none();
        let keeps = |verdict: &Verdict| {
            (verdict.outcome, verdict.score) == (solution.outcome, solution.score)
        };
        let outcomes = Vec::from_iter(of_moves.iter().map(|verdict| verdict.outcome));
        let is_best =
            best_outcome(&outcomes) == Some(solution.outcome) && of_moves.iter().any(keeps);
        let terms = &self.analyser.terms;
        if !terms.has_bounds
            || !is_judged
            || is_best
            || outcomes.is_empty()
            || of_moves.iter().any(is_open)
        {
            return Ok(());
        }
        let position = quote(&self.query.roots[0].name(&self.analyser.pool.rules));
        Err(terms.refuse(format!(
            "`bounds` is wrong somewhere: the verdict on {position} is not that of its best move"
        )))
    }

    fn judge_moves(&mut self, names: Strings) -> Result<Moves> {
        let meter = self.query.meter;
        let moves = &self.history.legal_moves().moves;
        meter.report(0, moves.len());
        let mut situations = vec![&self.query.roots[0]];
        situations.extend(moves.iter().map(|next| &next.after));
        let report = |decided: usize| meter.report(decided - 1, moves.len());
        let analyser = &mut self.analyser;
        let mut verdicts =
            analyser.verdicts(&situations, Precision::Figures, &self.query, report)?;
        let mut solution = self.solution_of(verdicts.remove(0));
        let pairs = verdicts.into_iter().zip(moves);
        let verdicts = Vec::from_iter(pairs.map(|(verdict, next)| verdict.before(next.effect)));
        let lacks_figures = verdicts.iter().any(|verdict| verdict.lacks_figures);
        self.refuse_false_bounds(&solution, &verdicts)?;
        let best = self.best_of(&verdicts, &mut solution)?;
        solution.best = best.map(|index| moves[index].name.clone());
        solution.method = self.analyser.method_name(self.query.convention);
        let outcomes = verdicts.iter().map(|verdict| verdict.outcome).collect();
        Ok(Moves {
            solution,
            rows: Rows::new(outcomes, move |index| verdicts[index].row(names.get(index))),
            lists_all: true,
            stopped: lacks_figures.then(|| self.analyser.why_no_figure(meter)),
        })
    }

    /// The index of the best move. The moves may also decide what the situation's own search left open.
    fn best_of(&mut self, verdicts: &[Verdict], solution: &mut Solution) -> Result<Option<usize>> {
        if solution.outcome == Outcome::Unknown {
            let outcomes = Vec::from_iter(verdicts.iter().map(|verdict| verdict.outcome));
            solution.outcome = best_outcome(&outcomes).unwrap_or(Outcome::Unknown);
        }
        if solution.outcome == Outcome::Unknown {
            return Ok(None);
        }
        let is_scored = self.is_scored(solution);
        let fits = |verdict: &Verdict| {
            verdict.outcome == solution.outcome && (!is_scored || verdict.score == solution.score)
        };
        let proved = self
            .proved_move(solution.outcome)?
            .filter(|&index| fits(&verdicts[index]));
        Ok(proved.or(verdicts.iter().position(fits)))
    }
}
