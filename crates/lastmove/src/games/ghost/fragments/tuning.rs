//! The constants that tune the search over fragments. None of them can change a verdict.

use std::time::Duration;

// The search.

/// This many of the best moves are looked up before any is searched. More find more known wins, at
/// more look-ups.
pub(super) const LOOK_AHEAD: usize = 32;
/// After this many searched moves, one pass finds the fits after all the others. That pays only if
/// most are searched, and most fragments are won by their first or second move.
pub(super) const SEARCHES_BEFORE_NARROWING_ALL: usize = 3;
/// Memory is checked only from this depth on, since a shorter line holds little beside the input.
pub(super) const DEEP_LINE: usize = 32;
/// With up to this many cells, scanning them all is quicker than listing those that are touched.
pub(super) const DENSE_CELLS: usize = 256;
/// Each fit raises that limit by this much, since it makes the list longer.
pub(super) const DENSE_CELLS_PER_FIT: usize = 16;
/// This many words are passed over together: enough for a tight loop, and few enough for the cache.
pub(super) const WORDS_PER_PASS: usize = 512;

// The index of triples.

/// The index is not counted against the budget, so it may take only 1/8 of the memory.
pub(super) const INDEX_SHARE: usize = 8;
/// A larger alphabet gets no index, which would outgrow the cache and so save nothing.
pub(super) const MOST_INDEXED_CODES: usize = 64;

// Threads.

/// A fragment with fewer fits is judged in less time than threads take to start.
pub(super) const LEAST_FITS_FOR_THREADS: usize = 2000;
/// How often the calling thread polls while it waits. More often stops sooner, but wakes more.
pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The verdict on a fragment with fewer fits is about as quick to find again as to share.
pub(super) const LEAST_SHARED_FITS: usize = 32;
/// Past this many, threads share no more verdicts, which bounds the memory of the list.
pub(super) const MOST_SHARED_VERDICTS: usize = 1 << 18;

// Listing moves and rows.

/// Indexing the words costs about as much as searching this many first moves without the index.
pub(super) const MOVES_BEFORE_INDEXING: usize = 3;
/// The moves are listed from this many fits at a time.
pub(super) const FITS_AT_ONCE: usize = 1024;
/// Looking at a fit counts as a unit of work, and as another for every 32 letters of the longest word.
pub(super) const LETTERS_PER_UNIT_OF_WORK: usize = 32;
/// This much of a bluff is mended for suggestions, at a cost that is quadratic in its length.
pub(super) const MOST_LETTERS_MENDED: usize = 32;
/// An allowance for a row's example, its outcome, its place in the order and its allocation.
pub(super) const BYTES_PER_ROW: usize = 48;

// Cheat sheets.

/// A word that a cheat sheet may have to add costs as much as very many others, which only break
/// ties.
pub(super) const NEW_ENDING_COST: u64 = 1 << 16;
/// An unfamiliar one costs far more again.
pub(super) const UNFAMILIAR_ENDING_COST: u64 = 1 << 22;
/// After this many fragments, each takes its first winning move.
pub(super) const MOST_COMPARED: usize = 200_000;
/// Fragments that are this many moves away are not looked at. It bounds the recursion.
pub(super) const MOST_PLIES: usize = 40;
/// About what a remembered fragment costs.
pub(super) const BYTES_PER_FRAGMENT: usize = 400;
