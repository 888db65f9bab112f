//! The constants that tune the search that learns boxes. None of them can change a verdict.

// Memory.

/// With less memory there is no such search, since boxes would be forgotten as fast as they come.
pub(super) const LEAST_MEMORY: usize = 6 << 20;
/// For a proof, 1/3 of the memory is for the journal. More allows longer proofs, but fewer boxes.
pub(super) const JOURNAL_SHARE: usize = 3;
/// 1/20 of the memory each is for the work table, for the threads' own state, and for rebuilding an
/// index. The boxes get the rest.
pub(super) const SMALL_SHARE: usize = 20;
/// The work table begins with 2^12 slots, which are quick to clear, and grows with the boxes.
pub(super) const FIRST_WORK_TABLE_BITS: u32 = 12;

// Time and threads.

/// The estimated speed on sets of one word. A wrong one skews the split of time with proof numbers.
pub(super) const NARROW_NODES_PER_MILLISECOND: u64 = 192;
/// The same on wider sets.
pub(super) const WIDE_NODES_PER_MILLISECOND: u64 = 128;
/// The journal's size is checked this often. Each check pauses the threads.
pub(super) const MILLISECONDS_BETWEEN_JOURNAL_CHECKS: u64 = 50;
/// Boxes go to other solvers this often. Sooner repeats less work, but pauses more.
pub(super) const MILLISECONDS_BETWEEN_SWAPS: u64 = 64;
/// Threads start after this many boxes, since a shorter search takes less than starting them.
pub(super) const BOXES_ALONE: usize = 1024;

// Which opening gets a turn.

/// The positions of a first turn. Fewer decide easy openings sooner, but restart hard ones more.
pub(super) const FIRST_TURN: u64 = 100;
/// A long turn is at least 1/4 of all earlier long turns, so little goes into restarting them.
pub(super) const LONG_TURN_SHARE: u64 = 4;
/// The work of long turns for each position of short ones, while short turns still decide jobs.
pub(super) const LEAST_LONG_RATIO: f32 = 0.125;
/// The cap on that ratio when they decide none. More favours the main opening over the others.
pub(super) const MOST_LONG_RATIO: f32 = 12.0;

// Which move is searched.

/// How far a move may fall behind the next best before it is set aside. More finishes more boxes,
/// but stays longer with a bad move.
pub(super) const THRESHOLD_FACTOR: f32 = 3.0;
/// The positions that a move gets on top of that, so that small searches finish in one go.
pub(super) const THRESHOLD_SLACK: f32 = 50.0;
/// How much the predicted cost counts against work already done. More trusts the model more.
pub(super) const WEIGHT_OF_PREDICTION: f32 = 4.0;
/// A move that another thread is on looks this much worse. More repeats less work, on worse moves.
pub(super) const BUSY_PENALTY: f32 = 4.0;
/// A move is looked up again after this many positions. Sooner finds new boxes, at more look-ups.
pub(super) const NODES_BETWEEN_LOOKUPS: u64 = 64;
/// The model has 2^18 weights. More collide less, but miss the cache more.
pub(super) const WEIGHT_BITS: u32 = 18;
/// The learning rate for who wins. A higher one adapts sooner, but is noisier.
pub(super) const RATE_OF_LOSING: f32 = 0.1;
/// The same for the cost of a proof.
pub(super) const RATE_OF_COST: f32 = 0.03;
/// The counts of the first so many hot links are one input each. Longer is more exact, but rarer.
pub(super) const HOT_LINK_PREFIXES: [usize; 7] = [2, 4, 7, 11, 17, 26, 40];
/// The hot links are chosen again after this many boxes. Each change unsettles the weights.
pub(super) const BOXES_BETWEEN_RANKINGS: u64 = 4096;
/// What is left of a link's activity after a ranking. More is steadier, but slower to follow.
pub(super) const ACTIVITY_DECAY: f32 = 0.9;

// Which boxes are used and kept.

/// A link is rare if at most 1/4 of the openings have it. More rare links make boxes shorter, but
/// let them hold fewer positions of other openings.
pub(super) const RARE_ODDS: usize = 4;
/// In choosing the widest box, a high bound counts as this many low ones that have no slack.
pub(super) const NARROWNESS_OF_HIGH: f32 = 3.0;
/// When the memory is full, 1/3 of the boxes go. Fewer would need more rebuilds.
pub(super) const FORGOTTEN_SHARE: usize = 3;
/// A box's age rises by one for this many new boxes. A finer clock is written more often.
pub(super) const BOXES_PER_TICK: usize = 64;
/// Added to a box's age. A larger offset keeps boxes more by their cost, and less by recent use.
pub(super) const AGE_OFFSET: f32 = 2000.0;
/// A use this soon after the last is not recorded, since the write would evict others' caches.
pub(super) const TICKS_BETWEEN_STAMPS: u32 = 16;

// The index.

/// The index is rebuilt on better bits after this many boxes, and then at each doubling.
pub(super) const FIRST_REBUILD: usize = 256;
/// A rebuild chooses the bits and the boxes to keep by this many. More choose better, and slower.
pub(super) const REBUILD_SAMPLE: usize = 8192;
/// In choosing the bits, a high bound counts this many times, as it rules out more positions.
pub(super) const WEIGHT_OF_HIGH: u32 = 32;
/// A leaf is split at this many boxes. Larger leaves make a shallower tree, but longer scans.
pub(super) const FULL_LEAF: usize = 32;
/// A part of a split is split again if it has this many, as it would soon be full.
pub(super) const LEAST_SPLIT: usize = 24;
/// The bit to split on is chosen by this many boxes. More choose better, and slower.
pub(super) const SPLIT_SAMPLE: usize = 128;
/// This many boxes of a leaf are prefetched. More hide more waiting, but may not be needed.
pub(super) const PREFETCHED_ENTRIES: usize = 8;
/// A rebuild polls the budget after this many boxes. Fewer stop sooner, but cost more.
pub(super) const ENTRIES_BETWEEN_POLLS: usize = 8192;
