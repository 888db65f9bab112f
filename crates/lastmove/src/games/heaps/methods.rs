//! A heap game in progress, which asks the theory of its rule and convention.

use lastmove_check::examiner::Examiner;
use lastmove_check::format::Step;
use lastmove_check::heaps::Heaps;

use super::misere::Misere;
use super::nim::Nim;
use super::octal::Octal;
use super::proof;
use super::rules::{Position, Rule, name};
use super::tables::{self, Extent};
use super::theory::{Theory, Wanted};
use super::wythoff::Wythoff;
use crate::answer::{
    Convention, Error, Moves, Outcome, Result, Row, Rows, Solution, Table, option_with,
};
use crate::arena::Arena;
use crate::collections::labels::natural;
use crate::input::starts::Starts;
use crate::message;
use crate::prove::claim::{Claim, Sink, out_of_budget};
use crate::prove::positions::{Plain, prove_plain};
use crate::question::Meter;
use crate::saved::{Facts, Fingerprint, Identity, Selection};

/// Where moves are too many to list, the winning ones that are given leave about so many heaps in all.
const MOST_HEAPS_LISTED: usize = 100_000;
const FEWEST_LISTED: usize = 4;

/// Among more moves than this, a strategy takes any win, since the first by name costs a list of all.
const MOST_COMPARED: u64 = 64;

pub(super) struct HeapGame {
    rule: Rule,
    extent: Extent,
    /// The start and each position since. It is empty where only a table is wanted.
    line: Vec<Position>,
    /// By convention.
    theories: [Box<dyn Theory>; 2],
}

struct Move {
    name: String,
    heaps: Position,
}

fn theory_of(rule: &Rule, convention: Convention) -> Box<dyn Theory> {
    match (rule, convention) {
        (Rule::Nim, _) => Box::new(Nim(convention)),
        (Rule::Wythoff, _) => Box::new(Wythoff::new(convention)),
        (Rule::Takes(takes), Convention::Normal) => Box::new(Octal::new(takes.clone())),
        (Rule::Takes(takes), Convention::Misere) => Box::new(Misere::new(takes.clone())),
    }
}

/// The moves in natural order, each once.
fn in_order(positions: Vec<Position>) -> Vec<Move> {
    let mut moves: Vec<_> = positions
        .into_iter()
        .map(|heaps| Move {
            name: name(&heaps),
            heaps,
        })
        .collect();
    moves.sort_unstable_by(|a, b| natural(&a.name, &b.name));
    moves.dedup_by(|a, b| a.name == b.name);
    moves
}

impl HeapGame {
    pub fn new(rule: Rule, start: Option<Position>, extent: Extent) -> Self {
        Self {
            theories: [Convention::Normal, Convention::Misere]
                .map(|convention| theory_of(&rule, convention)),
            line: Vec::from_iter(start),
            rule,
            extent,
        }
    }

    fn here(&self) -> Result<&Position> {
        let no_start = || {
            Error::Rules(message!(
                "name the heaps to start from, as in ",
                option_with("start", "3,4,5")
            ))
        };
        self.line.last().ok_or_else(no_start)
    }

    /// The meter for one convention's theory, beside what the other's holds.
    fn meter_for(&self, convention: Convention, meter: &Meter) -> Meter {
        meter.without(self.theories[convention.opposite() as usize].bytes())
    }

    /// All moves; or where they are too many, some, among them a winning one if there is any.
    fn listed_moves(&self, convention: Convention) -> Result<Vec<Move>> {
        let heaps = self.here()?;
        let moves = self.rule.all_moves(heaps).or_else(|| {
            let most = (MOST_HEAPS_LISTED / heaps.len()).max(FEWEST_LISTED);
            self.theories[convention as usize].promising_moves(heaps, Wanted::Some(most))
        });
        Ok(in_order(moves.unwrap_or_default()))
    }

    /// The moves among which the first with the position's own outcome is its best move.
    fn candidates(&self, outcome: Outcome, convention: Convention) -> Result<Vec<Move>> {
        let heaps = self.here()?;
        if outcome == Outcome::Win
            && self.rule.has_few_moves(heaps)
            && let Some(moves) =
                self.theories[convention as usize].promising_moves(heaps, Wanted::All)
        {
            return Ok(in_order(moves));
        }
        self.listed_moves(convention)
    }

    /// The verdict on the position, as yet without a best move.
    fn own_solution(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let heaps = self.here()?.clone();
        let theory = &mut self.theories[convention as usize];
        let has_values = theory.prepare(&heaps, meter);
        let verdict = theory.verdict(&heaps, meter);
        let mut solution = Solution::new(verdict.outcome, None, theory.method(heaps.len()));
        solution.grundy = verdict.grundy;
        if !has_values {
            solution.stopped = Some(meter.stopped());
        }
        Ok(solution)
    }

    fn judge_move(&mut self, next: Move, convention: Convention, meter: &Meter) -> Row {
        let verdict = self.theories[convention as usize].verdict(&next.heaps, meter);
        Row {
            outcome: verdict.outcome.for_opponent(),
            grundy: verdict.grundy,
            ..Row::named(next.name)
        }
    }

    fn first_win(
        &mut self,
        moves: Vec<Move>,
        convention: Convention,
        meter: &Meter,
    ) -> Option<String> {
        let mut rows = moves
            .into_iter()
            .map(|next| self.judge_move(next, convention, meter));
        rows.find(|row| row.outcome == Outcome::Win)
            .map(|row| row.name)
    }
}

impl Arena for HeapGame {
    fn position(&self) -> String {
        self.heaps().map(name).unwrap_or_default()
    }

    fn heaps(&self) -> Option<&[u64]> {
        self.line.last().map(Vec::as_slice)
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let moves = self.listed_moves(Convention::Normal)?;
        Ok(Rows::unjudged(moves.len(), move |index| {
            Row::named(&moves[index].name)
        }))
    }

    fn lists_all_moves(&self) -> bool {
        self.heaps()
            .is_none_or(|heaps| self.rule.has_few_moves(heaps))
    }

    fn has_moves(&mut self, _: &Meter) -> Result<bool> {
        Ok(self.here()?.iter().any(|&heap| self.rule.can_move(heap)))
    }

    fn play(&mut self, text: &str) -> Result<String> {
        let next = self.rule.check(self.here()?, text)?;
        self.line.push(next);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.line.pop();
    }

    fn solve(&mut self, convention: Convention, meter: &Meter) -> Result<Solution> {
        let meter = self.meter_for(convention, meter);
        let mut solution = self.own_solution(convention, &meter)?;
        for next in self.candidates(solution.outcome, convention)? {
            let row = self.judge_move(next, convention, &meter);
            solution.consider(&row.name, row.outcome);
            if solution.best.is_some() {
                break;
            }
        }
        Ok(solution)
    }

    fn judge_moves(&mut self, convention: Convention, meter: &Meter) -> Result<Moves> {
        let meter = self.meter_for(convention, meter);
        let mut solution = self.own_solution(convention, &meter)?;
        let lists_all = self.lists_all_moves();
        let moves = self.listed_moves(convention)?;
        let total = moves.len();
        let mut rows = Vec::new();
        let mut decided = 0;
        for next in moves {
            meter.report(decided, total);
            let row = self.judge_move(next, convention, &meter);
            decided += usize::from(row.outcome != Outcome::Unknown);
            solution.consider(&row.name, row.outcome);
            if lists_all || row.outcome == Outcome::Win {
                rows.push(row);
            }
        }
        Ok(Moves {
            solution,
            rows: Rows::of(rows),
            lists_all,
            stopped: None,
        })
    }

    fn judge_starts(&mut self, convention: Convention, meter: &Meter) -> Result<Table> {
        if self.extent.within.is_some() {
            self.here()?;
        }
        let meter = self.meter_for(convention, meter);
        let ends =
            [self.line.first(), self.line.last()].map(|heaps| heaps.map_or(&[][..], Vec::as_slice));
        tables::make(
            &mut *self.theories[convention as usize],
            &self.rule,
            self.extent,
            ends,
            &meter,
        )
    }

    fn judge_given(
        &mut self,
        starts: &Starts,
        convention: Convention,
        meter: &Meter,
    ) -> Result<Table> {
        let positions = starts.read_lines(|line| self.rule.start(line))?;
        let meter = self.meter_for(convention, meter);
        Ok(tables::of_given(
            &mut *self.theories[convention as usize],
            &self.rule,
            &positions,
            &meter,
        ))
    }

    /// The values of the strategy's first position serve all after it, so none are prepared here.
    fn reply(&mut self, convention: Convention, meter: &Meter) -> Result<Option<String>> {
        let heaps = self.here()?;
        let wanted = if self.rule.has_at_most(MOST_COMPARED, heaps) {
            Wanted::All
        } else {
            Wanted::Some(1)
        };
        let moves = match self.theories[convention as usize].promising_moves(heaps, wanted) {
            Some(moves) => in_order(moves),
            None => self.listed_moves(convention)?,
        };
        Ok(self.first_win(moves, convention, &self.meter_for(convention, meter)))
    }

    fn prove(&mut self, claim: &Claim, sink: &mut Sink, meter: &Meter) -> Result<()> {
        let Rule::Takes(_) = self.rule else {
            return sink.step(&Step::ClosedForm {});
        };
        let heaps = &self.here()?.clone();
        let meter = &self.meter_for(claim.convention, meter);
        let theory = &mut self.theories[claim.convention as usize];
        // One move can show a win before all the values that its proof needs are known.
        if !theory.prepare(heaps, meter) {
            return Err(out_of_budget());
        }
        match theory.table_for(heaps) {
            Some(sequence) => {
                proof::write_table(sequence, heaps.last().copied().unwrap_or(0), sink)
            }
            None => prove_plain(self, claim, sink, meter),
        }
    }

    fn examiner(&mut self, convention: Convention, _: &Meter) -> Result<Box<dyn Examiner + '_>> {
        Ok(Box::new(Heaps::new(
            proof::bare_game(&self.rule, convention),
            self.here()?.clone(),
        )))
    }

    fn identity(&self) -> Result<Identity> {
        Ok(Identity {
            game: "heaps".into(),
            rules: self.rule.description(),
            input: Fingerprint::default(),
        })
    }

    fn export_facts(&mut self, _: Selection) -> Vec<Facts> {
        self.theories
            .iter_mut()
            .flat_map(|theory| theory.export_facts())
            .collect()
    }

    fn import_facts(&mut self, facts: Facts, meter: &Meter) -> Result<()> {
        let (Facts::HeapValues { misere, .. } | Facts::Nimbers { misere, .. }) = facts else {
            return Ok(());
        };
        self.theories[usize::from(misere)].import_facts(facts, meter)
    }

    fn reply_cost(&self) -> usize {
        self.heaps().map_or(0, <[u64]>::len)
    }
}

impl Plain for HeapGame {
    fn name_in_proof(&self) -> String {
        Vec::from_iter(self.heaps().unwrap_or_default().iter().map(u64::to_string)).join(",")
    }
}
