//! A heap game in progress, with the theory of its rule under each convention.

use super::misere::Misere;
use super::nim::Nim;
use super::notation;
use super::octal::Octal;
use super::position::{Position, name};
use super::range::RangeTheory;
use super::rules::{Rule, Start};
use super::staircase::Staircase;
use super::theory::{Theory, Wanted};
use super::wythoff::Wythoff;
use crate::answer::{Convention, Error, Result, Rows, with_options};
use crate::arena::{Play, Question};
use crate::collections::labels::natural;
use crate::question::Meter;

/// Where moves are too many to list, the winning ones that are given leave about this many heaps in all.
const MOST_HEAPS_LISTED: usize = 100_000;
const FEWEST_LISTED: usize = 4;

/// Which heaps a table is about.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct TableExtent {
    pub up_to: Option<u64>,
    pub within: Option<u64>,
    pub finds_period: bool,
}

pub(super) struct HeapArena {
    pub rule: Rule,
    pub extent: TableExtent,
    /// The start and each position since. It is empty where only a table is wanted.
    pub history: Vec<Position>,
    /// By convention.
    pub theories: [Box<dyn Theory>; 2],
}

pub(super) struct HeapMove {
    pub name: String,
    pub heaps: Position,
}

fn theory_of(rule: &Rule, convention: Convention) -> Box<dyn Theory> {
    match (rule, convention) {
        (Rule::Nim, _) => Box::new(Nim(convention)),
        (Rule::Wythoff, _) => Box::new(Wythoff::new(convention)),
        (Rule::Staircase, _) => Box::new(Staircase(convention)),
        (Rule::Range(range), _) => Box::new(RangeTheory(*range, convention)),
        (Rule::Takes(takes), Convention::Normal) => Box::new(Octal::new(takes.clone())),
        (Rule::Takes(takes), Convention::Misere) => Box::new(Misere::new(takes.clone())),
    }
}

/// The moves in natural order, each once.
pub(super) fn in_order(positions: Vec<Position>) -> Vec<HeapMove> {
    let named = |heaps: Position| HeapMove {
        name: name(&heaps),
        heaps,
    };
    let mut moves = Vec::from_iter(positions.into_iter().map(named));
    moves.sort_unstable_by(|a, b| natural(&a.name, &b.name));
    moves.dedup_by(|a, b| a.name == b.name);
    moves
}

impl HeapArena {
    pub fn new(rule: Rule, start: Option<Position>, extent: TableExtent) -> Self {
        Self {
            theories: [Convention::Normal, Convention::Misere]
                .map(|convention| theory_of(&rule, convention)),
            history: Vec::from_iter(start),
            rule,
            extent,
        }
    }

    pub fn here(&self) -> Result<&Position> {
        let cause = "name the heaps to start from, as in [start=3,4,5]";
        let no_start = || Error::Rules(with_options(cause));
        self.history.last().ok_or_else(no_start)
    }

    /// The meter for one convention's theory, beside what the other's holds.
    pub fn meter_for(&self, question: Question) -> Meter {
        let other = &self.theories[question.convention.opposite() as usize];
        question.meter.without(other.bytes())
    }

    /// All moves; or where they are too many, some, among them a winning one if there is any.
    pub fn listed_moves(&self, convention: Convention) -> Result<Vec<HeapMove>> {
        let heaps = self.here()?;
        let moves = self.rule.all_moves(heaps).or_else(|| {
            let most = (MOST_HEAPS_LISTED / heaps.len()).max(FEWEST_LISTED);
            self.theories[convention as usize].promising_moves(heaps, Wanted::Some(most))
        });
        Ok(in_order(moves.unwrap_or_default()))
    }
}

impl Play for HeapArena {
    fn position(&self) -> String {
        self.heaps().map(name).unwrap_or_default()
    }

    /// The checker's name for the position.
    fn key(&mut self) -> String {
        Vec::from_iter(self.heaps().unwrap_or_default().iter().map(u64::to_string)).join(",")
    }

    fn list_moves(&mut self, _: &Meter) -> Result<Rows> {
        let moves = self.listed_moves(Convention::Normal)?;
        Ok(Rows::unjudged(moves.len(), move |index| {
            moves[index].name.clone()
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
        let heaps = self.here()?;
        let Ok(Start::Heaps(next)) = notation::start(&self.rule, text) else {
            let cause = "a move is the heaps left after it, such as 1,4,5";
            return Err(Error::illegal(text, cause));
        };
        if !self.rule.allows(heaps, &next) {
            let cause = format!(
                "a move is all the heaps left after it, and no move leaves these from {}",
                name(heaps)
            );
            return Err(Error::illegal(text, cause));
        }
        self.history.push(next);
        Ok(self.position())
    }

    fn undo(&mut self) {
        self.history.pop();
    }

    fn heaps(&self) -> Option<&[u64]> {
        self.history.last().map(Vec::as_slice)
    }
}
