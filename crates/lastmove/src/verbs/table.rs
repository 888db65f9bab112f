//! The `table` verb: the verdict on every start.

use crate::answer::{Error, Outcome, Result, Table, with_options};
use crate::arena::{Question, Scope};
use crate::input::starts::Starts;
use crate::question::{Budget, Meter, starter_outcome};
use crate::solver::Solver;

impl Solver {
    /// The outcome of every start; each game says what its starts are. In a match, every round
    /// begins from the row's position.
    pub fn table(&mut self, budget: &Budget) -> Result<Table> {
        self.metered(budget, |solver, meter| solver.table_within(None, meter))
    }

    /// A row for each of these starts, in their order, from one shared search.
    pub fn table_of(&mut self, starts: &Starts, budget: &Budget) -> Result<Table> {
        self.metered(budget, |solver, meter| {
            solver.table_within(Some(starts), meter)
        })
    }

    /// As [`table`](Self::table) for a word chain or geography, with what has been played gone.
    pub fn table_remaining(&mut self, budget: &Budget) -> Result<Table> {
        if self.rounds > 1 {
            return Err(Error::Rules(
                "what remains is about a single round; each round of a match starts afresh".into(),
            ));
        }
        self.metered(budget, |solver, meter| {
            let previewing = solver.previewing(meter);
            let question = solver.question(&previewing);
            let Some(game) = solver.arena.remainder() else {
                let cause = "this game uses nothing up, so it has no table of what remains";
                return Err(Error::Rules(cause.into()));
            };
            let table = game.judge_remaining(question)?;
            Ok(with_reason(table, meter))
        })
    }

    fn table_of_round(&mut self, starts: Option<&Starts>, question: Question) -> Result<Table> {
        let table = match starts {
            Some(starts) => self.arena.judge_given(starts, question)?,
            None => self.arena.judge_starts(question)?,
        };
        let is_drawn = self.rounds > 1 && table.rows.count(Outcome::Draw) > 0;
        self.refuse_drawn_round(is_drawn, question.meter)?;
        Ok(table)
    }

    fn table_within(&mut self, starts: Option<&Starts>, meter: &Meter) -> Result<Table> {
        let table = if self.rounds == 1 {
            let previewing = self.previewing(meter);
            let question = Question {
                counts_plies: self.counts_plies,
                ..self.question(&previewing)
            };
            self.table_of_round(starts, question)?
        } else {
            self.table_of_match(starts, meter)?
        };
        Ok(with_reason(table, meter))
    }

    fn table_of_match(&mut self, starts: Option<&Starts>, meter: &Meter) -> Result<Table> {
        let ends = self.is_known_to_end(Scope::Table, meter)?;
        let mut table = self.table_of_round(starts, self.question(meter))?;
        if table.period.is_some() {
            // The two conventions have different periods, and so tables of different lengths.
            return Err(Error::Rules(with_options(
                "a period is about a single round; for a match, end the table with [up_to]",
            )));
        }
        if ends {
            self.turn_rounds_into_matches(&mut table, starts, meter)?;
        } else {
            table.rows.outcomes.fill(Outcome::Unknown);
        }
        table.rows = table.rows.for_match();
        table.core = None;
        table.stopped = None;
        Ok(table)
    }

    /// The table of a round that both try to lose is made only if some row depends on it.
    fn turn_rounds_into_matches(
        &mut self,
        table: &mut Table,
        starts: Option<&Starts>,
        meter: &Meter,
    ) -> Result<()> {
        let (rounds, next) = (self.rounds, self.next);
        let mut thrown: Option<Table> = None;
        let meter = &meter.without(table.rows.len());
        let throwing = Question::new(self.convention.opposite(), meter);
        for (index, outcome) in table.rows.outcomes.iter_mut().enumerate() {
            let can_lose = || {
                let thrown = match &mut thrown {
                    Some(thrown) => thrown,
                    None => thrown.insert(self.table_of_round(starts, throwing)?),
                };
                // Two tables that the budget cut short need not have the same rows.
                if table.is_complete && thrown.is_complete {
                    Ok(thrown.rows.outcomes[index])
                } else {
                    Ok(Outcome::Unknown)
                }
            };
            *outcome = starter_outcome(rounds, next, *outcome, can_lose)?;
        }
        Ok(())
    }
}

/// Says why the search stopped, if a row is unknown or missing.
fn with_reason(mut table: Table, meter: &Meter) -> Table {
    if !table.is_complete || table.rows.count(Outcome::Unknown) > 0 {
        table.stopped = Some(meter.stopped());
    }
    table
}
