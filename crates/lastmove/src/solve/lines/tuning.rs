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
/// But it is not favoured while proof numbers find a win in so many positions, and so many wins for
/// each failure.
pub(super) const NODES_PER_WIN: u64 = 256;
pub(super) const WINS_PER_FAILURE: u64 = 8;
/// Proof numbers stay with a move until its number is so many times the next one's.
pub(super) const LEAD_OVER_SECOND: f32 = 1.4;
/// By the side to move, a move counts as so many times harder while another thread works on it. All
/// the defender's moves need an answer, but a second move of the attacker's may be work in vain.
pub(super) const BUSY_FACTORS: [f32; 2] = [1.2, 3.0];
