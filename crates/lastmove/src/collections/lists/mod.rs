//! Adjacency lists in two flat arrays.

mod edges;

use std::ops::{Index, Range};

use super::prefetch::{AHEAD, prefetch, prefetch_all};

/// How many lists to ask for at once: few enough to stay in the cache.
pub(crate) const BATCH: usize = 64;

/// How many items of one list [`Lists::prefetch_along`] asks about, lest a long one flood the cache.
const ASKED_ITEMS: usize = 16;

/// Up to this length, [`Lists::flatten`] copies every list in the same steps.
const SHORT: usize = 8;

/// A list for each owner in `0..len`. All lists together have fewer than 2^32 items.
#[derive(Debug, Clone)]
pub(crate) struct Lists<T = u32> {
    /// The list of `owner` is `items[starts[owner]..starts[owner + 1]]`.
    starts: Vec<u32>,
    pub items: Vec<T>,
}

/// Which ends of an edge get the other end in their list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Successors,
    Predecessors,
    /// A loop stands twice.
    Neighbours,
}

impl<T: Copy + Default> Lists<T> {
    /// Groups items by their owners, keeping their order.
    pub fn group(len: usize, items: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut starts = vec![0; len + 2];
        // Callers pass `flat_map`s, which `for_each` runs as nested loops and `for` does not.
        items
            .clone()
            .for_each(|(owner, _)| starts[owner as usize + 2] += 1);
        let mut lists = Self::with_counts(starts);
        items.for_each(|(owner, item)| {
            lists.append(owner, item);
        });
        lists.starts.pop();
        lists
    }

    /// Makes room for `starts[owner + 2]` items in each list.
    ///
    /// While filling, `starts[owner + 1]` is the next free place. So it ends up as the start of the
    /// next list, and the last of `starts` is then spare.
    fn with_counts(mut starts: Vec<u32>) -> Self {
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        Self {
            starts,
            items: vec![T::default(); total as usize],
        }
    }

    /// Returns the item's place.
    #[inline(always)]
    fn append(&mut self, owner: u32, item: T) -> usize {
        let next = &mut self.starts[owner as usize + 1];
        let place = *next as usize;
        *next += 1;
        self.items[place] = item;
        // The processor itself follows only a few lists.
        prefetch(&self.items, place + AHEAD);
        place
    }
}

impl<T: Ord> Lists<T> {
    /// With each list in ascending order.
    pub fn sorted(mut self) -> Self {
        for owner in 0..self.len() as u32 {
            let range = self.range(owner);
            self.items[range].sort_unstable();
        }
        self
    }
}

impl Lists {
    /// The lists of these owners, numbered in this order.
    pub fn picked(&self, owners: &[u32]) -> Self {
        let mut starts = Vec::with_capacity(owners.len() + 1);
        let mut items = Vec::with_capacity(self.items.len());
        starts.push(0);
        self.visit_all(owners, |_, list| {
            items.extend_from_slice(list);
            starts.push(items.len() as u32);
        });
        Self { starts, items }
    }

    /// Makes `pairs` each of a batch of owners with each item of its list.
    ///
    /// One loop over these is quicker than a loop for each list, whose end cannot be predicted.
    #[inline(always)]
    pub fn flatten(&self, owners: &[u32], pairs: &mut Vec<[u32; 2]>) {
        pairs.clear();
        self.prefetch_batch(owners);
        for &owner in owners {
            let range = self.range(owner);
            let end = pairs.len() + range.len();
            // Copying too much and cutting it off takes no branch.
            match self.items[range.start..].first_chunk::<SHORT>() {
                Some(items) if range.len() <= SHORT => {
                    pairs.extend_from_slice(&items.map(|item| [owner, item]));
                    pairs.truncate(end);
                }
                _ => pairs.extend(self.items[range].iter().map(|&item| [owner, item])),
            }
        }
    }
}

impl<T> Lists<T> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a list stands in `items`.
    #[inline(always)]
    pub fn range(&self, owner: u32) -> Range<usize> {
        self.starts[owner as usize] as usize..self.starts[owner as usize + 1] as usize
    }

    /// Each item with its owner, in the order of `items`.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, &T)> + Clone {
        (0..self.len() as u32).flat_map(|owner| self[owner].iter().map(move |item| (owner, item)))
    }

    /// Calls `visit` with each owner and its list. Memory is asked for a batch at a time, which
    /// also helps when the owners are too few for `prefetch_along`.
    #[inline(always)]
    pub fn visit_all(&self, owners: &[u32], mut visit: impl FnMut(u32, &[T])) {
        for batch in owners.chunks(BATCH) {
            self.prefetch_batch(batch);
            for &owner in batch {
                visit(owner, &self[owner]);
            }
        }
    }

    /// Asks for the beginnings of these owners' lists.
    #[inline(always)]
    fn prefetch_batch(&self, owners: &[u32]) {
        for &owner in owners {
            prefetch(&self.starts, owner as usize);
        }
        for &owner in owners {
            let start = self.starts[owner as usize] as usize;
            prefetch(&self.items, start);
            prefetch(&self.items, start + SHORT - 1);
        }
    }

    /// Asks for all lists of a run of owners.
    pub fn prefetch_run(&self, owners: Range<u32>) {
        let starts = &self.starts[owners.start as usize..=owners.end as usize];
        prefetch_all(starts);
        prefetch_all(&self.items[starts[0] as usize..starts[starts.len() - 1] as usize]);
    }

    /// For a loop over `queue` that is at `index`: asks for the lists that it will read, and calls
    /// `ask` on the items of one that it will read soon.
    #[inline(always)]
    pub fn prefetch_along(&self, queue: &[u32], index: usize, ask: impl Fn(&T)) {
        // Each stage reads what the one before it asked for some steps ago.
        if let Some(&far) = queue.get(index + AHEAD) {
            prefetch(&self.starts, far as usize);
            let nearer = queue[index + AHEAD / 2];
            prefetch(&self.items, self.starts[nearer as usize] as usize);
            let nearest = queue[index + AHEAD / 4];
            for item in self[nearest].iter().take(ASKED_ITEMS) {
                ask(item);
            }
        }
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, owner: u32) -> &[T] {
        &self.items[self.range(owner)]
    }
}
