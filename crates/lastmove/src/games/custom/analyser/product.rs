//! A sum as one game, for misère and for cycles, where its parts have no values to add up.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::answer::{Error, Result};
use crate::games::custom::tuning::MOST_PARTS_IN_PRODUCT;
use crate::rules::{MoveList, Rules, Seat, Terms};
use crate::solve::expansion;

pub(super) struct Product<'a, R: Rules> {
    rules: &'a mut R,
    listed: MoveList<R::Position>,
}

impl<'a, R: Rules> Product<'a, R> {
    pub fn new(rules: &'a mut R) -> Self {
        Self {
            rules,
            listed: MoveList::new(),
        }
    }
}

/// The same parts in any order are one position.
pub(super) fn in_order<P: Hash>(mut parts: Vec<P>) -> Vec<P> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    parts.sort_by_cached_key(|part| hasher.hash_one(part));
    parts
}

impl<R: Rules> Rules for Product<'_, R> {
    type Position = Vec<R::Position>;

    fn terms(&self) -> Terms {
        self.rules.terms()
    }

    fn moves(
        &mut self,
        sum: &Self::Position,
        seat: Seat,
        moves: &mut MoveList<Self::Position>,
    ) -> Result<()> {
        if sum.len() > MOST_PARTS_IN_PRODUCT {
            let cause = format!(
                "under misère or with cycles, a sum has at most {MOST_PARTS_IN_PRODUCT} parts"
            );
            return Err(Error::Limit(cause.into()));
        }
        for (index, part) in sum.iter().enumerate() {
            if index > 0 && sum[index - 1] == *part {
                continue;
            }
            expansion::expand(self.rules, part, seat, &mut self.listed)?;
            // What would make a sum meaningless is refused once it is known.
            moves.features.add_all(self.listed.features);
            let (details, mut positions) = self.listed.drain();
            for detail in details {
                let mut next = sum.clone();
                next.swap_remove(index);
                next.extend(positions.by_ref().take(detail.parts));
                moves.push(in_order(next));
            }
        }
        Ok(())
    }

    fn heap_bytes(&self, sum: &Self::Position) -> usize {
        let owned: usize = sum.iter().map(|part| self.rules.heap_bytes(part)).sum();
        // The allocator adds a header and rounds up.
        owned + sum.capacity() * size_of::<R::Position>() + 16
    }

    fn own_bytes(&self) -> usize {
        self.rules.own_bytes()
    }
}
