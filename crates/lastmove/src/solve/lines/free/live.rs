//! The sets that a side can still complete.

use crate::collections::cells::Cells;

#[derive(Debug, Clone)]
pub(super) struct LiveSets<C> {
    /// The empty cells of each. Only the first `len` count.
    parts: Vec<C>,
    len: usize,
    pub cells: C,
    /// The cells that would complete one.
    pub threats: C,
}

impl<C: Cells> LiveSets<C> {
    pub fn new(sets: Vec<C>) -> Self {
        Self {
            len: sets.len(),
            parts: sets,
            cells: C::NONE,
            threats: C::NONE,
        }
    }

    #[inline(always)]
    pub fn parts(&self) -> &[C] {
        &self.parts[..self.len]
    }

    /// Becomes what is left of the sets of an earlier position.
    #[inline(always)]
    pub fn follow(&mut self, earlier: &Self, opposed: C, empty: C) {
        let mut len = 0;
        let parts = &mut self.parts[..];
        for &part in earlier.parts() {
            // A branch could not be predicted, so each is written and the dead ones overwritten.
            parts[len] = part & empty;
            len += usize::from(!part.meets(opposed));
        }
        let [mut cells, mut threats] = [C::NONE; 2];
        for &part in &parts[..len] {
            cells |= part;
            threats |= part.only_if(!part.are_several());
        }
        (self.len, self.cells, self.threats) = (len, cells, threats);
    }

    /// Lists the sets that lack two cells, each pair once. Returns whether there is any.
    #[inline(always)]
    pub fn list_pairs(&self, pairs: &mut Vec<C>) -> bool {
        pairs.clear();
        for &part in self.parts() {
            if part.count() == 2 && !pairs.contains(&part) {
                pairs.push(part);
            }
        }
        !pairs.is_empty()
    }

    /// Widens a zone until it has so many cells of each set.
    #[inline(always)]
    pub fn guard(&self, mut zone: C, least: u32) -> C {
        for &part in self.parts() {
            for _ in (part & zone).count()..least {
                zone |= (part & !zone).lowest();
            }
        }
        zone
    }
}
