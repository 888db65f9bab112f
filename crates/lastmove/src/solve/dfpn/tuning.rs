//! The constants that tune depth-first proof-number search. None of them can change a verdict.

// Thresholds.

/// The 1 + ε: how far a move may fall behind the second best before the search switches. A higher
/// factor expands fewer positions again, but stays longer with a bad move.
pub(super) const THRESHOLD_FACTOR: f32 = 1.6;
/// Added to that threshold, for the same trade while the numbers are small.
pub(super) const THRESHOLD_SLACK: f32 = 40.0;
/// A child's threshold is at least this many times its number, so rounding cannot stall it.
pub(super) const LEAST_GROWTH: f32 = 1.01;

// Threads.

/// A move that another thread is on looks this much worse. More repeats less work, on worse moves.
pub(super) const BUSY_PENALTY: f32 = 1.5;
/// A position is marked as busy after this much work. Sooner writes more to shared memory.
pub(super) const NODES_BEFORE_MARKING: u64 = 256;
/// After this much work on a position, its children are looked up again for other threads' proofs.
pub(super) const NODES_BEFORE_REREADING: u64 = NODES_BEFORE_MARKING / 8;
/// One thread works alone this long, since most questions take less than starting threads does.
pub(super) const MILLISECONDS_ALONE: u64 = 4;
/// A thread without a job helps another this long. Longer switches less, but shares worse.
pub(super) const MILLISECONDS_OF_HELP: u64 = 64;

// Jobs.

/// The nodes of a job's first turn. Fewer answer easy jobs sooner, but restart hard ones more.
pub(super) const FIRST_TURN: u64 = 256;
/// At this many nodes a millisecond or fewer, probing every step costs more than merging saves.
pub(super) const LEAST_SPEED_FOR_MERGING: u64 = 16;
/// Merging may take 1/2 of the time. The steps that it does not reach are searched separately.
pub(super) const MERGING_SHARE: usize = 2;
/// A step from the root may cost as much as many nodes, so the budget is polled this often.
pub(crate) const STEPS_BETWEEN_POLLS: usize = 64;

// Sharing the time with a second search.

/// Proof numbers work alone this long, which spares most questions the second search's setup.
pub(super) const HEAD_START_MILLISECONDS: u64 = 8;
/// The length of the first round. Shorter rounds adapt the shares sooner, but switch more.
pub(super) const FIRST_ROUND_MILLISECONDS: u64 = 32;
/// Each round is longer by 1/4 of all the time so far, so a long search switches seldom.
pub(super) const ROUND_GROWTH_SHARE: u64 = 4;
/// Proof numbers get at least this much of a round, in case they begin to decide jobs again.
pub(super) const LEAST_TIME_FRACTION: f32 = 1.0 / 16.0;
/// They get this much while neither search decides a job, since boxes gain more from long runs.
pub(super) const USUAL_TIME_FRACTION: f32 = 1.0 / 8.0;
/// They get at most this much, so that the second search goes on learning.
pub(super) const MOST_TIME_FRACTION: f32 = 2.0 / 3.0;
/// What is left of a search's score after a round. More gives steadier but slower shares.
pub(super) const SCORE_DECAY: f32 = 0.7;
/// Beside a second search, 1/8 of the memory is for the table of proof numbers.
pub(super) const TABLE_SHARE: usize = 8;
/// This many verdicts go into the table at the end. Each helps later questions, but delays a stop.
pub(super) const MOST_COPIED_VERDICTS: usize = 512;

// The table.

/// 1/16 of the memory is kept from the table, for the lines of search and the game itself.
pub(super) const RESERVED_SHARE: usize = 16;
/// A new table has 64 KiB, which is quick to clear and enough for most searches.
pub(super) const FIRST_BUCKETS: usize = 1 << 10;
/// Up to 16 MiB the table grows fourfold, which wastes little memory and saves copying.
pub(super) const SMALL_BUCKETS: usize = 1 << 18;
/// Added to a proof's priority, so that it outlasts an estimate that took up to four times as long.
pub(super) const PROOF_BONUS: u8 = 3;
/// Added to an estimate's priority. It is at least 1, since 0 marks an empty entry.
pub(super) const ESTIMATE_BONUS: u8 = 1;

// Saving proofs.

/// Saving enters the positions that took at least 2^-13 of the work. More saves more, and slower.
pub(super) const SAVED_PRIORITY_RANGE: u8 = 13;
/// A proof of a lower priority is quicker to find again than to save and load.
pub(super) const LEAST_SAVED_PRIORITY: u8 = 5;
