//! The constants that tune the search of networks and its reductions. None of them can change a
//! verdict. The boxes have their own.

// Components that are solved ahead of the main search.

/// The nodes of such a component. Larger ones simplify more, but may be solved in vain.
pub(super) const SMALL_COMPONENT: usize = 256;
/// The same where the main search runs on bit sets, and is so fast that only tiny ones gain.
pub(super) const TINY_COMPONENT: usize = 16;
/// A component that takes more positions than this is left to the main search, to limit the loss.
pub(super) const COMPONENT_POSITIONS: u64 = 20_000;

// Speed and polls. A wrong speed makes turns too long or too short.

/// About how many arcs the walker hashes in a millisecond, for each move of a position.
pub(super) const ARCS_PER_MILLISECOND: u64 = 50_000;
/// The walker polls the budget after this many arcs. Fewer stop sooner, but cost more.
pub(super) const ARCS_BETWEEN_POLLS: usize = 1 << 20;
/// The estimated speed on bit sets of one word. Wider ones are slower in proportion.
pub(super) const NODES_PER_MILLISECOND: u64 = 1024;
/// Wide sets poll the budget this often, since one probe may take a good part of a millisecond.
pub(super) const PROBES_BETWEEN_POLLS: u32 = 256;

// Bit sets.

/// Bit sets need this much budget for each pair of a head and a place. A pair takes 20 bytes, and 4
/// more for each thread, so most of the memory is left for the table.
pub(super) const BUDGET_PER_PAIR: usize = 512;
/// A layout of one word is so small and so fast that it is used whatever the budget.
pub(super) const ALWAYS_ALLOWED_SIZE: usize = 64;
/// The rounds of bounding the uses of heads. More can only tighten the bounds, and seldom do.
pub(super) const MOST_FLOW_ROUNDS: usize = 32;

// Traps.

/// The homes that are tried in one position. More find more traps, but make each look slower.
pub(super) const MOST_TRAP_TRIES: u32 = 12;
/// A trap that is found pays for this many looks in vain.
pub(super) const LOOKS_PER_TRAP: i32 = 48;
/// The cap on that credit. A lower one stops looking sooner after the traps end.
pub(super) const MOST_TRAP_CREDIT: i32 = 16 * LOOKS_PER_TRAP;
/// Without credit, looks are this many positions apart. Longer is cheaper, but notices traps later.
pub(super) const TRAP_PAUSE: i32 = 24;

// Stored facts.

/// Stored boxes may take 1/8 of the memory, which the search then lacks.
pub(super) const STORED_BOXES_SHARE: usize = 8;
/// The most 16-bit words of all stored boxes. More save more work, in larger files.
pub(super) const MOST_BOX_WORDS: usize = 48 << 20;
/// The most verdicts that are stored, with the same trade.
pub(super) const MOST_VERDICTS: usize = 1 << 20;

// Guessing a move by Monte Carlo tree search.

/// A guess spends 1/3 of its budget on playouts, and the rest on trying to refute their choice.
pub(super) const PLAYOUTS_SHARE: usize = 3;
/// The playouts of a guess that has no timeout. More rank the moves better, and take longer.
pub(super) const MOST_PLAYOUTS: u32 = 1 << 18;
/// A node gets children after this many playouts. Fewer deepen the tree sooner, in more memory.
pub(super) const PLAYOUTS_BEFORE_EXPANDING: u32 = 2;
/// How much the policy's prior counts against a move's results. More tries more moves.
pub(super) const EXPLORATION: f32 = 1.5;
/// A move's weight falls by this power of the copies that can answer it. More is greedier.
pub(super) const POWER_OF_COPIES: f32 = 0.5;
/// The same for the distinct links that can answer it.
pub(super) const POWER_OF_LINKS: f32 = 2.5;
/// More replies count as this many, which keeps the tables of those powers small.
pub(super) const MOST_REPLIES: usize = 4095;
/// How far a surprise moves the logarithm of a learned factor. More is quicker but noisier.
pub(super) const LEARNING_RATE: f32 = 0.1;
/// The ends of a learned factor's range. A wider one lets learning overrule the weights more.
pub(super) const FACTOR_RANGE: [f32; 2] = [1e-4, 1e4];
/// The expected result is an average over about this many playouts. More is steadier but lags.
pub(super) const RECENT_PLAYOUTS: f32 = 32.0;
