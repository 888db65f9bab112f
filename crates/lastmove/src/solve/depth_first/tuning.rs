//! The constants that tune the depth-first searches. None of them can change a verdict.

// Threads.

/// Most questions end within this many nodes, which take less time than starting threads.
pub(super) const NODES_ALONE: u64 = 2048;
/// A deeper line gets no threads: it is mostly forced, so each would only copy it.
pub(super) const DEEPEST_SHARED: usize = 1 << 10;
/// A thread looks for the others' results this often. More often wastes less search, at more reads.
pub(super) const WORK_BETWEEN_LOOKS: usize = 256;
/// A look reads the whole line, so each position on it earns this much work until the next.
pub(super) const WORK_PER_DEPTH: usize = 8;
/// Positions are marked as busy this far below the stable part of a line. Deeper marks part threads
/// sooner, but write more often to shared memory.
pub(super) const MARKED_AHEAD: usize = 2;
/// The threads' copies of the rules may take 1/4 of the memory, which the table then lacks.
pub(super) const RULE_COPIES_SHARE: usize = 4;
/// A check for state reads all that the rules hold, so one is skipped for each so many bytes.
pub(super) const BYTES_PER_SKIPPED_CHECK: usize = 1 << 20;

// The table.

/// The table stops growing where it would leave less than 1/8 of the memory to lines and rules.
pub(super) const SPARE_SHARE: usize = 8;
/// The table forgets when less than 1/32 of the memory is free. Less would make epochs short.
pub(super) const LAST_SHARE: usize = 32;
/// An import drops saved entries sooner than leave the search less than 1/4 of the memory.
pub(super) const IMPORT_SPARE_SHARE: usize = 4;
/// The groups of a new table. It is small, since most searches are.
pub(super) const FIRST_HOMES: usize = 16;
/// Below this size the table grows fourfold, which wastes little memory and saves rehashing.
pub(super) const SMALL_TABLE_BYTES: usize = 1 << 20;
/// The load limit, of a group's eight slots. A higher one saves memory but lengthens probing.
pub(super) const MOST_PER_HOME: usize = 6;
/// Spare groups at the end, so that probing need not wrap. Entries that run past them are lost.
pub(super) const TAIL_GROUPS: usize = 32;
/// The slots from which the median cost is estimated. More are slower but more exact.
pub(super) const FORGETTING_SAMPLE: usize = 1 << 16;
/// A pass over the table polls the budget this often, which trades its speed for a prompt stop.
pub(super) const GROUPS_BETWEEN_POLLS: usize = 1 << 13;
/// A pass with this few groups left is finished even after the budget ends, as it takes little.
pub(super) const MOST_UNPOLLED_GROUPS: usize = 1 << 18;

// Lines.

/// A line is checked for a cycle at this depth, and at each doubling. Later checks cost less.
pub(super) const FIRST_CYCLE_CHECK: usize = 4;
/// A stack keeps this much between questions, to save allocations. The rest goes to the table.
pub(super) const KEPT_STACK_BYTES: usize = 1 << 16;
/// Full valuation goes on while there is a repeat for this many positions. It prevents repeats
/// itself, so this is laxer than its start; and this bounds the work that it wastes.
pub(super) const POSITIONS_PER_REPEAT_TO_GO_ON: usize = 16;
