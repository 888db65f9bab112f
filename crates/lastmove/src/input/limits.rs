//! The sizes past which an input is refused, before the memory for it is taken.

/// The most bytes that an input may have once unpacked. Offsets into it then fit 32 bits.
pub(super) const MAX_BYTES: usize = 1 << 30;

/// Why an input of more than [`MAX_BYTES`] is refused.
pub(super) const TOO_LARGE: &str = "the input is larger than the limit of 1 GiB";

/// The deepest nesting in DOT, XML and JSON.
pub(super) const MAX_DEPTH: usize = 128;

/// The most vertices that a header may claim.
pub(crate) const MAX_VERTICES: u64 = 100_000_000;

/// The most edges that a compact notation may stand for.
const MAX_EDGES: usize = 1 << 28;

pub(super) fn check_vertex_count(claimed: u64) -> Result<u32, String> {
    if claimed > MAX_VERTICES {
        return Err(format!(
            "{claimed} vertices are more than the limit of {MAX_VERTICES}"
        ));
    }
    Ok(claimed as u32)
}

pub(super) fn check_edge_count(edges: usize) -> Result<(), String> {
    if edges > MAX_EDGES {
        return Err(format!(
            "{edges} edges are more than the limit of {MAX_EDGES}"
        ));
    }
    Ok(())
}
