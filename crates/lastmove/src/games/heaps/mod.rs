//! Games played with heaps of stones.

mod game;
mod leftovers;
mod misere;
mod nim;
mod notation;
mod octal;
mod position;
mod proof;
mod range;
mod rules;
mod run_game;
mod runs;
mod saving;
mod staircase;
mod strategy;
mod tables;
mod theory;
mod verdicts;
mod wythoff;

use std::ops::RangeInclusive;

use game::{HeapArena, TableExtent};
use rules::{Rule, Start};
use run_game::RunArena;

use crate::answer::{Error, Result};
use crate::solver::Solver;

/// Nim, staircase Nim, subtraction games, octal and hexadecimal games, Grundy's game and Wythoff's game.
///
/// A move is the heaps left after it, ascending and without the empty ones: `1,4,5`, or `0` when
/// none is left. Stairs keep their order and their zeros. [`Solver::table`] has a row for each heap from 0, or in Wythoff's game each pair.
///
/// ```
/// use lastmove::{Budget, Heaps};
///
/// let mut solver = Heaps::new("kayles")?.start([10u64.pow(18), 7]).solver()?;
/// assert_eq!(solver.solve(&Budget::default())?.grundy, Some(3));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Heaps {
    rule: Rule,
    start: Option<Vec<RangeInclusive<u64>>>,
    extent: TableExtent,
}

impl Heaps {
    /// The rule is `nim`, `subtract:1,3,4`, `subtract:1-5`, a code such as `0.77`, `0.3F` or `0.30[3]`,
    /// `kayles`, `dawson`, `officers`, `grundy`, `wythoff` or `staircase`.
    pub fn new(rule: &str) -> Result<Self> {
        Ok(Self {
            rule: notation::rule(rule)?,
            start: None,
            extent: TableExtent::default(),
        })
    }

    /// Begins play from these heaps, each of up to 10^18 stones. Only a table needs no start.
    #[must_use]
    pub fn start(self, heaps: impl IntoIterator<Item = u64>) -> Self {
        self.start_ranges(heaps.into_iter().map(|heap| heap..=heap))
    }

    /// Begins play from one heap of each size in each range. In Nim the ranges may have any size, and
    /// elsewhere a million heaps in all.
    #[must_use]
    pub fn start_ranges(mut self, ranges: impl IntoIterator<Item = RangeInclusive<u64>>) -> Self {
        self.start = Some(
            ranges
                .into_iter()
                .filter(|range| !range.is_empty())
                .collect(),
        );
        self
    }

    /// Ends the table at this heap. By default it ends after the first period if one is asked for,
    /// else at the start's largest heap, else at 30.
    #[must_use]
    pub fn up_to(mut self, heap: u64) -> Self {
        self.extent.up_to = Some(heap);
        self
    }

    /// Makes the table hold only the heaps within this distance of the position's largest, or in
    /// Wythoff's game the pairs whose heaps are each so near. It overrules [`up_to`](Self::up_to).
    #[must_use]
    #[doc(hidden)]
    pub fn within(mut self, distance: u32) -> Self {
        self.extent.within = Some(distance.into());
        self
    }

    /// Makes the table go on until a period is proved.
    #[must_use]
    pub fn period(mut self, finds_period: bool) -> Self {
        self.extent.finds_period = finds_period;
        self
    }

    /// Whether the table has a row for each pair of heaps, as in Wythoff's game.
    #[doc(hidden)]
    pub fn has_pairs(&self) -> bool {
        matches!(self.rule, Rule::Wythoff)
    }

    /// Whether the heaps are stairs.
    #[doc(hidden)]
    pub fn has_stairs(&self) -> bool {
        matches!(self.rule, Rule::Staircase)
    }

    /// Sets the game up. Fails if the start does not fit the rule, or the rule can have no proved period.
    pub fn solver(self) -> Result<Solver> {
        let start = self
            .start
            .map(|ranges| self.rule.start(&ranges))
            .transpose()?;
        let can_have_period = match &self.rule {
            Rule::Takes(takes) => takes.can_have_period(),
            rule => matches!(rule, Rule::Range(_)),
        };
        if self.extent.finds_period && !can_have_period {
            return Err(Error::Rules(
                "a period can be proved only for subtraction and octal games, and other finite codes".into(),
            ));
        }
        let from = |heaps| HeapArena::new(self.rule, heaps, self.extent);
        Ok(match start {
            None => Solver::new(from(None), Vec::new()),
            Some(Start::Heaps(heaps)) => Solver::new(from(Some(heaps)), Vec::new()),
            Some(Start::Runs(runs)) => {
                let (history, nim) = (vec![runs], from(None));
                Solver::new(RunArena { history, nim }, Vec::new())
            }
        })
    }
}
