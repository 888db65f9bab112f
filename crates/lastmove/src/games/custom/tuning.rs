//! The constants by which a user's game is searched. None of them can change a verdict.

// Writing a game out

/// A game of this size is written out before it is searched. That shows all its features, how its
/// draws end, and its quickest wins, and it takes a few milliseconds.
pub(super) const SMALL_GAME_BYTES: usize = 1 << 20;

/// A question about more starts than this writes out only the first ones.
pub(super) const MOST_SMALL_ROOTS: usize = 4096;

/// Where two methods race, each first gets this many positions, and then twice as many each time.
pub(super) const FIRST_RACE_NODES: u64 = 16;

// Testing `canonical` and `parts`

/// The random playouts of one audit. The manual gives this number.
pub(super) const PLAYOUTS: u64 = 8;

/// A playout ends after this many moves.
pub(super) const LONGEST_PLAYOUT: usize = 200;

/// It also ends once its positions have had this many moves to choose from, in all.
pub(super) const MOST_MOVES_LISTED: usize = 1 << 13;

/// At each position of a playout, this many of the moves that it does not take are tested too.
pub(super) const SIBLINGS_TESTED: usize = 8;

/// The positions that all tests along one playout may search.
pub(super) const NODES_PER_PLAYOUT: u64 = 768;

/// A position whose test would search more than this is too large, and is passed over.
pub(super) const SHORT_SEARCH_NODES: u64 = 512;

/// The tests along a playout end once this many of its positions were too large.
pub(super) const MOST_TOO_LARGE: usize = 2;

// Checking a saved search

/// Each table has this many witnesses among its costliest positions, and as many among its
/// cheapest, which are near the end of play.
pub(super) const WITNESSES_AT_EACH_END: usize = 32;

/// This many more are spread evenly over the rest of the table.
pub(super) const WITNESSES_BETWEEN: usize = 96;

/// In a file without witnesses, this many cheap facts of each table are searched again.
pub(super) const FACTS_SEARCHED_AGAIN: usize = 128;

/// The positions that those searches may take, for one table.
pub(super) const NODES_SEARCHED_AGAIN: u64 = 1 << 13;

// Listing moves and rows

/// The lists of moves that are kept: of a strategy's position, of those after the opponent's move
/// and after the reply, and one to spare.
pub(super) const LISTS_KEPT: usize = 4;

/// What a listed move costs besides the positions that it leaves.
pub(super) const BYTES_PER_MOVE: usize = 192;

/// The units of work that naming and sorting a move take.
pub(super) const WORK_PER_MOVE: usize = 10;

/// What a row costs while it is judged, besides its position.
pub(super) const BYTES_PER_ROW: usize = 192;

/// A table that is cut short names at most this many positions of which nothing is known. Naming
/// and sorting millions would go on long after the search has been told to stop.
pub(super) const MOST_UNKNOWN_ROWS: usize = 100_000;

// Limits that the manual states

/// The most rows that `up_to` may ask for.
pub(super) const MOST_COUNTED_ROWS: u64 = 100_000_000;

/// Each listed move of a sum has a copy of the other parts. This limits the copies of all moves.
pub(super) const MOST_PARTS_COPIED: usize = 1 << 20;

/// A sum that is searched as one game copies all its parts at each move.
pub(super) const MOST_PARTS_IN_PRODUCT: usize = 256;
