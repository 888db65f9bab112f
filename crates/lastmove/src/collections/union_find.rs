//! Disjoint sets.

/// Disjoint sets of `0..len`, each named by one of its members.
#[derive(Debug)]
pub(crate) struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn new(len: usize) -> Self {
        Self {
            parents: (0..len as u32).collect(),
        }
    }

    /// The name of an item's set.
    pub fn find(&mut self, item: u32) -> u32 {
        root(&mut self.parents, item)
    }

    /// Joins two sets under the name of the second. Returns false if they were one already.
    pub fn join(&mut self, a: u32, b: u32) -> bool {
        let a = self.find(a);
        let b = self.find(b);
        self.parents[a as usize] = b;
        a != b
    }
}

/// Follows parents to an item that is its own. Halving the path on the way makes this O(log len),
/// amortised.
#[inline(always)]
pub(crate) fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        let grandparent = parents[parents[item as usize] as usize];
        parents[item as usize] = grandparent;
        item = grandparent;
    }
    item
}
