//! The questions about sums, and how each comes down to questions about parts.

use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::entry::{NimberEntry, NimberQuestion};
use super::line;
use super::walk::{NimberSettings, NimberWalk};
use crate::answer::{Convention, Error};
use crate::question::Meter;
use crate::rules::{Rules, Seat, Terms};
use crate::saved::{Named, NimberFact};
use crate::solve::depth_first::{DepthFirstSearch, Naming, RulesPool, WhenFull};
use crate::solve::expansion::{Stop, split};

/// Every question is about a sum of positions.
pub(crate) type NimberSearch<P> = DepthFirstSearch<P, NimberWalk<P>>;

impl<P: Clone + Eq + Hash + Send> NimberSearch<P> {
    /// Under misère nothing is split, a sum must be of one position, and only whether a value is 0
    /// means anything.
    pub fn new(terms: &Terms, convention: Convention, when_full: WhenFull) -> Self {
        let settings = NimberSettings {
            is_misere: convention.is_misere(),
            has_parts: terms.has_parts && !convention.is_misere(),
            clock: (!terms.always_ends).then(Arc::default),
        };
        Self::with_walk(NimberWalk::new(settings), terms, when_full)
    }

    pub fn value<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        sum: &[P],
        meter: &Meter,
    ) -> Result<u32, Stop> {
        let parts = self.split(&mut pool.rules, sum)?;
        self.nim_sum(pool, parts, meter)
    }

    pub fn mover_wins<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        sum: &[P],
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let mut parts = self.split(&mut pool.rules, sum)?;
        let Some(largest) = take_largest(&mut pool.rules, &mut parts)? else {
            return Ok(false);
        };
        let rest = self.nim_sum(pool, parts, meter)?;
        let entry = self.ask(pool, largest, NimberQuestion::whether(rest), meter)?;
        Ok(entry.equals(rest) == Some(false))
    }

    /// As `value`, by the position's own moves, whatever its parts and its canonical image are.
    pub fn value_unreduced<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: &P,
        meter: &Meter,
    ) -> Result<u32, Stop> {
        self.nim_sum(pool, vec![position.clone()], meter)
    }

    /// The same for `mover_wins`.
    pub fn wins_unreduced<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: &P,
        meter: &Meter,
    ) -> Result<bool, Stop> {
        let entry = self.ask(pool, position.clone(), NimberQuestion::whether(0), meter)?;
        Ok(entry.equals(0) == Some(false))
    }

    /// If a sum is proved lost: when each of its parts was valued, the latest first. It searches
    /// nothing. In a game that promises to end, all times are 0.
    ///
    /// A part's proof rests only on values that were proved before it. So each move from a lost
    /// position has an answer whose times are less, in the order of these lists.
    pub fn when_proved_lost(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        sum: &[P],
    ) -> Result<Option<Vec<u32>>, Stop> {
        let mut value = 0;
        let mut times = Vec::new();
        for part in self.split(rules, sum)? {
            let Some(entry) = self.known(&part).filter(|entry| entry.is_exact) else {
                return Ok(None);
            };
            value ^= entry.least;
            times.push(entry.time);
        }
        times.sort_unstable_by(|a, b| b.cmp(a));
        Ok((value == 0).then_some(times))
    }

    /// What comes in counts as proved after all that is here, and in its own order.
    pub fn import(
        &mut self,
        facts: Vec<(Named, NimberFact)>,
        naming: &impl Naming<P>,
        meter: &Meter,
    ) -> Result<(), Error> {
        let mut times: Vec<u32> = facts.iter().map(|(_, fact)| fact.time).collect();
        times.sort_unstable();
        let clock = self.walk().settings.clock.as_ref();
        let now = clock.map(|clock| clock.fetch_add(times.len() as u32, Relaxed));
        let entry = |fact: NimberFact| NimberEntry {
            time: now.map_or(0, |now| {
                now + times.partition_point(|&time| time < fact.time) as u32
            }),
            ..NimberEntry::of_saved(fact)
        };
        let saved = facts.into_iter().map(|(named, fact)| (named, entry(fact)));
        self.import_knowledge(saved, naming, meter)
    }

    /// What the table says of a part.
    pub fn known(&mut self, part: &P) -> Option<NimberEntry> {
        self.look_up(part, Seat::One)
    }

    fn nim_sum<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        parts: Vec<P>,
        meter: &Meter,
    ) -> Result<u32, Stop> {
        let mut sum = 0;
        for part in parts {
            sum ^= self.ask(pool, part, NimberQuestion::VALUE, meter)?.least;
        }
        Ok(sum)
    }

    pub fn split(
        &mut self,
        rules: &mut impl Rules<Position = P>,
        sum: &[P],
    ) -> Result<Vec<P>, Stop> {
        let has_parts = self.walk().settings.has_parts;
        let mut parts = Vec::new();
        for position in sum {
            split(rules, position.clone(), has_parts, &mut parts)?;
        }
        Ok(parts)
    }

    pub fn ask<R: Rules<Position = P>>(
        &mut self,
        pool: &mut RulesPool<R>,
        position: P,
        question: NimberQuestion,
        meter: &Meter,
    ) -> Result<NimberEntry, Stop> {
        self.search(pool, position, Seat::One, question, meter)
    }
}

/// Takes out the part that seems hardest, and leaves the others in their order.
pub(crate) fn take_largest<R: Rules>(
    rules: &mut R,
    parts: &mut Vec<R::Position>,
) -> Result<Option<R::Position>, Stop> {
    if parts.len() < 2 {
        return Ok(parts.pop());
    }
    let mut largest = (0, f32::MIN);
    for (index, part) in parts.iter().enumerate() {
        let effort = line::effort(rules, part)?;
        if effort >= largest.1 {
            largest = (index, effort);
        }
    }
    Ok(Some(parts.remove(largest.0)))
}
