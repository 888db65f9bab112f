//! The constants that tune the searches of line games. None of them can change a verdict.

/// Qubic has 192. Each one makes the key of an opening position dearer.
pub(super) const MOST_SYMMETRIES: usize = 256;

// With gravity

/// Mirror images are looked for while at least so much of the board is empty.
pub(super) const SYMMETRIC_EMPTY_PERCENT: u32 = 60;
/// What a position counts towards the next poll.
pub(super) const WORK_OF_GRAVITY_NODE: usize = 8;

// Without gravity

/// A search for a sequence of threats gives up after so many of them.
pub(super) const MOST_THREATS_TRIED: i32 = 200;
/// A sequence may have so many threats that prepare no further one.
pub(super) const IDLE_THREATS: i32 = 1;
/// In the order of moves, a live set counts so many times less for each cell that it lacks.
pub(super) const DISCOUNT_PER_CELL: f32 = 1.6;
/// The two searches first get so many positions, and then half as many more each time.
pub(super) const FIRST_TURN_NODES: u64 = 16;
/// The depth-first search gets so many times the positions of the other, or so many times fewer.
pub(super) const FAVOUR: u64 = 8;
/// It is favoured while a pairing decides one in so many of its positions.
pub(super) const NODES_PER_PAIRING: u64 = 6;
