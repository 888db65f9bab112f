//! The constants that tune the Grundy values of heaps. None of them can change a value.

use super::bundle::BLOCK;

// Polls and periods.

/// The budget is polled after this many heaps. The first batch takes no time, and is never refused.
pub(super) const HEAPS_PER_POLL: usize = 1024;
/// A period is first looked for at this length. Few games have one sooner.
pub(super) const FIRST_PERIOD_CHECK: usize = 64;
/// It is looked for again after a growth of 1/16. More often wastes fewer heaps, on more checks.
pub(super) const PERIOD_CHECK_SHARE: usize = 16;
/// A quick test first looks for a repeat of this many values. Fewer would recur by chance.
pub(super) const PERIOD_PROBE: usize = 512;

// Rare heaps and planes.

/// A colouring is used only if under 1/6 of the heaps are rare. With more, plain search is quicker.
pub(super) const RARE_SHARE: usize = 6;
/// Planes serve for a growth of 1/8. Longer rebuilds less often, but leaves more loose terms.
pub(super) const SERVED_SHARE: usize = 8;
/// To bound their size, planes serve at most this many heaps, or as many as the largest rare heap.
pub(super) const SHORT_SERVED_HEAPS: usize = 1 << 14;
/// Planes cover this percentage of recent values. The largest cost as much, but are seldom needed.
pub(super) const COVERED_PERCENT: usize = 98;
/// This many values count as recent. More give a steadier bound, which lags behind their growth.
pub(super) const RECENT_HEAPS: usize = 512;
/// Splits that are compared at once, at most 255. More fill vectors, but overshoot a match more.
pub(super) const SPLITS_PER_BLOCK: usize = 64;
/// Near terms are applied in groups of this many, which saves loop steps but pads the last group.
pub(super) const TERMS_PER_GROUP: usize = 4;

// Which common splits become terms.

/// A search earns this much for the split that ends it. More makes terms sooner.
pub(super) const CREDIT: usize = 8;
/// It earns one more for each so many splits that it has passed, since long searches save more.
pub(super) const SPLITS_PER_CREDIT: usize = 128;
/// A term costs one credit for each so many heaps that it serves. More makes terms cheaper.
pub(super) const HEAPS_PER_CREDIT: usize = 256;
/// A term costs at least this, so that no single search pays for it. It must fit a byte.
pub(super) const LEAST_PRICE: usize = 2 * CREDIT;
/// Only splits with a smaller heap below this are counted, which keeps the planes short.
pub(super) const MOST_SAMPLED_HEAP: usize = 1 << 15;
/// The most splits that are counted. More find more terms, but miss the cache.
pub(super) const MOST_DEBTS: usize = 1 << 20;
/// Each rebuild drops the oldest 1/16 of these terms. Useless ones go, and useful ones come back.
pub(super) const DROPPED_SHARE: usize = 16;

// The second thread.

/// A second thread starts only for this many more heaps, since fewer take less than its start.
pub(super) const LEAST_HELPED_HEAPS: usize = 1 << 14;
/// Its copy of the planes is not counted against the budget, so may take only 1/8 of the memory.
pub(super) const HELPER_SHARE: usize = 8;
/// Larger planes get no second thread, which bounds the size of that copy.
pub(super) const MOST_HELPER_BYTES: usize = 32 << 20;
/// With fewer reads for a block of heaps, the messages cost more than the thread saves.
pub(super) const LEAST_HELPED_READS: usize = 8000;
/// Whole blocks. Longer messages wake the thread less often, but leave it fewer distant terms.
pub(super) const HEAPS_PER_MESSAGE: usize = 4 * BLOCK;
/// How far the thread may be ahead. More hides its delays, but also leaves it fewer terms.
pub(super) const MESSAGES_AHEAD: usize = 4;
/// The first thread keeps this share of the terms, which balances the two threads' work.
pub(super) const KEPT_PERCENT: usize = 35;

/// A heap of a code that is not octal can take milliseconds.
pub(super) const GENERAL_HEAPS_PER_POLL: usize = 16;
