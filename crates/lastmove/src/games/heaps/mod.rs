//! Games played with heaps of stones.

mod game;
mod misere;
mod nim;
mod octal;
mod proof;
mod rules;
mod saving;
mod strategy;
mod tables;
mod theory;
mod verdicts;
mod wythoff;

use game::{HeapArena, TableExtent};
use rules::Rule;

use crate::answer::{Error, Result};
use crate::solver::Solver;

/// Nim, subtraction games, octal games, Grundy's game and Wythoff's game.
///
/// A move is the heaps left after it, ascending and without the empty ones: `1,4,5`, or `0` when
/// none is left. [`Solver::table`] has a row for each heap from 0, or in Wythoff's game each pair.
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
    start: Option<Vec<u64>>,
    extent: TableExtent,
}

impl Heaps {
    /// The rule is `nim`, `subtract:1,3,4`, `subtract:1-5`, an octal code such as `0.77` or `4.7`, `kayles`,
    /// `dawson`, `officers`, `grundy` or `wythoff`.
    pub fn new(rule: &str) -> Result<Self> {
        Ok(Self {
            rule: Rule::parse(rule)?,
            start: None,
            extent: TableExtent::default(),
        })
    }

    /// Begins play from these heaps, each of up to 10^18 stones. Only a table needs no start.
    #[must_use]
    pub fn start(mut self, heaps: impl IntoIterator<Item = u64>) -> Self {
        self.start = Some(rules::position(heaps));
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

    /// Sets the game up. Fails if the start does not fit the rule, or the rule can have no proved period.
    pub fn solver(self) -> Result<Solver> {
        self.rule
            .check_start(self.start.as_deref().unwrap_or_default())?;
        let can_have_period = matches!(&self.rule, Rule::Takes(takes) if !takes.unequal);
        if self.extent.finds_period && !can_have_period {
            return Err(Error::Rules(
                "a period can be proved only for subtraction and octal games".into(),
            ));
        }
        let game = HeapArena::new(self.rule, self.start, self.extent);
        Ok(Solver::new(game, Vec::new()))
    }
}
