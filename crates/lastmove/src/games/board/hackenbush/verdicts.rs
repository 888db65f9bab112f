//! Which method judges which position of Hackenbush.

use std::sync::Arc;

use hashbrown::HashSet;

use super::game::HackenbushArena;
use crate::answer::{
    Convention, Error, Moves, Outcome, Result, Row, Rows, Solution, Stopped, Table,
};
use crate::arena::{Arena, Proofs, Question, SavedSearches};
use crate::input::starts::Starts;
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

impl HackenbushArena {
    /// The verdict on a position, as yet without a best move.
    fn judge(&mut self, is_standing: &[bool], seat: Seat, question: Question) -> Result<Solution> {
        let (rules, meter) = (Arc::clone(&self.rules), question.meter);
        let walk = Walk::new(&rules.drawing, is_standing);
        let is_normal = question.convention == Convention::Normal;
        if is_normal && walk.is_classic() {
            let mut solution = Solution::new(Outcome::Unknown, None, "closed form");
            if let Some(classic) = within_budget(Classic::new(&walk, meter))? {
                solution.outcome = Outcome::win_if(classic.mover_wins(seat));
                solution.grundy = (!rules.has_sides).then(|| classic.nimber().into());
                solution.value = self.wants_value.then(|| classic.value());
            }
            return Ok(solution);
        }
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

    /// The outcome of each of these cuts, if the classic theory gives them all at once.
    fn classic_outcomes(&self, cuts: &[usize], question: Question) -> Result<Option<Vec<Outcome>>> {
        let walk = Walk::new(&self.rules.drawing, &self.is_standing);
        if question.convention.is_misere() || !walk.is_classic() {
            return Ok(None);
        }
        let classic = Classic::new(&walk, question.meter);
        let wins = within_budget(
            classic.and_then(|classic| classic.winning_cuts(self.seat(), question.meter)),
        )?;
        let outcome = |&edge: &usize| {
            wins.as_ref()
                .map_or(Outcome::Unknown, |wins| Outcome::win_if(wins[edge]))
        };
        Ok(Some(cuts.iter().map(outcome).collect()))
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
        let rows: Result<Vec<_>> = starts
            .iter()
            .map(|start| self.row_of(start, question))
            .collect();
        Ok(Table::new(Rows::of(rows?), "backward induction"))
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
        let (here, seat, cuts) = (self.is_standing.clone(), self.seat(), self.cuts());
        let mut solution = self.judge(&here, seat, question)?;
        let rules = Arc::clone(&self.rules);
        let wants_values = self.wants_value && question.goal == Goal::All;
        let rows = match self
            .classic_outcomes(&cuts, question)?
            .filter(|_| !wants_values)
        {
            Some(outcomes) => Rows::new(outcomes, move |index| {
                Row::named(rules.names.get(cuts[index]))
            }),
            None => {
                let mut rows =
                    Vec::from_iter(cuts.iter().map(|&edge| Row::named(rules.names.get(edge))));
                for (row, &edge) in rows.iter_mut().zip(&cuts) {
                    let after = self.judge(&rules.after(&here, edge), seat.other(), question)?;
                    (row.outcome, row.value) = (after.outcome.for_opponent(), after.value);
                    let is_enough = question.goal != Goal::All && row.outcome == solution.outcome;
                    if is_enough || (row.outcome == Outcome::Unknown && question.meter.is_spent()) {
                        break;
                    }
                }
                Rows::of(rows)
            }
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
