//! Any impartial game: searched while it seems to end, and written out if it does not.

use super::rules::{Line, Move, Named, into_error};
use super::table;
use crate::answer::{Moves, Row, Rows, Solution, Table};
use crate::arena::{Arena, Form, Scope};
use crate::budget::Stopped;
use crate::collections::lists::{Lists, Side};
use crate::collections::strings::Strings;
use crate::error::Result;
use crate::meter::Meter;
use crate::outcome::{Convention, Outcome};
use crate::solve::components::reaches_cycle;
use crate::solve::impartial::NimberSearch;
use crate::solve::source::Stop;
use crate::solve::written::{WrittenGame, write_out};

/// A game of this size is written out to find the quickest win.
const SMALL_GAME_BYTES: usize = 4 << 20;

/// Naming and sorting a move takes about so many units of work.
const WORK_PER_MOVE: usize = 10;

pub(crate) struct OwnGame<N: Named> {
    line: Line<N>,
    wants_grundy: bool,
    method: Method<N::Position>,
    /// The game from the start, or from a later position, as far as it is written out.
    written: Option<WrittenGame<N::Position>>,
}

enum Method<P> {
    /// A search for each convention.
    Search(Box<[NimberSearch<P>; 2]>),
    /// Play was seen to return to a position, so only the written game can be judged.
    Retrograde,
}

/// What is wanted of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Outcome,
    /// Its Grundy value too, where the user has asked for those.
    Value,
}

/// The verdict on a position, for the player to move.
#[derive(Clone, Copy)]
struct Verdict {
    outcome: Outcome,
    grundy: Option<u64>,
}

impl Verdict {
    fn without_value(outcome: Outcome) -> Self {
        Self {
            outcome,
            grundy: None,
        }
    }
}

impl<N: Named> OwnGame<N> {
    pub fn new(rules: N, start: N::Position, wants_grundy: bool) -> Self {
        Self {
            line: Line::new(rules, start),
            wants_grundy,
            method: Method::Search(Box::new(
                [Convention::Normal, Convention::Misere].map(NimberSearch::new),
            )),
            written: None,
        }
    }

    fn has_cycle(&self) -> bool {
        matches!(self.method, Method::Retrograde)
    }

    /// What the search for one convention holds.
    fn search_bytes(&self, convention: Convention) -> usize {
        match &self.method {
            Method::Search(searches) => searches[convention as usize].bytes(),
            Method::Retrograde => 0,
        }
    }

    /// What is held beside the written game.
    fn bytes_beside_written(&self) -> usize {
        let searches =
            self.search_bytes(Convention::Normal) + self.search_bytes(Convention::Misere);
        searches + self.line.bytes()
    }

    fn method(&self) -> &'static str {
        if self.has_cycle() {
            "retrograde analysis"
        } else {
            "search"
        }
    }

    fn wants_values(&self, convention: Convention) -> bool {
        self.wants_grundy && !convention.is_misere()
    }

    /// The meter for writing out, beside what the searches hold.
    fn meter_for_writing(&self, meter: &Meter) -> Meter {
        meter.without(self.bytes_beside_written())
    }

    /// The meter for one search, beside all else that is held.
    fn meter_for_search(&self, convention: Convention, meter: &Meter) -> Meter {
        let other = self.search_bytes(convention.opposite());
        let written = self
            .written
            .as_ref()
            .map_or(0, |written| written.explored.bytes());
        meter.without(other + written + self.line.bytes())
    }

    fn write_out_here(&mut self, convention: Convention, meter: &Meter) -> Result<()> {
        let meter = self.meter_for_writing(meter);
        let here = self.line.here().clone();
        write_out(
            &mut self.written,
            &here,
            convention,
            &mut self.line.rules,
            &meter,
        )?;
        Ok(())
    }

    /// Writes out exactly what can follow the current position.
    fn write_out_all(&mut self, meter: &Meter) -> Result<&mut WrittenGame<N::Position>> {
        let meter = self.meter_for_writing(meter);
        let here = self.line.here();
        let kept = self
            .written
            .take()
            .filter(|written| written.begins_at(here));
        let written = self
            .written
            .insert(kept.unwrap_or_else(|| WrittenGame::new(here.clone())));
        if !written.is_complete() {
            written.extend(&mut self.line.rules, &meter)?;
        }
        Ok(written)
    }

    /// A game that was too large once is not written out again at every move.
    fn write_out_if_small(&mut self, convention: Convention, meter: &Meter) -> Result<()> {
        let is_large = self
            .written
            .as_ref()
            .is_some_and(|written| !written.is_complete());
        if is_large || self.has_cycle() || self.line.rules.always_ends() {
            return Ok(());
        }
        let held = self.bytes_beside_written() + self.line.rules.own_bytes();
        self.write_out_here(convention, &meter.with_memory(held + SMALL_GAME_BYTES))
    }

    /// The verdict on the current position, or on one after a move. Where there is a cycle,
    /// it reads what `own_solution` has written out; on finding the first, it writes that out itself.
    fn verdict(
        &mut self,
        position: &N::Position,
        detail: Detail,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Verdict> {
        let wants_value = detail == Detail::Value && self.wants_values(convention);
        let own_meter = self.meter_for_search(convention, meter);
        if let Method::Search(searches) = &mut self.method {
            let search = &mut searches[convention as usize];
            let rules = &mut self.line.rules;
            if wants_value {
                // Where the value is out of reach, the outcome may be known all the same.
                match search.value(rules, position.clone(), &own_meter) {
                    Ok(value) => {
                        return Ok(Verdict {
                            outcome: Outcome::win_if(value != 0),
                            grundy: Some(value.into()),
                        });
                    }
                    Err(Stop::Failed(error)) => return Err(error),
                    Err(Stop::Budget) => {}
                    Err(Stop::Cycle) => {
                        return self.verdict_with_cycles(position, convention, meter);
                    }
                }
            }
            match search.mover_wins(rules, position.clone(), &own_meter) {
                Ok(wins) => return Ok(Verdict::without_value(Outcome::win_if(wins))),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Budget) => return Ok(Verdict::without_value(Outcome::Unknown)),
                Err(Stop::Cycle) => return self.verdict_with_cycles(position, convention, meter),
            }
        }
        Ok(Verdict::without_value(
            self.written_outcome(position, convention),
        ))
    }

    fn verdict_with_cycles(
        &mut self,
        position: &N::Position,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Verdict> {
        self.method = Method::Retrograde;
        self.write_out_here(convention, meter)?;
        Ok(Verdict::without_value(
            self.written_outcome(position, convention),
        ))
    }

    fn written_outcome(&mut self, position: &N::Position, convention: Convention) -> Outcome {
        self.written.as_mut().map_or(Outcome::Unknown, |written| {
            written.outcome(position, convention)
        })
    }

    /// The verdict on the current position, as yet without a best move.
    fn own_solution(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        if self.has_cycle() {
            self.write_out_here(convention, meter)?;
        }
        let here = self.line.here().clone();
        let verdict = self.verdict(&here, Detail::Value, convention, meter)?;
        let mut solution = Solution::new(verdict.outcome, None, self.method());
        solution.grundy = verdict.grundy;
        if verdict.grundy.is_none() && self.wants_values(convention) {
            solution.stopped = Some(self.why_no_value(meter));
        }
        Ok(solution)
    }

    /// A game with cycles has no Grundy values, however large the budget.
    fn why_no_value(&self, meter: &Meter) -> Stopped {
        let is_whole = self.written.as_ref().is_some_and(WrittenGame::is_complete);
        if self.has_cycle() && is_whole {
            Stopped::Limit
        } else {
            meter.stopped()
        }
    }

    /// A move that keeps the outcome and, if that is a win, comes nearer to the end. It searches nothing.
    fn known_progress(&mut self, convention: Convention) -> Result<Option<String>> {
        let moves = self.line.moves().map_err(into_error)?.to_vec();
        let here = self.line.here();
        let has_cycle = self.has_cycle();
        let mut best = None;
        if let Some(written) = &mut self.written
            && (written.covers(here)
                || (has_cycle && written.outcome(here, convention) != Outcome::Unknown))
        {
            best = moves
                .iter()
                .min_by_key(|next| written.rank(&next.position, convention));
        } else if let Method::Search(searches) = &mut self.method {
            best = earliest_proved(
                &mut searches[convention as usize],
                &mut self.line.rules,
                &moves,
            )?;
        }
        Ok(best.map(|next| next.name.clone()))
    }
}

/// The move into the loss that was proved first. Its proof rests only on losses that were proved
/// earlier still, so a winner who always takes that move never meets a position twice.
fn earliest_proved<'a, N: Named>(
    search: &mut NimberSearch<N::Position>,
    rules: &mut N,
    moves: &'a [Move<N::Position>],
) -> Result<Option<&'a Move<N::Position>>> {
    let mut proved = Vec::new();
    for next in moves {
        match search.when_proved_lost(rules, next.position.clone()) {
            Ok(Some(times)) => proved.push((times, next)),
            Err(Stop::Failed(error)) => return Err(error),
            // What has no proof yet is no candidate, whatever kept it from one.
            Ok(None) | Err(Stop::Budget | Stop::Cycle) => {}
        }
    }
    Ok(proved
        .into_iter()
        .min_by(|a, b| a.0.cmp(&b.0))
        .map(|(_, next)| next))
}

impl<N: Named> Arena for OwnGame<N> {
    fn position(&self) -> String {
        self.line.position()
    }

    fn list_moves(&mut self, meter: &Meter) -> Result<Rows> {
        self.line.rules.watch(meter);
        let moves = self.line.moves().map_err(into_error)?;
        let names: Strings = moves.iter().map(|next| &next.name).collect();
        Ok(Rows::unjudged(names.len(), move |index| {
            Row::named(names.get(index))
        }))
    }

    fn has_moves(&mut self, meter: &Meter) -> Result<bool> {
        self.line.rules.watch(meter);
        Ok(!self.line.moves().map_err(into_error)?.is_empty())
    }

    fn play(&mut self, text: &str) -> Result<String> {
        self.line.play(text)
    }

    fn undo(&mut self) {
        self.line.undo();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        self.line.rules.watch(meter);
        let moves = match self.line.moves() {
            Err(Stop::Budget) => return Ok(Solution::new(Outcome::Unknown, None, self.method())),
            moves => moves.map_err(into_error)?.to_vec(),
        };
        let mut solution = self.own_solution(convention, meter)?;
        if moves.is_empty() {
            solution.outcome = Outcome::win_if(convention.is_misere());
        }
        for next in moves.iter() {
            let outcome = match solution.outcome {
                Outcome::Loss => Outcome::Loss,
                _ => self
                    .verdict(&next.position, Detail::Outcome, convention, meter)?
                    .outcome
                    .for_opponent(),
            };
            solution.consider(&next.name, outcome);
            if solution.best.is_some() {
                break;
            }
        }
        solution.method = self.method();
        Ok(solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        self.line.rules.watch(meter);
        let moves = match self.line.moves() {
            Err(Stop::Budget) => {
                let none = Moves::new(Rows::of(Vec::new()), Outcome::Unknown, self.method());
                return Ok(Moves {
                    lists_all: false,
                    ..none
                });
            }
            moves => moves.map_err(into_error)?.to_vec(),
        };
        meter.report(0, moves.len());
        let own = self.own_solution(convention, meter)?;
        let mut outcomes = Vec::new();
        let mut values = Vec::new();
        let mut decided = 0;
        for next in moves.iter() {
            let verdict = self.verdict(&next.position, Detail::Value, convention, meter)?;
            outcomes.push(verdict.outcome.for_opponent());
            values.push(verdict.grundy);
            decided += usize::from(verdict.outcome != Outcome::Unknown);
            meter.report(decided, moves.len());
        }
        let lacks_values = self.wants_values(convention) && values.contains(&None);
        let names: Strings = moves.iter().map(|next| &next.name).collect();
        let rows = Rows::new(outcomes, move |index| Row {
            grundy: values[index],
            ..Row::named(names.get(index))
        });
        let mut judged = Moves::new(rows, Outcome::win_if(convention.is_misere()), self.method());
        judged.stopped = lacks_values.then(|| self.why_no_value(meter));
        judged.solution.grundy = own.grundy;
        judged.solution.stopped = own.stopped;
        if own.outcome != Outcome::Unknown {
            judged.solution.outcome = own.outcome;
        }
        Ok(judged)
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        self.line.rules.watch(meter);
        // The rows' names, their order and their values need about as much again.
        self.write_out_all(&meter.with_memory(meter.memory() / 3 * 2))?;
        let wants_values = self.wants_values(convention);
        let written = self.written.as_mut().expect("it was just written");
        Ok(table::make(
            written,
            &self.line.rules,
            wants_values,
            convention,
            meter,
        ))
    }

    fn advise(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let solution = self.solve(convention, meter)?;
        if self.line.rules.always_ends() || solution.outcome == Outcome::Unknown {
            return Ok(solution.best);
        }
        self.write_out_if_small(convention, meter)?;
        Ok(self.known_progress(convention)?.or(solution.best))
    }

    fn begin_strategy(&mut self, convention: Convention, meter: &Meter) -> Result<Form> {
        self.line.rules.watch(meter);
        self.write_out_if_small(convention, meter)?;
        Ok(Form::Tree)
    }

    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        self.line.rules.watch(meter);
        match self.known_progress(convention)? {
            Some(reply) => Ok(Some(reply)),
            None if !self.has_moves(meter)? => Ok(None),
            None => self.advise(convention, meter),
        }
    }

    fn reply_cost(&self) -> usize {
        WORK_PER_MOVE * self.line.moves_held()
    }

    fn can_be_endless(&mut self, _: Scope, meter: &Meter) -> Result<Option<bool>> {
        if self.line.rules.always_ends() {
            return Ok(Some(false));
        }
        self.line.rules.watch(meter);
        let explored = &self.write_out_all(meter)?.explored;
        let successors =
            Lists::of_edges(explored.numbering.len(), &explored.moves, Side::Successors);
        let has_cycle = reaches_cycle(&successors, 0..1);
        Ok((has_cycle || explored.is_complete()).then_some(has_cycle))
    }
}
