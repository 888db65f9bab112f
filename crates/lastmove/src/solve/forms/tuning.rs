//! The constants that tune the search for canonical forms. None of them can change a value.

/// The store of forms may take 1/2 of the memory. The rest is for the table of positions.
pub(super) const STORE_SHARE: usize = 2;
/// The search stops if less than 1/4 of the store is left for cached comparisons and sums, since it
/// would then work each of them out over and over.
pub(super) const CACHE_SHARE: usize = 4;
/// The deepest recursion over forms. A higher limit allows deeper forms, but needs more stack.
pub(super) const MOST_DEPTH: usize = 600;
/// What one level of a comparison counts towards the next poll. More stops sooner, but is slower.
pub(super) const WORK_OF_COMPARISON: usize = 8;
/// The same for one level of a sum, or of writing a form as text.
pub(super) const WORK_OF_SUM: usize = 16;
/// The same for one level of a thermograph.
pub(super) const WORK_OF_THERMOGRAPH: usize = 64;
/// The most ups that an expression may name, since each is a level of a form.
pub(super) const MOST_UPS: u64 = 250;
