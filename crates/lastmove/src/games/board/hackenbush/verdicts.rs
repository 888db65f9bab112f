//! Which method judges which position of Hackenbush.

use std::sync::Arc;

use hashbrown::HashSet;

use super::game::HackenbushArena;
use crate::answer::{
    Convention, Error, Moves, Outcome, Result, Row, Rows, Solution, Stopped, Table,
};
use crate::arena::{Arena, Proofs, Question, SavedSearches};
use crate::input::starts::Starts;
use crate::question::Meter;
use crate::rules::Seat;
use crate::solve::dfpn::Goal;
use crate::solve::expansion::Stop;
use crate::solve::hackenbush::{Classic, Walk};

/// A position, with who is to move.
type Start = (Vec<bool>, Seat);

/// What a row of a table costs besides its edges.
const BYTES_PER_ROW: usize = 1024;

/// `None` if the budget ran out.
fn within_budget<T>(found: std::result::Result<T, Stop>) -> Result<Option<T>> {
    match found.map_err(Error::from) {
        Err(Error::Budget(_)) => Ok(None),
        found => found.map(Some),
    }
}

pub(super) fn has_theory(walk: &Walk, convention: Convention) -> bool {
    !convention.is_misere() && walk.is_classic()
}

impl HackenbushArena {
    /// The verdict on a position, as yet without a best move.
    fn judge(&mut self, is_standing: &[bool], seat: Seat, question: Question) -> Result<Solution> {
        let walk = Walk::new(&self.rules.drawing, is_standing);
        if !has_theory(&walk, question.convention) {
            return self.by_search(is_standing, seat, question);
        }
        let classic = within_budget(Classic::new(&walk, question.meter))?;
        Ok(self.by_theory(classic.as_ref(), seat))
    }

    fn by_theory(&self, classic: Option<&Classic>, seat: Seat) -> Solution {
        let mut solution = Solution::new(Outcome::Unknown, None, "closed form");
        if let Some(classic) = classic {
            solution.outcome = Outcome::win_if(classic.mover_wins(seat));
            solution.grundy = (!self.rules.has_sides).then(|| classic.nimber().into());
            solution.value = self.wants_value.then(|| classic.value());
        }
        solution
    }

    fn by_search(
        &mut self,
        is_standing: &[bool],
        seat: Seat,
        question: Question,
    ) -> Result<Solution> {
        let (is_normal, meter) = (!question.convention.is_misere(), question.meter);
        let wins = within_budget(self.search()?.mover_wins(
            is_standing,
            seat,
            question.convention,
            meter,
        ))?;
        let method = if is_normal {
            "canonical forms"
        } else {
            "search"
        };
        let mut solution =
            Solution::new(wins.map_or(Outcome::Unknown, Outcome::win_if), None, method);
        if is_normal && self.wants_value && wins.is_some() {
            solution.value = within_budget(self.search()?.value(is_standing, meter))?;
            solution.stopped = solution.value.is_none().then(|| meter.stopped());
        }
        Ok(solution)
    }

    /// The position and all its moves, in one pass.
    fn moves_by_theory(&self, walk: &Walk, meter: &Meter) -> Result<(Solution, Rows)> {
        let classic = within_budget(Classic::new(walk, meter))?;
        let solution = self.by_theory(classic.as_ref(), self.seat());
        let mut rows = self.unjudged_moves();
        if let Some(classic) = classic
            && let Some(wins) = within_budget(classic.winning_cuts(self.seat(), meter))?
        {
            rows = rows.completed(
                self.cuts()
                    .into_iter()
                    .map(|edge| Outcome::win_if(wins[edge])),
            );
        }
        Ok((solution, rows))
    }

    fn moves_one_by_one(&mut self, question: Question) -> Result<(Solution, Rows)> {
        let (here, seat) = (self.is_standing.clone(), self.seat());
        let solution = self.judge(&here, seat, question)?;
        let mut rows = Vec::from_iter(self.unjudged_moves().iter());
        for (row, edge) in rows.iter_mut().zip(self.cuts()) {
            let after = self.judge(&self.rules.after(&here, edge), seat.other(), question)?;
            (row.outcome, row.value) = (after.outcome.for_opponent(), after.value);
            let is_enough = question.goal != Goal::All && row.outcome == solution.outcome;
            if is_enough || question.meter.is_spent() {
                break;
            }
        }
        Ok((solution, Rows::of(rows)))
    }

    fn row_of(&mut self, (is_standing, seat): &Start, question: Question) -> Result<Row> {
        let solution = self.judge(is_standing, *seat, question)?;
        Ok(Row {
            outcome: solution.outcome,
            grundy: solution.grundy,
            value: solution.value,
            turn: self.name_of_side(*seat).map(Into::into),
            ..Row::named(self.rules.name_of_position(is_standing))
        })
    }

    fn table_of(&mut self, starts: &[Start], question: Question) -> Result<Table> {
        if question.counts_plies {
            return Err(Error::Rules("a table of hackenbush has no plies".into()));
        }
        let mut rows = Vec::new();
        for start in starts {
            rows.push(self.row_of(start, question)?);
        }
        Ok(Table::new(Rows::of(rows), "backward induction"))
    }

    /// The positions that play can reach, and whether those are all.
    fn reachable(&self, question: Question) -> (Vec<Start>, bool) {
        let (rules, meter) = (&self.rules, question.meter);
        let most = meter.memory() / 2 / (BYTES_PER_ROW + 4 * rules.drawing.len());
        let mut starts = vec![(self.is_standing.clone(), self.seat())];
        let mut known = HashSet::new();
        let mut expanded = 0;
        while let Some((is_standing, seat)) = starts.get(expanded).cloned() {
            for edge in rules.cuts(&is_standing, seat) {
                if starts.len() >= most {
                    meter.give_up(Stopped::Memory);
                }
                if starts.len() >= most || meter.is_spent() {
                    return (starts, false);
                }
                let next_seat = if rules.has_sides { seat.other() } else { seat };
                let next = (rules.after(&is_standing, edge), next_seat);
                if known.insert(next.clone()) {
                    starts.push(next);
                }
            }
            expanded += 1;
        }
        (starts, true)
    }
}

impl Arena for HackenbushArena {
    fn judge_moves(&mut self, question: Question) -> Result<Moves> {
        let rules = Arc::clone(&self.rules);
        let walk = Walk::new(&rules.drawing, &self.is_standing);
        let wants_values = self.wants_value && question.goal == Goal::All;
        let (mut solution, rows) = match has_theory(&walk, question.convention) && !wants_values {
            true => self.moves_by_theory(&walk, question.meter)?,
            false => self.moves_one_by_one(question)?,
        };
        solution.best = rows.first_with(solution.outcome);
        Ok(Moves {
            solution,
            rows,
            lists_all: true,
            stopped: None,
        })
    }

    fn judge_starts(&mut self, question: Question) -> Result<Table> {
        let (starts, is_complete) = self.reachable(question.with_meter(&question.meter.share(2)));
        let table = self.table_of(&starts, question)?;
        Ok(Table {
            rows: table.rows.sorted(),
            is_complete,
            ..table
        })
    }

    fn judge_given(&mut self, starts: &Starts, question: Question) -> Result<Table> {
        let starts =
            starts.read_singles(|text| Ok((self.rules.read_position(text)?, self.first_seat)))?;
        self.table_of(&starts, question)
    }

    fn advice_cost(&self) -> usize {
        8 * self.is_standing.len()
    }

    fn proofs(&mut self) -> Option<&mut dyn Proofs> {
        Some(self)
    }

    fn saved_searches(&mut self) -> Option<&mut dyn SavedSearches> {
        Some(self)
    }
}
