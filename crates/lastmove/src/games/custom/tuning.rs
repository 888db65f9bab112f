//! The constants by which a user's game is searched. None of them can change a verdict.

// Writing a game out

/// A game of this size is written out before it is searched. That shows all its features, how its
/// draws end, and its quickest wins, and it takes a few milliseconds.
pub(super) const SMALL_GAME_BYTES: usize = 1 << 20;

/// A question about more starts than this writes out only the first ones.
pub(super) const MOST_SMALL_ROOTS: usize = 4096;

/// Where two methods race, each first gets this many positions, and then twice as many each time.
pub(super) const FIRST_RACE_NODES: u64 = 16;

/// A game of small integers is kept in an array if one line of play is this long. Its integers then
/// count things. The bits of a board would end sooner, and alpha-beta skips most of their positions.
pub(super) const LONG_LINE: usize = 48;

// Taking turns

/// The positions that the first round may search.
pub(super) const FIRST_ROUND_NODES: u64 = 64;

/// Each round is this many times as long as the last. Retrograde analysis starts afresh in each.
pub(super) const ROUND_GROWTH: u64 = 4;

/// The situations after the first share 1/4 as many positions as it gets.
pub(super) const SHARE_OF_OTHERS: u64 = 4;

/// A turn has at least this many positions, which shows a win in one.
pub(super) const GLANCE_NODES: u64 = 4;

/// More situations than this wait until their share of a round is as long as a glance.
pub(super) const MOST_GLANCED_AT: usize = 1024;

/// A later situation's own search is this short, if the first one's may decide it too.
pub(super) const MOST_NODES_WHILE_WAITING: u64 = 1024;

/// However short a turn is, the lookahead then looks this far. That takes a few positions, unless
/// it finds a loss.
pub(super) const PLIES_OF_GLANCE: u8 = 2;

/// The lookahead gets as many positions as a search has had, up to this many.
pub(super) const MOST_NODES_MATCHED_BY_LOOKAHEAD: u64 = 512;

/// Beyond that it gets 1/64 as many. Its positions take longer, and the last round has none.
pub(super) const LOOKAHEAD_SHARE: u64 = 64;

/// It may hold 1/16 of the memory.
pub(super) const LOOKAHEAD_MEMORY_SHARE: usize = 16;

// Guessing

/// A suggestion spends 1/3 of its budget on a proof, and the rest on a guess.
pub(super) const SHARE_OF_PROOF: usize = 3;

/// Before a guess, moves are left out that lose within each of these numbers of plies. Random games
/// show that too slowly where there are many moves.
pub(super) const PLIES_OF_THREATS: [u8; 2] = [1, 3];

/// That may take 1/2 of the guess's budget.
pub(super) const SHARE_OF_THREATS: usize = 2;

/// A guess takes at most this many positions for each that the proof had, and this many more. So
/// it ends even without a timeout.
pub(super) const GUESS_NODES_PER_NODE: u64 = 64;
pub(super) const LEAST_GUESS_NODES: u64 = 1 << 21;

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
