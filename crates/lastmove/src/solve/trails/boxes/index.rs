//! A ternary trie of boxes. Each fork tests one bit of a signature: set, clear, or either.

use super::signature::{BITS, Signature, SignaturePattern};
use super::tuning;
use crate::collections::prefetch::prefetch;

#[derive(Debug, Clone, Copy)]
pub(super) struct IndexEntry {
    pub pattern: SignaturePattern,
    pub id: u32,
    pub narrowness: f32,
}

#[derive(Debug)]
struct IndexNode {
    /// What the patterns of all entries below it have in common.
    common: SignaturePattern,
    kind: IndexNodeKind,
}

#[derive(Debug)]
enum IndexNodeKind {
    /// It is split when it has no `room` left.
    Leaf { entries: Vec<IndexEntry>, room: u32 },
    /// Its children stand together: for the bit unmet, met, and either.
    Fork { bit: u8, children: u32 },
}

impl IndexNode {
    fn leaf(entries: Vec<IndexEntry>) -> Self {
        let first = entries.first();
        let mut common = first.map_or(SignaturePattern::ANY, |entry| entry.pattern);
        for entry in &entries {
            common.widen(&entry.pattern);
        }
        let room = tuning::FULL_LEAF.max(2 * entries.len()) as u32;
        Self {
            common,
            kind: IndexNodeKind::Leaf { entries, room },
        }
    }
}

#[derive(Debug)]
pub(super) struct BoxIndex {
    /// The first is the root. Each fork on a path has another bit, which bounds the depth.
    nodes: Vec<IndexNode>,
}

/// Scratch space for a look-up: the nodes to visit, and the leaves among them.
#[derive(Debug, Default)]
pub(super) struct LookupQueues {
    nodes: Vec<usize>,
    leaves: Vec<usize>,
}

const EITHER: usize = 2;

fn side(entry: &IndexEntry, bit: u8) -> usize {
    entry.pattern.bit(bit.into()).map_or(EITHER, usize::from)
}

impl BoxIndex {
    /// About what it takes for each entry, with the nodes and the leaves' spare room.
    pub const BYTES_PER_ENTRY: usize = size_of::<IndexEntry>() * 3 / 2 + size_of::<IndexNode>() / 5;

    pub fn empty() -> Self {
        Self {
            nodes: vec![IndexNode::leaf(Vec::new())],
        }
    }

    /// Once `is_over`, it takes no more entries and splits no more leaves.
    pub fn new(
        entries: impl ExactSizeIterator<Item = IndexEntry>,
        is_over: &dyn Fn() -> bool,
    ) -> Self {
        let mut all = Vec::with_capacity(entries.len());
        for entry in entries {
            if (all.len() + 1).is_multiple_of(tuning::ENTRIES_BETWEEN_POLLS) && is_over() {
                break;
            }
            all.push(entry);
        }
        let mut index = Self::empty();
        index.build(0, all, is_over);
        index
    }

    pub fn insert(&mut self, entry: IndexEntry) {
        let mut at = 0;
        loop {
            let node = &mut self.nodes[at];
            let mut common = node.common;
            common.widen(&entry.pattern);
            // A write would take the node out of the other threads' caches.
            if common != node.common {
                node.common = common;
            }
            match &mut node.kind {
                IndexNodeKind::Fork { bit, children } => {
                    at = *children as usize + side(&entry, *bit)
                }
                IndexNodeKind::Leaf { entries, room } => {
                    if entries.is_empty() {
                        node.common = entry.pattern;
                    }
                    if entries.len() == entries.capacity() {
                        entries.reserve_exact(entries.len() / 2 + 2);
                    }
                    entries.push(entry);
                    if entries.len() >= *room as usize {
                        let entries = std::mem::take(entries);
                        self.build(at, entries, &|| false);
                    }
                    return;
                }
            }
        }
    }

    fn build(&mut self, at: usize, entries: Vec<IndexEntry>, is_over: &dyn Fn() -> bool) {
        let must_stop = entries.len() > tuning::ENTRIES_BETWEEN_POLLS && is_over();
        let Some(bit) = best_bit(&entries).filter(|_| !must_stop) else {
            self.nodes[at] = IndexNode::leaf(entries);
            return;
        };
        let mut sizes = [0; 3];
        let mut common = entries[0].pattern;
        for entry in &entries {
            sizes[side(entry, bit)] += 1;
            common.widen(&entry.pattern);
        }
        let mut parts = sizes.map(Vec::with_capacity);
        for entry in entries {
            parts[side(&entry, bit)].push(entry);
        }
        let children = self.nodes.len();
        self.nodes
            .extend([(); 3].map(|()| IndexNode::leaf(Vec::new())));
        let kind = IndexNodeKind::Fork {
            bit,
            children: children as u32,
        };
        self.nodes[at] = IndexNode { common, kind };
        for (side, part) in parts.into_iter().enumerate() {
            self.build(children + side, part, is_over);
        }
    }

    /// The least narrow entry that allows the signature and passes `holds`.
    ///
    /// It goes breadth first, so that many nodes are on their way from memory at once.
    #[inline]
    pub fn widest(
        &self,
        signature: &Signature,
        queues: &mut LookupQueues,
        holds: impl Fn(u32) -> bool,
    ) -> Option<&IndexEntry> {
        let LookupQueues { nodes, leaves } = queues;
        nodes.clear();
        nodes.push(0);
        leaves.clear();
        let mut next = 0;
        while let Some(&at) = nodes.get(next) {
            next += 1;
            let node = &self.nodes[at];
            if !node.common.allows(signature) {
                continue;
            }
            match &node.kind {
                IndexNodeKind::Fork { bit, children } => {
                    for side in [usize::from(signature.has((*bit).into())), EITHER] {
                        let child = *children as usize + side;
                        prefetch(&self.nodes, child);
                        prefetch(&self.nodes, child + 1);
                        nodes.push(child);
                    }
                }
                IndexNodeKind::Leaf { entries, .. } => {
                    for index in 0..entries.len().min(tuning::PREFETCHED_ENTRIES) {
                        prefetch(entries, index);
                    }
                    leaves.push(at);
                }
            }
        }
        let mut best: Option<&IndexEntry> = None;
        for &at in &*leaves {
            let IndexNodeKind::Leaf { entries, .. } = &self.nodes[at].kind else {
                continue;
            };
            for entry in entries {
                if entry.pattern.allows(signature)
                    && best.is_none_or(|best| entry.narrowness < best.narrowness)
                    && holds(entry.id)
                {
                    best = Some(entry);
                }
            }
        }
        best
    }
}

/// The bit that lets a search skip most entries, if they are worth splitting.
fn best_bit(entries: &[IndexEntry]) -> Option<u8> {
    if entries.len() < tuning::LEAST_SPLIT {
        return None;
    }
    let mut counts = [[0; 2]; BITS];
    let mut seen = 0;
    for entry in entries
        .iter()
        .step_by(1 + entries.len() / tuning::SPLIT_SAMPLE)
    {
        entry.pattern.count_bits(&mut counts);
        seen += 1;
    }
    // Look-ups resemble the entries. Where those ask nothing, a threshold is more often met.
    let skipped =
        |[unmet, met]: [u32; 2]| 20 * unmet * met + (7 * unmet + 3 * met) * (seen - unmet - met);
    let scores = counts.into_iter().map(skipped).enumerate();
    let (bit, most) = scores.max_by_key(|&(_, score)| score)?;
    (most > 0).then_some(bit as u8)
}
