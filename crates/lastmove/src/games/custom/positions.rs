//! Any impartial game in progress: searched while it seems to end, and written out if it does not.

use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Scope};
use crate::collections::lists::{Lists, Side};
use crate::collections::strings::Strings;
use crate::error::{Error, Result};
use crate::labels::natural;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::components::reaches_cycle;
use crate::solve::explore::Explored;
use crate::solve::impartial::NimberSearch;
use crate::solve::nimbers;
use crate::solve::retrograde::Retrograde;
use crate::solve::source::{Source, Stop};

/// A game of this size is written out to find the quickest win, which never goes round in circles.
const SMALL_GAME_BYTES: usize = 4 << 20;

/// Rules whose positions can be written down.
pub(crate) trait Named: Source<Position: Send> + Send {
    fn name(&self, position: &Self::Position) -> String;

    /// A typed position, spelled as `name` would.
    fn respell(&self, typed: &str) -> String {
        typed.to_owned()
    }

    fn always_ends(&self) -> bool {
        false
    }

    /// Called before each question.
    fn watch(&mut self, _budget: &Meter) {}
}

pub(crate) struct Positions<N: Named> {
    rules: N,
    line: Vec<N::Position>,
    wants_grundy: bool,
    searches: [NimberSearch<N::Position>; 2],
    has_cycle: bool,
    /// The game from the start, or from a later position, as far as it is written out.
    written: Option<Explored<N::Position>>,
    analyses: [Option<Retrograde>; 2],
}

fn interrupted(stop: Stop) -> Error {
    match stop {
        Stop::Failed(error) => error,
        _ => Error::Budget(
            "the time or the memory ran out before the rules had even listed the moves".into(),
        ),
    }
}

impl<N: Named> Positions<N> {
    pub fn new(rules: N, start: N::Position, wants_grundy: bool) -> Self {
        Self {
            rules,
            line: vec![start],
            wants_grundy,
            searches: [Convention::Normal, Convention::Misere].map(NimberSearch::new),
            has_cycle: false,
            written: None,
            analyses: [None, None],
        }
    }

    fn here(&self) -> N::Position {
        self.line[self.line.len() - 1].clone()
    }

    /// The moves in natural order, each once.
    fn options(&mut self) -> Result<Vec<(String, N::Position)>, Stop> {
        let mut next = Vec::new();
        self.rules.moves(&self.here(), &mut next)?;
        let mut options: Vec<_> = next
            .into_iter()
            .map(|position| (self.rules.name(&position), position))
            .collect();
        options.sort_by(|a, b| natural(&a.0, &b.0));
        options.dedup_by(|a, b| a.0 == b.0);
        Ok(options)
    }

    /// Writes out more of the game: from here, or from an earlier position if `any_root` allows.
    fn write_out(&mut self, any_root: bool, meter: &Meter) -> Result<&Explored<N::Position>> {
        let here = self.here();
        let serves = |written: &Explored<_>| {
            written
                .numbering
                .find(&here)
                .is_some_and(|number| number == 0 || (any_root && written.is_complete()))
        };
        let mut written = self
            .written
            .take()
            .filter(serves)
            .unwrap_or_else(|| Explored::new(here.clone()));
        if !written.is_complete() {
            self.analyses = [None, None];
            written.extend(&mut self.rules, meter)?;
        }
        Ok(self.written.insert(written))
    }

    /// The outcome of a position that is written out, and its rank for the player who moves there.
    fn look_up(&mut self, position: &N::Position, convention: Convention) -> (Outcome, i64) {
        let Some((written, number)) = self
            .written
            .as_ref()
            .and_then(|written| Some((written, written.numbering.find(position)?)))
        else {
            return (Outcome::Unknown, 0);
        };
        let analysis =
            self.analyses[convention as usize].get_or_insert_with(|| written.analyse(convention));
        (analysis.outcome(number), analysis.rank(number))
    }

    /// A position's outcome, and its Grundy value if that is wanted and exists.
    fn judge(
        &mut self,
        position: &N::Position,
        convention: Convention,
        with_value: bool,
        meter: &Meter,
    ) -> Result<(Outcome, Option<u64>)> {
        if !self.has_cycle {
            let search = &mut self.searches[convention as usize];
            let found = match with_value && self.wants_grundy && !convention.is_misere() {
                true => search
                    .value(&mut self.rules, position.clone(), meter)
                    .map(|value| (value != 0, Some(value.into()))),
                false => search
                    .mover_wins(&mut self.rules, position.clone(), meter)
                    .map(|wins| (wins, None)),
            };
            match found {
                Ok((wins, value)) => return Ok((Outcome::win_if(wins), value)),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Budget) => return Ok((Outcome::Unknown, None)),
                Err(Stop::Cycle) => {
                    (self.has_cycle, self.searches) = (
                        true,
                        [Convention::Normal, Convention::Misere].map(NimberSearch::new),
                    )
                }
            }
        }
        self.write_out(true, meter)?;
        Ok((self.look_up(position, convention).0, None))
    }

    /// Judges the moves in order; unless `all`, only as far as the first that wins.
    fn judge_options(&mut self, convention: Convention, all: bool, meter: &Meter) -> Result<Moves> {
        self.rules.watch(meter);
        let options = match self.options() {
            Err(Stop::Budget) => {
                return Ok(Moves {
                    lists_all: false,
                    ..Moves::new(
                        Rows::unjudged(0, |_| Row::named("")),
                        Outcome::Unknown,
                        "search",
                    )
                });
            }
            options => options.map_err(interrupted)?,
        };
        let (mut outcomes, mut values) = (
            vec![Outcome::Unknown; options.len()],
            vec![None; options.len()],
        );
        let (own, value) = self.judge(&self.here(), convention, true, meter)?;
        for (index, (_, position)) in options.iter().enumerate() {
            let (outcome, value) = if own == Outcome::Loss && !all {
                (Outcome::Win, None)
            } else {
                self.judge(position, convention, all, meter)?
            };
            (outcomes[index], values[index]) = (outcome.for_opponent(), value);
            if !all && outcome == Outcome::Loss {
                break;
            }
        }
        let names: Strings = options.iter().map(|(name, _)| name).collect();
        let rows = Rows::new(outcomes, move |index| Row {
            grundy: values[index],
            ..Row::named(names.get(index))
        });
        let mut moves = Moves::new(
            rows,
            Outcome::win_if(convention.is_misere()),
            if self.has_cycle {
                "retrograde analysis"
            } else {
                "search"
            },
        );
        moves.solution.grundy = value;
        if own != Outcome::Unknown {
            moves.solution.outcome = own;
        }
        Ok(moves)
    }
}

impl<N: Named> Arena for Positions<N> {
    fn position(&self) -> String {
        self.rules.name(&self.here())
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.rules.watch(meter);
        let names: Strings = self
            .options()
            .map_err(interrupted)?
            .into_iter()
            .map(|(name, _)| name)
            .collect();
        Ok(Rows::unjudged(names.len(), move |index| {
            Row::named(names.get(index))
        }))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let wanted = self.rules.respell(text);
        let found = self
            .options()
            .map_err(interrupted)?
            .into_iter()
            .find(|(name, _)| *name == wanted);
        let (name, position) = found.ok_or_else(|| {
            Error::illegal(
                text,
                format!("no move leads there from {}", self.position()),
            )
        })?;
        self.line.push(position);
        Ok(name)
    }

    fn undo(&mut self) {
        self.line.pop();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        Ok(self.judge_options(convention, false, meter)?.solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        self.judge_options(convention, true, meter)
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        self.rules.watch(meter);
        let wants_grundy = self.wants_grundy && !convention.is_misere();
        self.write_out(false, meter)?;
        let written = self.written.as_ref().expect("it was just written");
        let (analysis, positions) = (written.analyse(convention), &written.numbering.items);
        let lists = |side| Lists::of_edges(positions.len(), &written.moves, side);
        let values = (wants_grundy && written.is_complete())
            .then(|| nimbers::acyclic(&lists(Side::Successors), &lists(Side::Predecessors)))
            .flatten();
        let mut names = Strings::default();
        let named = positions
            .iter()
            .take_while(|position| names.push_if_room(&self.rules.name(position)))
            .count();
        let outcomes = (0..named as u32)
            .map(|number| analysis.outcome(number))
            .collect();
        let rows = Rows::new(outcomes, move |index| Row {
            grundy: values.as_ref().map(|values| values[index].into()),
            ..Row::named(names.get(index))
        });
        Ok(Table {
            is_complete: written.is_complete() && named == positions.len(),
            ..Table::new(rows.sorted(), "retrograde analysis")
        })
    }

    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let solution = self.solve(convention, meter)?;
        let meter = if self.has_cycle {
            meter.clone()
        } else {
            meter.with_memory(SMALL_GAME_BYTES)
        };
        // A game that was too large once is not written out again at every move.
        let is_large = !self.has_cycle
            && self
                .written
                .as_ref()
                .is_some_and(|written| !written.is_complete());
        if self.rules.always_ends() || is_large || !self.write_out(true, &meter)?.is_complete() {
            return Ok(solution.best);
        }
        let options = self.options().map_err(interrupted)?;
        Ok(options
            .into_iter()
            .min_by_key(|(_, position)| self.look_up(position, convention).1)
            .map(|(name, _)| name))
    }

    fn can_be_endless(&mut self, _: Scope, meter: &Meter) -> Result<Option<bool>> {
        if self.rules.always_ends() {
            return Ok(Some(false));
        }
        self.rules.watch(meter);
        let written = self.write_out(false, meter)?;
        let has_cycle = reaches_cycle(
            &Lists::of_edges(
                written.numbering.items.len(),
                &written.moves,
                Side::Successors,
            ),
            0..1,
        );
        Ok((has_cycle || written.is_complete()).then_some(has_cycle))
    }
}
