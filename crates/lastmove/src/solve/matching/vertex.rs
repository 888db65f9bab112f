//! A vertex's place in the matching and in the alternating forest.

use crate::collections::NONE;

/// Where a vertex stands in the forest.
///
/// ```text
///  31             1    0
/// | tree's number  | odd |      all ones outside the forest, which is thus not even
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(u32);

impl Tag {
    pub const OUTSIDE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn even_in(tree: usize) -> Self {
        Self(2 * tree as u32)
    }

    /// The tag of the same tree's odd vertices.
    #[inline(always)]
    pub fn odd(self) -> Self {
        Self(self.0 | 1)
    }

    #[inline(always)]
    pub fn tree(self) -> usize {
        self.0 as usize / 2
    }
}

/// Half a cache line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Vertex {
    pub mate: u32,
    pub tag: Tag,
    /// Leads to the base of its blossom.
    pub base: u32,
    /// The even vertex from which it and its mate were reached.
    pub parent: u32,
    /// For an odd vertex that a blossom made even, the edge that closed the blossom.
    pub bridge: [u32; 2],
    /// The vertex that joined the same tree just before.
    pub previous: u32,
    /// The stamp of the last search for a common ancestor that passed it.
    pub mark: u32,
}

impl Vertex {
    pub const OUTSIDE: Self = Self {
        mate: NONE,
        tag: Tag::OUTSIDE,
        base: NONE,
        parent: NONE,
        bridge: [NONE; 2],
        previous: NONE,
        mark: 0,
    };

    #[inline(always)]
    pub fn is_even(&self) -> bool {
        self.tag.0 & 1 == 0
    }

    #[inline(always)]
    pub fn is_outside(&self) -> bool {
        self.tag == Tag::OUTSIDE
    }
}
