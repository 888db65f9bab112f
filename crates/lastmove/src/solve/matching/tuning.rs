//! The constants that tune maximum matching for the caches. None of them can change a verdict.

// Whether the vertices' numbers follow the graph's shape.

/// Numbers that differ by less than this are close: what lies between them stays in the cache.
pub(super) const CLOSE: u32 = 1 << 13;
/// Locality is judged from this many vertices. More judge better, and take longer.
pub(super) const LOCALITY_SAMPLES: usize = 256;
/// It looks at this many neighbours of each, so that a hub does not outweigh the rest.
pub(super) const SAMPLED_NEIGHBOURS: usize = 8;
/// Numbers are local if at most 1/8 of those are far. With more, work in order waits for memory.
pub(super) const FAR_SHARE: usize = 8;

// Renumbering long, thin graphs.

/// Smaller graphs fit the cache as they are, so new numbers would only cost time.
pub(super) const LEAST_RENUMBERED: usize = 1 << 16;
/// The shape is judged in this many places. More judge better, and take longer.
pub(super) const SHAPE_SAMPLES: usize = 8;
/// The vertices of each such sample. More see further, at a cost that grows with the square.
pub(super) const SHAPE_SAMPLE_SIZE: usize = 512;
/// A sample is thin if at most 1/16 of it is on its rim. Wider graphs gain too little.
pub(super) const THIN_SHARE: usize = 16;
/// The number of cells. More fill batches better while they grow, but have more borders to cross.
pub(super) const CELLS: usize = 256;

// The Karp-Sipser heuristic.

/// A sweep prefetches this many vertices at once. With many more, processors drop the requests.
pub(super) const SWEEP_STEP: u32 = 64;
/// This many guesses are made together. More overlap more reads, but spoil one another.
pub(super) const GUESSES: u32 = 16;
/// A wave of 1/32 of the vertices is sorted first, since its lists then share cache lines.
pub(super) const DENSE_SHARE: usize = 32;

// Edmonds's algorithm.

/// With fewer vertices in a batch, prefetching costs more than it saves.
pub(super) const LEAST_BATCH: usize = 4;
/// This many trees are freed together: enough to fill batches, and few enough for the cache.
pub(super) const TREES_FREED_TOGETHER: usize = 32;
/// Sweeps for ears need this average degree. In sparser graphs they find too few.
pub(super) const LEAST_DEGREE_FOR_EARS: usize = 4;
/// They begin once a tree has shrunk 1/25 of the vertices. A smaller blossom has too few ears.
pub(super) const LARGE_BLOSSOM_SHARE: u32 = 25;
/// They go on while they take in 1/32 of the candidates. Below that, following edges is cheaper.
pub(super) const LEAST_EAR_YIELD: usize = 32;
